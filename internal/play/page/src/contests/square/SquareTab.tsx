import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { RaceButton, RacePanel } from "../../race/RacePanel";
import { about, pictureRequest, withSvg } from "../../server/problem";
import { type Answer, Exit } from "../../server/protocol";
import { CommandLine } from "../../ui/CommandLine";
import { Button } from "../../ui/controls";
import { type Export, Exports } from "../../ui/Exports";
import { Working } from "../../ui/Working";
import { Cases, type Status } from "../Cases";
import { absence, caseAmong, useAnswers } from "../contest";
import { squareFamilies } from "../families";
import { Generator } from "../Generator";
import { InputCard } from "../InputCard";
import { Picture, Verdict } from "./CaseView";
import { type Case, useCase } from "./case";
import { amend, canEdit, edit, openSquare, square } from "./work";
import "../contests.css";

const format =
  "First comes the number of cases. A case has its number of pieces and the square's side. Then each piece has its number of vertices, and x and y for each.";

export function SquareTab(): VNode {
  const input = square.now.value;
  const { name, contents } = input;
  const request = about({ name, contents, flags: [] }, "square", "--json");
  const { job, answers } = useAnswers<Answer>(() => (contents ? request : undefined), [name, contents]);
  const number = caseAmong(input.case, job?.ending.value?.exit === Exit.answered ? answers.length : undefined);
  const problem = useMemo(
    () => ({ name, contents, flags: ["--from", "square", "--case", String(number)] }),
    [name, contents, number],
  );
  const shown = useCase(problem, number, answers[number - 1]);
  const { puzzle } = shown;
  const statuses = answers.map(({ status }, k): Status => (k + 1 === number && shown.answer?.status) || status);
  return (
    <div class="workbench contest">
      <div>
        <section class="card stack" aria-label="The case">
          <div class="row">
            <div class="heading">
              <h2>Square Puzzle</h2>
              <p class="muted">Can the pieces fill the square? They may be turned, but not flipped over.</p>
            </div>
            {puzzle && canEdit(puzzle) && (
              <Button kind="quiet" icon="pencil" onClick={() => edit(puzzle, number)}>
                Edit as a tiling
              </Button>
            )}
            <RaceButton problem={problem} disabled={!puzzle} />
          </div>
          <Cases statuses={statuses} chosen={number} onChoose={(chosen) => amend({ case: chosen }, "case")} />
          {job && (answers.length > 0 || job.busy || puzzle) ? (
            <Picture shown={shown} />
          ) : (
            <p class="stage muted">{absence()}</p>
          )}
          {job?.busy && <Working job={job} doing={`Solving case ${answers.length + 1}`} />}
          <Verdict shown={shown} searching={job?.busy === true && answers.length + 1 === number} />
          {!shown.closest.job && <CommandLine args={request.args} />}
        </section>
        <RacePanel problem={problem} />
      </div>
      <div>
        <Generator families={squareFamilies} onMade={(text) => openSquare(text)} />
        <InputCard input={input} format={format} error={job?.error} onChange={amend} />
        <Exports problem={problem} disabled={!puzzle} picture={(svg) => pictureOf(shown, svg)} />
      </div>
    </div>
  );
}

/** Exports what is on view, since another search might find another tiling. */
function pictureOf({ problem, request, answer, best }: Case, name: string): Export {
  const packing = best?.svg.value;
  const solve = withSvg(packing ? request("--closest") : request(), name);
  return { request: answer?.placements ? pictureRequest(problem, answer) : solve, args: solve.args, svg: packing };
}

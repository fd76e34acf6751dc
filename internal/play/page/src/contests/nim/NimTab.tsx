import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { RaceButton, RacePanel } from "../../race/RacePanel";
import { about, withSvg } from "../../server/problem";
import { CommandLine } from "../../ui/CommandLine";
import { Button, Choice } from "../../ui/controls";
import { type Export, Exports } from "../../ui/Exports";
import { moveNames } from "../../ui/format";
import { NumberInput } from "../../ui/NumberInput";
import { Working } from "../../ui/Working";
import { Cases } from "../Cases";
import { absence, caseAmong } from "../contest";
import { nimFamilies } from "../families";
import { Generator } from "../Generator";
import { InputCard } from "../InputCard";
import { type Boards, resized, textOf } from "./boards";
import { useJudging } from "./judging";
import { nimScene } from "./scene";
import { type Change, Table } from "./Table";
import { Verdict } from "./Verdict";
import { amend, changeBoards, type Nim, nim, openNim, presentCases } from "./work";
import "../contests.css";

const maxEditedSide = 100;

const format =
  "First comes the number of cases. A case has its width, height and number of points. Then come x and y for each point of the first board, and of the second.";

export function NimTab(): VNode {
  const input = nim.now.value;
  const { name, contents, moves, assemble } = input;
  const { request, job, error, statuses, read, pairings } = useJudging(input);
  const number = caseAmong(input.case, statuses.length || undefined);
  const cases = read && (presentCases(read) ?? read.cases);
  const boards = cases?.[number - 1];
  const pairing = pairings[number - 1];

  // An edit writes every case anew, so each must have numbers that JavaScript holds exactly.
  const exact = cases?.every(({ size }) => size.every(Number.isSafeInteger));
  const editable = exact && boards?.size.every((side) => side <= maxEditedSide);
  const change: Change | undefined = editable ? (how, stroke) => changeBoards(read, number, how, stroke) : undefined;

  const rules = ["--case", String(number), ...(moves === "flip" ? [] : ["--moves", moves])];
  const problem = useMemo(
    () => ({ name, contents, flags: ["--from", "nim", ...rules, ...(assemble ? ["--assemble"] : ["--pairs", "all"])] }),
    [name, contents, number, moves, assemble],
  );
  const picture = (svg: string): Export => {
    const drawing = about({ ...problem, flags: rules }, "nim", ...(assemble ? ["--assemble"] : []));
    return { request: withSvg(drawing, svg) };
  };
  return (
    <div class="workbench contest">
      <div>
        <section class="card stack" aria-label="The boards">
          <div class="row">
            <div class="heading">
              <h2>2D-Nim</h2>
              <p class="muted">
                A cluster is a group of neighbouring points.{" "}
                {assemble
                  ? "Can the first board's clusters be put together to make the second board?"
                  : "Can each cluster be paired with one of its shape on the other board?"}
              </p>
            </div>
            <RaceButton problem={problem} disabled={statuses.length === 0} />
          </div>
          <Rules input={input} />
          <Cases statuses={statuses} chosen={number} onChoose={(chosen) => amend({ case: chosen }, "case")} />
          {boards ? (
            <Table boards={boards} pairing={pairing} onChange={change} />
          ) : (
            <NoBoards busy={job?.busy === true} decided={statuses.length > 0} />
          )}
          {job?.busy && (assemble || !boards) && <Working job={job} doing={assemble ? "Assembling" : "Pairing"} />}
          <Verdict
            status={statuses[number - 1]}
            outdated={!assemble && job?.busy === true}
            {...{ assemble, boards, pairing }}
          />
          {job && !job.busy && statuses[number - 1] === "unknown" && <p>Case {number} is not decided.</p>}
          {boards && change && <Size boards={boards} onChange={change} />}
          <CommandLine args={request.args} />
        </section>
        <RacePanel
          problem={problem}
          scene={boards && nimScene(boards, assemble)}
          remark={assemble ? undefined : "Every pair of equal clusters is an option, so that they have to search."}
        />
      </div>
      <div>
        <Generator families={nimFamilies} onMade={(text, family) => openNim(text, undefined, family.assemble)} />
        <InputCard input={input} format={format} error={error} onChange={amend} />
        <Exports problem={problem} disabled={statuses.length === 0} picture={picture} />
      </div>
    </div>
  );
}

function Rules({ input }: { input: Nim }): VNode {
  return (
    <div class="row">
      <Choice
        label="Question"
        value={input.assemble ? "assemble" : "pair"}
        options={[
          ["pair", "Pair"],
          ["assemble", "Assemble"],
        ]}
        onChange={(question) => amend({ assemble: question === "assemble" })}
      />
      <Choice
        label="Moves of a cluster"
        value={input.moves}
        options={moveNames}
        onChange={(moves) => amend({ moves })}
      />
    </div>
  );
}

function Size({ boards: { size }, onChange }: { boards: Boards; onChange: Change }): VNode {
  const field = (label: string, axis: 0 | 1): VNode => (
    <NumberInput
      label={label}
      value={size[axis]}
      min={1}
      max={maxEditedSide}
      onChange={(length = 1) => onChange((now) => resized(now, axis ? [now.size[0], length] : [length, now.size[1]]))}
    />
  );
  return (
    <div class="row">
      {field("Width", 0)} × {field("Height", 1)}
      <Button icon="trash" onClick={() => onChange((now) => ({ ...now, first: [], second: [] }))}>
        Clear the boards
      </Button>
    </div>
  );
}

function NoBoards({ busy, decided }: { busy: boolean; decided: boolean }): VNode {
  const start = (): void => openNim(textOf([{ size: [10, 8], first: [], second: [] }]));
  return (
    <div class="stage">
      {!busy && (
        <div class="stack">
          <p class="muted">
            {decided ? "The input is too long to draw here. Export a case as SVG to see it." : absence()}
          </p>
          <Button icon="plus" onClick={start}>
            Start with empty boards
          </Button>
        </div>
      )}
    </div>
  );
}

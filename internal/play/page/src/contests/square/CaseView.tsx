import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../../board/Board";
import { CommandLine } from "../../ui/CommandLine";
import { Conflict } from "../../ui/Conflict";
import { Button, Message } from "../../ui/controls";
import { counted, grouped, sentence } from "../../ui/format";
import { Working } from "../../ui/Working";
import type { Case } from "./case";
import { Numbers } from "./Numbers";
import { Pieces } from "./Pieces";
import { sideOf } from "./work";

/** Draws a case's square and pieces, with its tiling or the closest packing. */
export function Picture({ shown: { puzzle, answer, best } }: { shown: Case }): VNode {
  const packing = best?.answer.value?.placements;
  const placed = answer?.placements ?? packing;
  const numbers = useMemo(
    () => puzzle && placed && !puzzle.more && <Numbers placements={placed} side={sideOf(puzzle)} />,
    [puzzle, placed],
  );
  const label = answer?.placements ? "The tiling" : packing ? "The closest packing" : "The empty square";
  return (
    <div class="square-case">
      {puzzle && (
        <>
          <div>
            <Board label={label} board={puzzle.board} placements={placed}>
              {numbers}
            </Board>
            <p class="muted">
              {counted(puzzle.pieces.length + (puzzle.more ?? 0), "piece")}, and a side of {grouped(sideOf(puzzle))}
            </p>
          </div>
          <Pieces puzzle={puzzle} packed={packing && new Set(packing.map(({ piece }) => piece))} />
        </>
      )}
    </div>
  );
}

/** Gives a case's verdict. If it has none, and the search of the file is not at it, it can be solved alone. */
export function Verdict({ shown, searching }: { shown: Case; searching: boolean }): VNode | null {
  const { answer, alone, puzzle, number } = shown;
  if (answer?.status === "sat") {
    return (
      <div class="verdict yes" role="status">
        <h2>Yes</h2>
        <p>The pieces fill the square.</p>
      </div>
    );
  }
  if (answer) {
    return <No shown={shown} />;
  }
  if (alone.job?.busy) {
    return <Working job={alone.job} doing={`Solving case ${number}`} />;
  }
  return searching || !puzzle ? null : (
    <>
      <div class="row">
        <p class="grow">Case {number} is not decided.</p>
        <Button icon="play" onClick={alone.ask}>
          Solve this case
        </Button>
      </div>
      <Message text={alone.job?.error} />
    </>
  );
}

function No({ shown: { answer, closest, best, conflict } }: { shown: Case }): VNode {
  const { job } = closest;
  const { unmet, unmet_bound: bound, proven } = best?.answer.value ?? {};
  return (
    <>
      <div class="verdict" role="status">
        <h2>No</h2>
        <p>{sentence(answer?.reason ?? "the areas agree, but the pieces cannot be arranged to fill the square")}</p>
        {unmet !== undefined && (
          <p>
            The {proven ? "closest packing" : "closest packing so far"} is shown, and leaves an area of {unmet}{" "}
            uncovered. {!proven && Boolean(bound) && `None leaves less than ${bound}.`}
          </p>
        )}
      </div>
      {job?.busy && <Working job={job} doing="Looking for the closest packing" />}
      <Message text={job?.error} />
      <div class="row">
        {!proven && !job?.busy && !job?.error && (
          <Button onClick={closest.ask}>{job ? "Look for longer" : "Find the closest packing"}</Button>
        )}
        {!answer?.reason && !conflict.job?.busy && !conflict.job?.error && !conflict.job?.answer.value?.reason && (
          <Button onClick={conflict.ask}>Why not?</Button>
        )}
      </div>
      {job && <CommandLine args={job.request.args} />}
      {conflict.job && <Conflict job={conflict.job} />}
    </>
  );
}

// Shows the problems that the editor cannot.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { openFile } from "../../open";
import { useJob } from "../../server/job";
import { about, pictureRequest, withSvg } from "../../server/problem";
import type { Answer } from "../../server/protocol";
import { Button, Message } from "../../ui/controls";
import { Figure } from "../../ui/Figure";
import { counted, grouped } from "../../ui/format";
import { inventory, maxPieces } from "../model/inventory";
import { problem, puzzle } from "../model/puzzle";
import { inquest, shown } from "../model/results";
import { useLatest } from "../model/useLatest";

const maxLines = 1000;
/** A browser stalls on a figure with many more pieces than this. */
const maxDrawn = 50_000;

/**
 * The command draws an empty board only for a puzzle without a solution, and says so under it. That line must go.
 * Returns "" if it has drawn nothing else, as for a huge board.
 */
function boardAlone(svg: string): string {
  const figure = new DOMParser().parseFromString(svg, "image/svg+xml");
  for (const note of figure.querySelectorAll("svg > text")) {
    note.remove();
  }
  return figure.querySelector("path") ? new XMLSerializer().serializeToString(figure) : "";
}

export function TilingViewer(): VNode {
  const [zoomed, setZoomed] = useState(false);
  const packing = inquest.value?.closest.svg.value;
  const solution = shown.value?.status === "sat" ? shown.value : undefined;
  const known = inventory.value;
  const crowded = (shown.value?.placements?.length ?? 0) > maxDrawn;
  const job = useJob(
    () => (known && !crowded ? pictureRequest(problem.value, solution) : undefined),
    [known, solution],
  );
  const drawn = job?.svg.value;
  const picture = useMemo(() => (drawn && !solution ? boardAlone(drawn) : drawn), [drawn]);
  const svg = useLatest(packing ?? picture ?? (job?.error && ""));
  if (crowded) {
    return <p class="stage muted">There are too many pieces to draw here. Export the picture as SVG to see them.</p>;
  }
  return (
    <div class={zoomed ? "stage viewer whole" : "stage viewer"} aria-busy={!packing && (!job || job.busy)}>
      {svg && <Figure svg={svg} label={solution ? "A solution" : packing ? "The closest packing" : "The board"} />}
      {svg && <Button kind="quiet" icon="zoom" label="Zoom in" pressed={zoomed} onClick={() => setZoomed(!zoomed)} />}
      {svg === "" && !job?.error && <p class="muted">The board is too large to draw here.</p>}
      <Message text={job?.error} />
    </div>
  );
}

export function PiecesViewer(): VNode {
  const known = inventory.value;
  const request = withSvg(about(problem.value, "pieces", "--limit", "0"), "pieces.svg");
  const job = useJob(() => (known && !known.more ? request : undefined), [known]);
  const svg = useLatest(job?.svg.value ?? (known?.more || job?.error ? "" : undefined));
  return (
    <section class="card stack" aria-label="Pieces">
      <h2>Pieces</h2>
      {svg && <Figure svg={svg} label="The pieces" />}
      {known?.more && <p>There are {counted(maxPieces + known.more, "piece")}.</p>}
      <p class="muted">
        The page draws on flat boards of square cells, up to 200 × 200. To change this puzzle, edit its file.
      </p>
    </section>
  );
}

export function OptionsViewer(): VNode {
  const answer = shown.value;
  return <div class="stage">{answer?.lines ? <Options answer={answer} /> : <NoBoard />}</div>;
}

/** A contest's input has no ending of its own, so only the user can say that a file is one. */
function NoBoard(): VNode {
  const file = puzzle.now.value;
  const mayBeContest = !file.format && /^[^.]*$|\.(in|txt)(\.|$)/i.test(file.name);
  return (
    <div class="stack">
      <p class="muted">This problem has no board. A solution will be shown here.</p>
      {mayBeContest && (
        <div class="row">
          Is it a contest's input?
          <Button onClick={() => openFile({ ...file, format: "square" })}>Open as Square Puzzle</Button>
          <Button onClick={() => openFile({ ...file, format: "nim" })}>Open as 2D-Nim</Button>
        </div>
      )}
    </div>
  );
}

function Options({ answer: { sudoku = "", lines = [], true: variables } }: { answer: Answer }): VNode {
  const side = Math.sqrt(sudoku.length);
  if (side > 0 && Number.isInteger(Math.sqrt(side))) {
    const edge = (place: number): boolean => place % Math.sqrt(side) === 0;
    return (
      <div class="sudoku" style={{ "--side": side }} role="img" aria-label={`The filled grid: ${sudoku}`}>
        {[...sudoku].map((digit, k) => (
          <span key={k} class={`${edge(k % side) ? "left" : ""} ${edge(Math.floor(k / side)) ? "top" : ""}`}>
            {digit}
          </span>
        ))}
      </div>
    );
  }
  const list = variables ?? lines;
  const rest = list.length > maxLines ? `\n… and ${grouped(list.length - maxLines)} more` : "";
  return (
    <div class="stack chosen">
      <h3>{counted(list.length, variables ? "true variable" : "chosen option")}</h3>
      <pre class="options">{list.slice(0, maxLines).join(variables ? " " : "\n") + rest}</pre>
    </div>
  );
}

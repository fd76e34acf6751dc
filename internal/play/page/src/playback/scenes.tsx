// The ways to show where a search stands.
import type { VNode } from "preact";
import { Board, tint } from "../board/Board";
import { type Box, boxOf, pathOf } from "../board/geometry";
import type { Region } from "../server/protocol";
import type { Item, Step, Tried } from "./recording";

/** Draws the options that have been taken, the latest last, and the item that a step branches on. */
export type Scene = (taken: Tried[], step: Step) => VNode;

const maxLines = 12;

/** Suits any problem. */
export const linesScene: Scene = (taken) => (
  <ol class="taken" start={Math.max(1, taken.length - maxLines + 1)} aria-label="The options taken">
    {taken.slice(-maxLines).map((tried) => (
      <li key={tried}>
        <code>{tried.line}</code>
      </li>
    ))}
  </ol>
);

/** Returns the scene for a flat puzzle on squares. */
export function puzzleScene(board: Region, pieces: Region[]): Scene {
  const frame = boxOf(board);
  return (taken, { item, branches }) => {
    const placements = taken.flatMap(({ placement }) => placement ?? []);
    const piece = item?.piece === undefined ? undefined : pieces[item.piece];
    return (
      <div class={branches === 0 ? "puzzle-scene stuck" : "puzzle-scene"}>
        <Board label="The pieces placed so far" board={board} frame={frame} placements={placements} named>
          {item && <CellMark item={item} branches={branches} frame={frame} />}
        </Board>
        <div class="aside">
          {piece && (
            <div class="wanted">
              <Thumbnail shape={piece} colour={item?.piece ?? 0} />
              <strong>{branches}</strong>
            </div>
          )}
        </div>
      </div>
    );
  };
}

function Thumbnail({ shape, colour }: { shape: Region; colour: number }): VNode {
  const box = boxOf(shape);
  const height = box.top - box.bottom;
  return (
    <svg viewBox={`0 ${-height} ${box.right - box.left} ${height}`} aria-hidden="true">
      <path class={`piece ${tint(colour)}`} d={pathOf(shape, box)} />
    </svg>
  );
}

/** How far each quarter of a cell is turned from the top one, clockwise. */
const quarterTurns = { n: 0, e: 90, s: 180, w: 270 };

function CellMark({ item, branches, frame }: { item: Item; branches: number; frame: Box }): VNode | null {
  const { cell, side, span = 1 } = item;
  if (!cell) {
    return null;
  }
  // The mark is drawn in a cell of side 40 about the origin, since browsers misplace the letters of a tiny font.
  const middle = `${cell[0] - frame.left + span / 2} ${frame.bottom - cell[1] - span / 2}`;
  return (
    <g class="mark" transform={`translate(${middle}) scale(${span / 40})`}>
      <rect x={-20} y={-20} width={40} height={40} class={side && "cut"} />
      {side && <path d="M0 0-20-20H20z" transform={`rotate(${quarterTurns[side]})`} />}
      <text>{branches}</text>
    </g>
  );
}

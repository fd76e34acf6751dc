// The ways to show where a search stands.

import type { VNode } from "preact";
import { Board } from "../board/Board";
import { type Box, boxOf } from "../board/geometry";
import { Portrait } from "../board/Portrait";
import type { Inventory, Point, Region, Shape } from "../server/protocol";
import type { Item, Step, Tried } from "./recording";

/** Draws the options that have been taken, the latest last, and the item that a step branches on. */
export type Scene = (taken: Tried[], step: Step) => VNode;

const maxLines = 12;

/** Suits any problem. */
export const linesScene: Scene = (taken) => (
  <ol class="taken" start={Math.max(1, taken.length - maxLines + 1)} aria-label="The options taken">
    {taken.slice(-maxLines).map((tried) => (
      <li key={tried}>
        {tried.placement?.name} <code>{tried.line}</code>
      </li>
    ))}
  </ol>
);

/** Returns a way to lay a solid's layers side by side, with a gap between them. It leaves a flat shape as it is. */
function layering({ frame: [low, high] }: Shape): (cell: number[]) => Point {
  const lowest = (low as number[])[2] ?? 0;
  return ([x = 0, y = 0, z = lowest]) => [x + (z - lowest) * (high[0] - low[0] + 2), y];
}

/** Returns the scene for a puzzle on squares or cubes. */
export function puzzleScene(puzzle: Inventory): Scene {
  const flatten = layering(puzzle.board);
  const flat = <R extends Region>(region: R, how = flatten): R => ({ ...region, cells: region.cells?.map(how) });
  const board = flat(puzzle.board);
  const frame = boxOf(board);
  return (taken, { item, branches }) => {
    const placements = taken.flatMap(({ placement }) => (placement ? flat(placement) : []));
    const piece = item?.piece === undefined ? undefined : puzzle.pieces[item.piece];
    return (
      <div class={branches === 0 ? "puzzle-scene stuck" : "puzzle-scene"}>
        <Board
          label="The pieces placed so far"
          board={board}
          frame={frame}
          placements={placements}
          named={puzzle.pieces.length > 1}
        >
          {item?.cell && <CellMark cell={flatten(item.cell)} item={item} branches={branches} frame={frame} />}
        </Board>
        <div class="aside">
          {piece && (
            <div class="wanted">
              <Portrait shape={flat(piece, layering(piece))} colour={item?.piece ?? 0} />
              <strong>{branches}</strong>
            </div>
          )}
        </div>
      </div>
    );
  };
}

/** How far each quarter of a cell is turned from the top one, clockwise. */
const quarterTurns = { n: 0, e: 90, s: 180, w: 270 };

interface CellMarkProps {
  cell: Point;
  item: Item;
  branches: number;
  frame: Box;
}

function CellMark({ cell, item: { side, span = 1 }, branches, frame }: CellMarkProps): VNode {
  const turn = side && quarterTurns[side];
  // The mark is drawn in a cell of side 40 about the origin, since browsers misplace the letters of a tiny font.
  const middle = `${cell[0] - frame.left + span / 2} ${frame.bottom - cell[1] - span / 2}`;
  return (
    <g class="mark" transform={`translate(${middle}) scale(${span / 40})`}>
      <rect x={-20} y={-20} width={40} height={40} class={side && "cut"} />
      {side && <path d="M0 0-20-20H20z" transform={`rotate(${turn})`} />}
      <text transform={side && `rotate(${turn}) translate(0 -12.5) rotate(-${turn}) scale(0.6)`}>{branches}</text>
    </g>
  );
}

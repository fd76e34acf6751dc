// The ways to show where a search stands.

import type { VNode } from "preact";
import { Board } from "../board/Board";
import { type Area, type Box, boxOf, heartOf } from "../board/geometry";
import { latticeArea } from "../board/lattice";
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

/** Returns a way to lay parts of a shape in the plane. A solid's layers go side by side, with a gap between them. */
function flattening({ frame: [low, high] }: Shape, grid: string | undefined): (part: Region) => Area {
  if (grid) {
    return ({ cells = [] }) => latticeArea(grid, cells);
  }
  const lowest = (low as number[])[2] ?? 0;
  const flat = ([x = 0, y = 0, z = lowest]: number[]): Point => [x + (z - lowest) * (high[0] - low[0] + 2), y];
  return (part) => ({ ...part, cells: part.cells?.map(flat) });
}

export function puzzleScene({ board, pieces, grid }: Inventory): Scene {
  const flat = flattening(board, grid);
  // A Board draws only the lines of the square grid, so on the others each cell is a ring of its own.
  const ground = grid ? { rings: board.cells?.flatMap((cell) => flat({ cells: [cell] }).rings ?? []) } : flat(board);
  const frame = boxOf(ground);
  return (taken, { item, branches }) => {
    const placements = taken.flatMap(({ placement }) => (placement ? { ...placement, ...flat(placement) } : []));
    const piece = item?.piece === undefined ? undefined : pieces[item.piece];
    return (
      <div class={`puzzle-scene ${branches === 0 ? "stuck" : ""} ${grid ? "lattice" : ""}`}>
        <Board
          label="The pieces placed so far"
          board={ground}
          frame={frame}
          placements={placements}
          named={pieces.length > 1 && !grid}
        >
          {item?.cell && <CellMark cell={flat({ cells: [item.cell] })} item={item} branches={branches} frame={frame} />}
        </Board>
        <div class="aside">
          {piece && (
            <div class="wanted">
              <Portrait shape={flattening(piece, grid)(piece)} colour={item?.piece ?? 0} />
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
  cell: Area;
  item: Item;
  branches: number;
  frame: Box;
}

function CellMark({ cell, item: { side, span = 1 }, branches, frame }: CellMarkProps): VNode {
  const turn = side && quarterTurns[side];
  // The mark is drawn in a cell of side 40 about the origin, since browsers misplace the letters of a tiny font.
  const [x, y] = heartOf(cell).map((middle) => middle + (span - 1) / 2) as Point;
  const middle = `${x - frame.left} ${frame.bottom - y}`;
  return (
    <g class="mark" transform={`translate(${middle}) scale(${span / 40})`}>
      <rect x={-20} y={-20} width={40} height={40} rx={cell.rings && 20} class={side && "cut"} />
      {side && <path d="M0 0-20-20H20z" transform={`rotate(${turn})`} />}
      <text transform={side && `rotate(${turn}) translate(0 -12.5) rotate(-${turn}) scale(0.6)`}>{branches}</text>
    </g>
  );
}

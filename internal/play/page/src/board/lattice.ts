// The cells of the hexagonal and the triangular grid, in the coordinates of docs/puzzles.md.
import type { Point } from "../server/protocol";
import { type Area, outlineOf } from "./geometry";

interface Lattice {
  /** Returns a cell's corners, anticlockwise, as whole numbers of units. */
  corners(cell: Point): Point[];
  /** The width and height of a unit. They make the circle inside a cell about 1 across. */
  unit: Point;
}

const hexagons: Lattice = {
  corners([column, row]) {
    const x = 2 * column + row;
    const y = 3 * row;
    return [
      [x, y - 2],
      [x + 1, y - 1],
      [x + 1, y + 1],
      [x, y + 2],
      [x - 1, y + 1],
      [x - 1, y - 1],
    ];
  },
  unit: [0.5, 0.5 / Math.sqrt(3)],
};

const triangles: Lattice = {
  corners([column, y]) {
    const x = column + y;
    const pointsUp = column % 2 === 0;
    return pointsUp
      ? [
          [x, y],
          [x + 2, y],
          [x + 1, y + 1],
        ]
      : [
          [x + 1, y],
          [x + 2, y + 1],
          [x, y + 1],
        ];
  },
  unit: [Math.sqrt(3) / 2, 1.5],
};

/** Returns the outline of some cells of the grid "hex" or "triangle". */
export function latticeArea(grid: string, cells: Point[]): Area {
  const { corners, unit } = grid === "hex" ? hexagons : triangles;
  const scaled = ([x, y]: Point): Point => [x * unit[0], y * unit[1]];
  return { rings: outlineOf(cells.map(corners)).map((ring) => ring.map(scaled)) };
}

// Turns regions of the square grid into SVG paths. y grows upwards in a region, so a path has it negated.
import type { Corner, Point, Region } from "../server/protocol";

/** The sides of a rectangle. Its cells have left ≤ x < right and bottom ≤ y < top. */
export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** A region, or the outline of one on another grid. */
export interface Area extends Region {
  rings?: Point[][];
}

/** Returns the corners of a cell or a half-cell, anticlockwise. */
export function cornersOf([x, y]: Point, half?: Corner): Point[] {
  const square: Point[] = [
    [x, y],
    [x + 1, y],
    [x + 1, y + 1],
    [x, y + 1],
  ];
  const missing = half ? { "upper-right": 0, "upper-left": 1, "lower-left": 2, "lower-right": 3 }[half] : -1;
  return square.filter((_, corner) => corner !== missing);
}

function polygonsOf({ cells = [], halves = [], polygon, rings }: Area): Point[][] {
  if (rings) {
    return rings;
  }
  if (polygon && cells.length + halves.length === 0) {
    return [polygon];
  }
  return [...cells.map((cell) => cornersOf(cell)), ...halves.map((half) => cornersOf(half.cell, half.corner))];
}

export function boxOf(region: Area): Box {
  const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const polygon of polygonsOf(region)) {
    for (const [x, y] of polygon) {
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x);
      box.bottom = Math.min(box.bottom, y);
      box.top = Math.max(box.top, y);
    }
  }
  return box.left < box.right ? box : { left: 0, bottom: 0, right: 1, top: 1 };
}

/** Returns the outline of a region, relative to a box's lower left corner, to be filled or stroked. */
export function pathOf(region: Area, { left, bottom }: Box): string {
  const polygons = polygonsOf(region);
  const rings = region.rings || polygons.length === 1 ? polygons : outlineOf(polygons);
  return rings.map((ring) => `M${ring.map(([x, y]) => `${x - left} ${bottom - y}`).join(" ")}z`).join("");
}

/**
 * Returns the rings round some cells, whose corners are whole numbers and run anticlockwise.
 * An edge between two cells is run once each way, so the edges that do not cancel are the outline.
 */
export function outlineOf(cells: Point[][]): Point[][] {
  const { left, bottom, top } = boxOf({ rings: cells });
  const rows = 2 * (top - bottom) + 1; // so that steps in different directions differ as numbers too
  const numberOf = ([x, y]: Point): number => (x - left) * rows + y - bottom;
  const pointOf = (corner: number): Point => [left + Math.floor(corner / rows), bottom + (corner % rows)];
  const onward = new Map<number, number[]>(); // from a corner's number to those that its edges lead to
  for (const cell of cells) {
    const corners = cell.map(numberOf);
    corners.forEach((to, k) => {
      addEdge(onward, corners.at(k - 1) ?? to, to);
    });
  }
  const rings: Point[][] = [];
  for (const [start, edges] of onward) {
    while (edges.length > 0) {
      rings.push(walk(onward, start).map(pointOf));
    }
  }
  return rings;
}

function addEdge(onward: Map<number, number[]>, from: number, to: number): void {
  const back = onward.get(to) ?? [];
  if (back.includes(from)) {
    back.splice(back.indexOf(from), 1);
  } else {
    onward.set(from, [...(onward.get(from) ?? []), to]);
  }
}

/** Uses up edges from a corner until they lead back to it, and returns the corners at which they turn. */
function walk(onward: Map<number, number[]>, start: number): number[] {
  const turns: number[] = [];
  let at = start;
  let heading = 0;
  do {
    const next = onward.get(at)?.pop() ?? start;
    if (next - at !== heading) {
      turns.push(at);
    }
    heading = next - at;
    at = next;
  } while (at !== start);
  return turns;
}

/** Returns the middle of the cell or half-cell that is nearest to the middle of a region. */
export function heartOf(region: Area): Point {
  const mean = (points: Point[]): Point => [
    points.reduce((sum, point) => sum + point[0], 0) / points.length,
    points.reduce((sum, point) => sum + point[1], 0) / points.length,
  ];
  const [x, y] = mean(polygonsOf(region).map(mean));
  const distance = (point: Point): number => Math.hypot(point[0] - x, point[1] - y);
  const roomiest = polygonsOf(region.cells?.length ? { cells: region.cells } : region).map(mean);
  return roomiest.reduce((best, point) => (distance(point) < distance(best) ? point : best));
}

export const cellOf = ([x, y]: Point): Point => [Math.floor(x), Math.floor(y)];

/** Returns the cells on a line, so that a quick stroke skips none. */
export function cellsBetween([x0, y0]: Point, [x1, y1]: Point): Point[] {
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
  if (steps === 0) {
    return [[x0, y0]];
  }
  return Array.from({ length: steps + 1 }, (_, k) => [
    Math.round(x0 + ((x1 - x0) * k) / steps),
    Math.round(y0 + ((y1 - y0) * k) / steps),
  ]);
}

// A case of 2D-Nim, as `dovetail nim --json` tells it and as the contest writes it.
import type { Answer, Point } from "../../server/protocol";

export type Side = "first" | "second";
export const sides: Side[] = ["first", "second"];

export interface Boards extends Record<Side, Point[]> {
  size: Point;
}

export interface Pair extends Record<Side, Point[]> {
  motion: { flip: boolean; turns: number; shift: Point };
}

export interface Pairing extends Answer {
  size?: Point;
  pairs?: Pair[];
  unpaired?: { board: Side; points: Point[] }[];
}

/** Takes an answer from --closest, which names every point. */
export function boardsOf({ size = [1, 1], pairs = [], unpaired = [] }: Pairing): Boards {
  const pointsOn = (side: Side): Point[] => [
    ...pairs.flatMap((pair) => pair[side]),
    ...unpaired.flatMap(({ board, points }) => (board === side ? points : [])),
  ];
  return { size, first: pointsOn("first"), second: pointsOn("second") };
}

export function textOf(cases: Boards[]): string {
  const line = (points: Point[]): string => points.map(([x, y]) => `${x} ${y}`).join(" ");
  const written = cases.map(({ size, first, second }) => {
    const counts = first.length === second.length ? first.length : `${first.length}/${second.length}`;
    return `${size.join(" ")} ${counts}\n${line(first)}\n${line(second)}\n`;
  });
  return `${cases.length}\n${written.join("")}`;
}

export const holds = (points: Point[], [x, y]: Point): boolean => points.some((p) => p[0] === x && p[1] === y);

/** Puts points on a board, or takes them off. */
export function withPoints(boards: Boards, side: Side, points: Point[], present: boolean): Boards {
  const others = boards[side].filter((other) => !holds(points, other));
  return { ...boards, [side]: present ? [...others, ...points] : others };
}

/** Drops the points that no longer fit. */
export function resized({ first, second }: Boards, size: Point): Boards {
  const fits = ([x, y]: Point): boolean => x < size[0] && y < size[1];
  return { size, first: first.filter(fits), second: second.filter(fits) };
}

/** Says how a cluster comes to lie on its partner. */
export function motionOf({ motion: { flip, turns, shift } }: Pair): string {
  const turn = ["", "turn it a quarter to the left", "turn it half round", "turn it a quarter to the right"][turns];
  const moves = [flip && "mirror it left to right", turn].filter(Boolean);
  if (moves.length > 0) {
    return `${moves.join(", ")}, and slide it into place`;
  }
  const [x, y] = shift;
  const ways = [x && `${Math.abs(x)} ${x > 0 ? "right" : "left"}`, y && `${Math.abs(y)} ${y > 0 ? "up" : "down"}`];
  return x || y ? `slide it ${ways.filter(Boolean).join(" and ")}` : "it stays where it is";
}

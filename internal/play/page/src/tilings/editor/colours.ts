import type { Placement } from "../../server/protocol";

function orientationOf({ piece, cells = [], halves = [] }: Placement): string {
  const parts = [...cells.map((cell) => ({ cell, corner: "" })), ...halves];
  const left = parts.reduce((least, { cell }) => Math.min(least, cell[0]), Infinity);
  const bottom = parts.reduce((least, { cell }) => Math.min(least, cell[1]), Infinity);
  return `${piece} ${parts.map(({ cell, corner }) => `${cell[0] - left},${cell[1] - bottom}${corner}`).sort()}`;
}

/** Many copies of one piece would all have one colour, so they get one for each way that they lie. */
export function coloursFor(placements: Placement[]): ((placement: Placement) => number) | undefined {
  const piece = placements[0]?.piece ?? 0;
  if (placements.length < 5 || placements.some((placement) => placement.piece !== piece)) {
    return undefined;
  }
  const ways = new Map(placements.map((placement) => [placement, orientationOf(placement)]));
  const sorted = [...new Set(ways.values())].sort();
  return (placement) => piece + sorted.indexOf(ways.get(placement) ?? "");
}

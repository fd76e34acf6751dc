// The searches on the present problem. Any change to that stops them, and forgets what they found.

import { batch, computed, type Signal, signal } from "@preact/signals";
import { Job } from "../../server/job";
import { about, type Problem } from "../../server/problem";
import type { Answer } from "../../server/protocol";
import { addPin, removePin, removePins } from "./edits";
import { Inquest } from "./inquest";
import { inventory } from "./inventory";
import { findTile, type Laid, pinned, spellRegion } from "./pins";
import { isTiling, problem, puzzle } from "./puzzle";
import { Solutions } from "./solutions";

export const upToSymmetry = signal(false);
export const solutions = signal<Solutions | undefined>(undefined);
export const counting = signal<Job | undefined>(undefined);
export const inquest = signal<Inquest | undefined>(undefined);
/** A solution in which pins have since been set or lifted, which leaves it one. Its answer is to the earlier problem. */
export const carried = signal<{ pieces: Laid[]; problem: Problem; answer: Answer } | undefined>(undefined);

export const distinct = computed(() => (upToSymmetry.value && isTiling(puzzle.now.value) ? ["--distinct"] : []));

/** The answer that says that there is no solution. */
export const refutation = computed(() => {
  const answer = solutions.value?.job.value?.answer.value;
  return answer?.status === "unsat" ? answer : undefined;
});

/** The solution or the closest packing that is on view. */
export const shown = computed(() => solutions.value?.shown ?? inquest.value?.closest.answer.value);

const shownPieces = computed((): Laid[] | undefined => {
  const pieces = inventory.value?.pieces;
  const placements = shown.value?.placements;
  if (carried.value || !pieces || !placements) {
    return carried.value?.pieces;
  }
  const tiles = pieces.map((piece) => findTile((piece.table ?? 0) - 1, piece.member));
  return placements.map((placed) => ({
    ...placed,
    tile: tiles[placed.piece],
    piece: tiles[placed.piece]?.colour ?? placed.piece,
  }));
});

/** What lies on the board: the pieces that are on view, or else the pinned ones. */
export const laid = computed((): Laid[] => {
  const keyOf = (piece: Laid): string => `${piece.piece} ${spellRegion(piece)}`;
  const pins = new Map(pinned.value.map((piece) => [keyOf(piece), piece]));
  if (pins.size === 0 || !shownPieces.value) {
    return shownPieces.value ?? pinned.value;
  }
  const pinnedCells = new Set(pinned.value.flatMap((piece) => piece.cells ?? []).map(String));
  const mayBePinned = ({ cells }: Laid): boolean => !cells?.length || pinnedCells.has(String(cells[0]));
  return shownPieces.value.map((piece) => (mayBePinned(piece) && pins.get(keyOf(piece))) || piece);
});

function clear(...searches: Signal<{ stop(): void } | undefined>[]): void {
  batch(() => {
    for (const search of searches) {
      search.peek()?.stop();
      search.value = undefined;
    }
    carried.value = undefined;
  });
}

export function solve(): void {
  clear(solutions, inquest);
  solutions.value = new Solutions(problem.peek(), distinct.peek());
}

export function count(): void {
  counting.peek()?.stop();
  counting.value = new Job(about(problem.peek(), "count", ...distinct.peek(), "--json"));
}

/** Changes the pins, and keeps the solution that is on view. */
function repin(change: () => void): void {
  const pieces = shownPieces.peek();
  const answer = solutions.peek()?.shown;
  const kept = pieces && answer ? { pieces, problem: problem.peek(), answer } : carried.peek();
  change();
  carried.value = kept;
}

export function togglePin(piece: Laid): void {
  repin(() => (piece.pin === undefined ? piece.tile && addPin(piece.tile, piece) : removePin(piece)));
}

export const unpinAll = (): void => repin(removePins);

export function keepResults(): void {
  const clearAll = (): void => clear(solutions, counting, inquest);
  problem.subscribe(clearAll);
  upToSymmetry.subscribe(clearAll);
  refutation.subscribe((answer) => {
    if (answer) {
      inquest.value = new Inquest(problem.peek(), isTiling(puzzle.now.peek()), answer);
    }
  });
}

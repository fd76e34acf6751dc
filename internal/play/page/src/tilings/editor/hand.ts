// What the user has in hand. None of it is part of the work.

import { computed, effect, signal } from "@preact/signals";
import type { Moves, Piece } from "../../server/protocol";
import { type Drawing, flipped, turned } from "../model/drawing";
import { inventory } from "../model/inventory";
import { problem, puzzle } from "../model/puzzle";
import { shown } from "../model/results";
import { type Tile, tiles } from "../model/shapes";

/** A glyph to paint the board with, or "pin". */
export const tool = signal("#");
export const chosen = signal<Pick<Tile, "table" | "member"> | undefined>(undefined);
/** The piece that is being laid on the board, as it has been turned. */
export const held = signal<{ tile: Tile; drawing: Drawing; moves: Moves } | undefined>(undefined);

/** If the chosen piece has left its set, another of the set stands in. */
export const chosenTile = computed(() => {
  const ofTable = tiles.value.filter((tile) => tile.table === chosen.value?.table);
  return ofTable.find((tile) => tile.member === chosen.value?.member) ?? ofTable[0];
});

/** Returns the copies of a tile's piece that are not pinned, if there are any. */
export function looseCopies({ table, member }: Tile): Piece | undefined {
  return inventory.value?.pieces.find((piece) => piece.table === table + 1 && piece.member === member && !piece.pin);
}

export function pickUp(tile: Tile): void {
  const moves = looseCopies(tile)?.moves;
  if (moves && tile.drawing) {
    tool.value = "pin";
    held.value = { tile, drawing: tile.drawing, moves };
  }
}

export function turnHeld(): void {
  if (held.value && held.value.moves !== "fixed") {
    held.value = { ...held.value, drawing: turned(held.value.drawing) };
  }
}

export function flipHeld(): void {
  if (held.value?.moves === "flip") {
    held.value = { ...held.value, drawing: flipped(held.value.drawing) };
  }
}

export function putBack(): void {
  held.value = undefined;
}

export function keepHand(): void {
  problem.subscribe(putBack);
  tool.subscribe((now) => now === "pin" || putBack());
  computed(() => puzzle.now.value.id).subscribe(() => {
    tool.value = "#";
    chosen.value = undefined;
  });
  effect(() => {
    if (shown.value?.status === "sat") {
      tool.value = "pin"; // or a click on the solution would cut a hole in the board
    }
  });
}

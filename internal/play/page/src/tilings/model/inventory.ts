// What the command makes of the present puzzle.
import { computed, signal } from "@preact/signals";
import { connected } from "../../server/connection";
import { Job } from "../../server/job";
import { about } from "../../server/problem";
import type { Point, Region } from "../../server/protocol";
import { isTiling, problem, puzzle } from "./puzzle";

export interface Shape extends Region {
  area: string;
  frame: [Point, Point];
  marks?: { cell: Point; color?: number; optional?: boolean }[];
}

export interface Piece extends Shape {
  name?: string;
  table?: number;
  member?: string;
  moves: "fixed" | "rotate" | "flip";
  least: number;
  most?: number;
  pin?: Region;
}

/** The answer of pieces --json. */
export interface Inventory {
  grid?: string;
  solid?: boolean;
  areas: { board: string; least: string; most?: string; agree: boolean };
  reason?: string;
  board: Shape;
  pieces: Piece[];
  merged?: number[][];
  more?: number;
}

/** The most pieces that the page shows. */
export const maxPieces = 400;

const reading = signal<Job<Inventory> | undefined>(undefined);

/** It is undefined until the command has read the present file, and if it refuses that. */
export const inventory = computed(() => reading.value?.answer.value);
export const refusal = computed(() => (connected.value ? reading.value?.error : undefined));

export function keepInventory(): void {
  const read = (): void => {
    const request = about(problem.peek(), "pieces", "--json", "--limit", String(maxPieces));
    reading.peek()?.stop();
    reading.value = connected.peek() && isTiling(puzzle.now.peek()) ? new Job<Inventory>(request) : undefined;
  };
  problem.subscribe(read);
  connected.subscribe((online) => online && !reading.peek()?.busy && read());
}

// What the command makes of the present puzzle.

import { computed, signal } from "@preact/signals";
import { connected } from "../../server/connection";
import { Job } from "../../server/job";
import { about } from "../../server/problem";
import type { Inventory } from "../../server/protocol";
import { isTiling, problem, puzzle } from "./puzzle";

/** The most pieces that the page shows. */
export const maxPieces = 400;

const reading = signal<Job<Inventory> | undefined>(undefined);

/** It is undefined until the command has read the present file, and if it refuses that. */
export const inventory = computed(() => reading.value?.answer.value);
export const warnings = computed(() => reading.value?.warnings.value ?? []);
export const refusal = computed(() => (connected.value ? reading.value?.error : undefined));

export function keepInventory(): void {
  const read = (): void => {
    const request = about(problem.peek(), "pieces", "--json", "--brief", "--limit", String(maxPieces));
    reading.peek()?.stop();
    reading.value = connected.peek() && isTiling(puzzle.now.peek()) ? new Job<Inventory>(request) : undefined;
  };
  problem.subscribe(read);
  connected.subscribe((online) => online && !reading.peek()?.busy && read());
}

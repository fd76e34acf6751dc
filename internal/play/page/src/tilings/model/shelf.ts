// The shelf keeps the latest state of each puzzle that the user has opened or edited, so opening another loses nothing.

import { computed, effect, signal } from "@preact/signals";
import { createStore, delMany, entries, set } from "idb-keyval";
import { dataOf } from "../../server/protocol";
import { tryStorage, windowId } from "../../store/storage";
import { isPuzzle, open, type Puzzle, type PuzzleFile, puzzle } from "./puzzle";

interface Entry {
  file: Puzzle;
  time: number;
}

const store = createStore("dovetail-shelf", "puzzles");
const stored = signal<[IDBValidKey, Entry][]>([]);

const alike = (a: PuzzleFile, b: PuzzleFile): boolean => a.name === b.name && dataOf(a.contents) === dataOf(b.contents);

const presentId = computed(() => puzzle.now.value.id);
const keyOf = (id: string): string => `${windowId} ${id}`;

/** The earlier puzzles, the newest first, without repeats. */
export const shelf = computed(() => {
  const key = keyOf(presentId.value);
  const files = stored.value.filter((entry) => entry[0] !== key).map(([, entry]) => entry.file);
  return files.filter(
    (file, k) => !alike(file, puzzle.now.peek()) && files.findIndex((other) => alike(file, other)) === k,
  );
});

async function reload(): Promise<void> {
  const all = (await tryStorage(() => entries<IDBValidKey, Entry>(store))) ?? [];
  stored.value = all.filter(([, entry]) => entry?.file && isPuzzle(entry.file)).sort((a, b) => b[1].time - a[1].time);
}

/** Opens a puzzle of the user's. If this window has shelved the same one, it goes on with that, and makes no copy. */
export function openOwn(file: PuzzleFile): void {
  const mine = stored.peek().flatMap(([key, entry]) => (key === keyOf(entry.file.id) ? [entry.file] : []));
  const present = puzzle.now.peek();
  const shelved = mine.filter(({ id }) => id !== present.id); // what was read of the present one may be out of date
  const same = [present, ...shelved].find((other) => alike(file, other));
  open({ ...file, own: true }, same?.id);
}

export async function discard(file: Puzzle): Promise<void> {
  const keys = stored.peek().flatMap(([key, entry]) => (alike(file, entry.file) ? [key] : []));
  await tryStorage(() => delMany(keys, store));
  await reload();
}

export async function keepShelf(): Promise<void> {
  effect(() => {
    const file = puzzle.now.value;
    if (file.own) {
      tryStorage(() => set(keyOf(file.id), { file, time: Date.now() }, store));
    }
  });
  presentId.subscribe(reload);
  addEventListener("focus", reload); // another window may have added to it
  await reload();
}

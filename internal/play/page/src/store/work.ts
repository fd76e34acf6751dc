// The work is all that the user has made: a value for each part of the page. Values are never changed
// in place, so a step of the history is just the parts that it replaced.
import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";

/** A part that is null or missing has its initial value. */
export type Work = Record<string, unknown>;

export interface Step {
  parts: Work;
  /** The tab on which the change was made, to which undoing returns. */
  tab: string;
  /** About how many characters it takes to store. */
  size: number;
}

export interface Part<T> {
  readonly now: ReadonlySignal<T>;
  /** Changes that name one field in quick succession, as typing does, are undone together. */
  set(value: T, field?: string): void;
}

const maxSteps = 200;
const pauseMs = 1500;

export const work = signal<Work>({});
export const tab = signal("");
/** The steps to undo and to redo. In both, the next one is last. */
export const past = signal<Step[]>([]);
export const future = signal<Step[]>([]);
let lastChange: { field?: string; time: number } = { time: 0 };

/** Declares a part of the work. It has the initial value unless the stored one is valid. */
export function part<T>(key: string, initial: T, isValid: (stored: Partial<T>) => boolean): Part<T> {
  const stored = computed(() => work.value[key] as T | undefined);
  return {
    now: computed(() => (stored.value && isValid(stored.value) ? stored.value : initial)),
    set: (value, field) => change({ [key]: value }, field && `${key} ${field}`),
  };
}

/** Returns the step that brings back what these parts are about to replace. */
function stepBack(replacing: Work, tab: string): Step {
  const parts = Object.fromEntries(Object.keys(replacing).map((key) => [key, work.peek()[key] ?? null]));
  return { parts, tab, size: JSON.stringify(parts).length };
}

function change(parts: Work, field?: string): void {
  const time = performance.now();
  const continues = field !== undefined && field === lastChange.field && time - lastChange.time < pauseMs;
  lastChange = { field, time };
  batch(() => {
    if (!continues) {
      past.value = [...past.peek().slice(1 - maxSteps), stepBack(parts, tab.peek())];
    }
    future.value = [];
    work.value = { ...work.peek(), ...parts };
  });
}

function travel(from: Signal<Step[]>, to: Signal<Step[]>): void {
  const step = from.peek().at(-1);
  if (!step) {
    return;
  }
  lastChange = { time: 0 };
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), stepBack(step.parts, step.tab)];
    work.value = { ...work.peek(), ...step.parts };
    tab.value = step.tab;
  });
}

export const clearWork = (): void => change(Object.fromEntries(Object.keys(work.peek()).map((key) => [key, null])));
export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

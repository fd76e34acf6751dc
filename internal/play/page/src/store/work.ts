// The work is all that the user has made: a value for each part of the page. Values are never changed
// in place, so a step of the history is just the work as it was.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

export type Work = Record<string, unknown>;

interface Step {
  work: Work;
  /** The tab on which the next step was made, to which undoing returns. */
  tab: string;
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
const past = signal<Step[]>([]);
const future = signal<Step[]>([]);
let lastChange: { field?: string; time: number } = { time: 0 };

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** Declares a part of the work. It has the initial value unless the stored one is valid. */
export function part<T>(key: string, initial: T, isValid: (stored: Partial<T>) => boolean): Part<T> {
  const stored = computed(() => work.value[key] as T | undefined);
  return {
    now: computed(() => (stored.value && isValid(stored.value) ? stored.value : initial)),
    set: (value, field) => change({ ...work.peek(), [key]: value }, field && `${key} ${field}`),
  };
}

function change(next: Work, field: string | undefined): void {
  const time = performance.now();
  const continues = field !== undefined && field === lastChange.field && time - lastChange.time < pauseMs;
  lastChange = { field, time };
  batch(() => {
    if (!continues) {
      past.value = [...past.peek().slice(1 - maxSteps), { work: work.peek(), tab: tab.peek() }];
    }
    future.value = [];
    work.value = next;
  });
}

function travel(from: typeof past, to: typeof past): void {
  const step = from.peek().at(-1);
  if (!step) {
    return;
  }
  lastChange = { time: 0 };
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { work: work.peek(), tab: step.tab }];
    work.value = step.work;
    tab.value = step.tab;
  });
}

export const clearWork = (): void => change({}, undefined);
export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

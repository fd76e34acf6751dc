// Keeps the work in the browser's database. Each window writes only a record that it has locked,
// so two windows never overwrite each other.

import { effect, signal } from "@preact/signals";
import { createStore, delMany, get, keys, set } from "idb-keyval";
import { future, past, type Step, tab, type Work, work } from "./work";

interface Saved {
  work: Work;
  past: Step[];
  future: Step[];
  tab: string;
  givenAt: string;
}

const keptWindows = 20;
/** Each change writes the history anew, so only so many characters of it are stored each way. */
const maxHistory = 500_000;

/** Whether the last attempt to store something failed. */
export const storageFailed = signal(false);
/** The path of the page when it last opened the FILE of a command line. */
export const givenAt = signal("");
/** The name of this window's record. Names sort by age. */
export let windowId = `${Date.now()}-${crypto.randomUUID()}`;

/** Runs a step that uses the browser's storage, which may be full, damaged or forbidden. */
export async function tryStorage<T>(step: () => Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch {
    storageFailed.value = true;
    return undefined;
  }
}

/** Takes a lock for as long as the page is open, unless another window has it. */
function claim(id: string): Promise<boolean> {
  return new Promise((answer, fail) => {
    const hold = (lock: Lock | null): Promise<never> | undefined => {
      answer(lock !== null);
      return lock ? new Promise(() => {}) : undefined;
    };
    navigator.locks.request(id, { ifAvailable: true }, hold).catch(fail);
  });
}

const windows = createStore("dovetail-windows", "windows");
let unwritten: Saved | undefined;

/** Loads this window's work, or in a new window the work that was changed last, and stores each change. */
export async function restore(): Promise<void> {
  await tryStorage(async () => {
    const earlier = sessionStorage.getItem("window") ?? localStorage.getItem("window");
    const saved = earlier ? await load(earlier) : undefined;
    work.value = { ...saved?.work };
    past.value = nearest(saved?.past);
    future.value = nearest(saved?.future);
    tab.value = String(saved?.tab ?? "");
    givenAt.value = String(saved?.givenAt);
    if (earlier && (await claim(earlier))) {
      windowId = earlier;
    } else {
      await claim(windowId);
    }
    sessionStorage.setItem("window", windowId);
    await forgetOldWindows();
  });
  effect(() => {
    const saved: Saved = {
      work: work.value,
      past: nearest(past.value),
      future: nearest(future.value),
      tab: tab.value,
      givenAt: givenAt.value,
    };
    tryStorage(async () => {
      unwritten = saved;
      const written = set(windowId, saved, windows);
      localStorage.setItem("window", windowId);
      await written;
      unwritten = unwritten === saved ? undefined : unwritten;
      storageFailed.value = false;
    });
  });
  // The browser drops a write to the database if the page closes first. localStorage is small, but written at once.
  addEventListener("pagehide", () => {
    if (unwritten) {
      tryStorage(async () => localStorage.setItem(windowId, JSON.stringify(unwritten)));
    }
  });
}

/** Returns the latest steps that there is room to store. It stops at one that is damaged. */
function nearest(steps: Step[] | undefined): Step[] {
  const kept: Step[] = [];
  let room = maxHistory;
  for (const step of Array.isArray(steps) ? steps.toReversed() : []) {
    room -= step?.parts ? step.size : Infinity;
    if (!(room >= 0)) {
      break;
    }
    kept.push(step);
  }
  return kept.reverse();
}

async function load(id: string): Promise<Partial<Saved> | null | undefined> {
  const lastMoment = localStorage.getItem(id);
  if (lastMoment) {
    localStorage.removeItem(id);
    await set(id, JSON.parse(lastMoment), windows);
  }
  return get(id, windows);
}

async function forgetOldWindows(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const closed = (await keys(windows)).filter((id) => !held.some((lock) => lock.name === id));
  await delMany(closed.slice(0, -keptWindows), windows);
}

// What the two contests share: a file of cases, of which one is on view.

import { useMemo, useRef, useState } from "preact/hooks";
import { connected, connections } from "../server/connection";
import { type Job, useJob } from "../server/job";
import { isFile } from "../server/problem";
import type { Contents, Request } from "../server/protocol";

export interface Input {
  name: string;
  contents: Contents;
  /** The one on view, from 1. */
  case: number;
}

export const isInput = (stored: Partial<Input>): boolean => isFile(stored) && Number.isInteger(stored.case);

export interface Answers<A> {
  job: Job<A> | undefined;
  /** One for each case so far. It grows in place. */
  answers: A[];
}

/** A file may have thousands of quick cases, so the answers are drawn in batches. */
const redrawMs = 100;

/** Is useJob for a command that answers each case of a file. The component is drawn again as the answers come. */
export function useAnswers<A>(request: () => Request | undefined, inputs: unknown[]): Answers<A> {
  const answers = useMemo<A[]>(() => [], [...inputs, connections.value]);
  const [, setDrawn] = useState(0);
  const due = useRef(false);
  const job = useJob<A>(request, [answers], (answer) => {
    answers.push(answer);
    if (!due.current) {
      due.current = true;
      setTimeout(() => {
        due.current = false;
        setDrawn((times) => times + 1);
      }, redrawMs);
    }
  });
  return { job, answers };
}

/** Returns the case to show, which is the last if an edit has left too few. */
export function caseAmong(wanted: number, total: number | undefined): number {
  return Math.max(1, Math.min(wanted, total ?? wanted));
}

/** Says why no case is on view. */
export const absence = (): string =>
  connected.value
    ? "There is no case to show. Paste or mend the input, or generate some."
    : "The case will be shown when the connection is back.";

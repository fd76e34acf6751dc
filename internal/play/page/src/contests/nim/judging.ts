// Asks the command about the present input.

import { useMemo, useRef } from "preact/hooks";
import { type Job, useJob } from "../../server/job";
import { about } from "../../server/problem";
import { dataOf, Exit, type Request } from "../../server/protocol";
import type { Status } from "../Cases";
import { useAnswers } from "../contest";
import { boardsOf, type Pairing } from "./boards";
import type { Nim, Reading } from "./work";

/** The longest input that is drawn, which has some 40,000 points. Of a longer one, only the verdicts are asked for. */
const maxDrawn = 300_000;
const statusOfLine: Record<string, Status> = { YES: "sat", NO: "unsat" };

export interface Judging {
  /** The request for the verdicts, and its job. */
  request: Request;
  job: Job<unknown> | undefined;
  error: string | undefined;
  statuses: Status[];
  /** The latest input that has been read, which is kept on view in the moment after an edit. */
  read: Reading | undefined;
  /** For each case of that. There are none if the input is too long to draw. */
  pairings: Pairing[];
}

export function useJudging({ name, contents, moves, assemble }: Nim): Judging {
  const length = dataOf(contents).length;
  const drawn = length > 0 && length <= maxDrawn;
  const ask = (...flags: string[]): Request =>
    about({ name, contents, flags: moves === "flip" ? [] : ["--moves", moves] }, "nim", ...flags);
  const inputs = [name, contents, moves];
  const question = assemble ? ["--assemble"] : [];

  const pairing = useAnswers<Pairing>(() => (drawn ? ask("--closest", "--json") : undefined), inputs);
  const assembling = useAnswers<Pairing>(
    () => (drawn && assemble ? ask("--assemble", "--json") : undefined),
    [...inputs, assemble],
  );
  const deciding = useJob(() => (length > maxDrawn ? ask(...question) : undefined), [...inputs, assemble]);

  const latest = useRef<{ read: Reading; answers: Pairing[] } | undefined>(undefined);
  const exit = pairing.job?.ending.value?.exit;
  latest.current = useMemo(() => {
    if (exit === Exit.answered) {
      return { read: { contents, cases: pairing.answers.map(boardsOf) }, answers: pairing.answers };
    }
    return pairing.job?.busy ? latest.current : undefined;
  }, [pairing.job, exit]);

  const pairings = assemble ? assembling.answers : (latest.current?.answers ?? []);
  const lines = deciding?.ending.value ? (deciding.text.join("").match(/.+/g) ?? []) : [];
  const job = deciding ?? assembling.job ?? pairing.job;
  return {
    request: job?.request ?? ask(...question),
    job,
    error: job?.error,
    statuses: deciding
      ? lines.map((line) => statusOfLine[line] ?? "unknown")
      : (latest.current?.answers.map((_, k) => pairings[k]?.status ?? "unknown") ?? []),
    read: latest.current?.read,
    pairings,
  };
}

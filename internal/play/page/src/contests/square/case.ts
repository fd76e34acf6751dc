// The searches about the case on view.

import { useState } from "preact/hooks";
import { closer, type Job, useJob } from "../../server/job";
import { about, type Problem, withSvg } from "../../server/problem";
import type { Answer, Closest, Inventory, Request } from "../../server/protocol";
import { sideOf } from "./work";

const maxPieces = 120;
/** Past this side, the closest packing needs so large an encoding that it waits to be asked for. */
const maxUnasked = 40;

/** A search that starts when it is asked for, and afresh each time. */
export interface Wish<A> {
  job: Job<A> | undefined;
  ask: () => void;
}

export interface Case {
  number: number;
  problem: Problem;
  /** The request of `dovetail square` for just this case, with more flags. */
  request: (...flags: string[]) => Request;
  puzzle: Inventory | undefined;
  /** It is undefined until the case is decided. */
  answer: Answer | undefined;
  alone: Wish<Answer>;
  closest: Wish<Closest>;
  /** Of the short search for the closest packing and any longer one, that with the better answer. */
  best: Job<Closest> | undefined;
  conflict: Wish<Answer>;
}

function useWish<A>(problem: Problem, request: Request): Wish<A> {
  const [wish, setWish] = useState<{ problem: Problem }>();
  const asked = wish?.problem === problem ? wish : undefined;
  const job = useJob<A>(() => asked && request, [asked]);
  return { job, ask: () => setWish({ problem }) };
}

/** Takes the answer that the case has had from the search of the whole file, if any. */
export function useCase(problem: Problem, number: number, fromFile: Answer | undefined): Case {
  const request = (...flags: string[]): Request =>
    about({ ...problem, flags: ["--case", String(number)] }, "square", ...flags);
  const listing = about(problem, "pieces", "--json", "--brief", "--limit", String(maxPieces));
  const puzzle = useJob<Inventory>(() => listing, [problem])?.answer.value;
  const alone = useWish<Answer>(problem, request("--json"));
  const answer = [fromFile, alone.job?.answer.value].find((one) => one && one.status !== "unknown");

  const packing = (...flags: string[]): Request => withSvg(request("--closest", ...flags, "--json"), "closest.svg");
  const small = answer?.status === "unsat" && puzzle && sideOf(puzzle) <= maxUnasked;
  const glance = useJob<Closest>(() => (small ? packing("--timeout", "2s") : undefined), [problem, Boolean(small)]);
  const thorough = useWish<Closest>(problem, packing());
  const closest = { job: thorough.job ?? glance, ask: thorough.ask };
  const best = closer(closest.job, glance);
  const conflict = useWish<Answer>(problem, withSvg(about(problem, "explain", "--json"), "why.svg"));
  return { number, problem, request, puzzle, answer, alone, closest, best, conflict };
}

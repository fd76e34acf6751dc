// How each solver of a race stands, and what that adds up to.
import type { Job } from "../server/job";
import { type Answer, Exit } from "../server/protocol";
import { counted, duration, grouped } from "../ui/format";
import { type Race, type Solver, solvers } from "./race";

export type State = "waiting" | "running" | "answered" | "timed out" | "stopped" | "refused" | "failed" | "not run";

export interface Standing {
  solver: Solver;
  state: State;
  /** Its answer, or what it has in place of one. Two answers are equal just if their words are. */
  words: string;
  /** The method that auto chose, or the solutions so far. */
  detail?: string;
  /** The command's message, if it refused or failed. */
  error?: string;
  /** By the command's clock. Once the search has ended, they leave out reading and encoding. */
  seconds?: number;
  nodes?: number;
}

const states: Record<number, State> = {
  [Exit.answered]: "answered",
  [Exit.refused]: "refused",
  [Exit.timedOut]: "timed out",
  [Exit.interrupted]: "stopped",
};

export function standingsOf(race: Race): Standing[] {
  return solvers.map((solver, lane) => {
    const job = race.jobs.value[lane];
    if (job) {
      return standingOf(solver, job);
    }
    return race.over.value
      ? { solver, state: "not run", words: "Not run" }
      : { solver, state: "waiting", words: "Waiting" };
  });
}

function standingOf(solver: Solver, job: Job): Standing {
  const { ending, stats, progress, answer } = job;
  const state = ending.value ? (states[ending.value.exit] ?? "failed") : "running";
  if (state === "refused" || state === "failed") {
    return { solver, state, words: state === "refused" ? "Refused" : "Failed", error: job.error };
  }
  const seconds = stats.value ? stats.value.setup + stats.value.search : progress.value?.seconds;
  const measured = { solver, state, seconds, nodes: (stats.value ?? progress.value)?.nodes };
  if (state === "answered" && answer.value) {
    return {
      ...measured,
      words: wordsOf(answer.value),
      detail: solver.name === "auto" ? stats.value?.method : undefined,
    };
  }
  const found = answer.value?.partial ?? progress.value?.solutions ?? "0";
  const words = state === "running" ? "Searching…" : state === "stopped" ? "Stopped" : "Out of time";
  return { ...measured, words, detail: found === "0" ? undefined : `${counted(found, "solution")} so far` };
}

function wordsOf({ status, count }: Answer): string {
  if (status !== "sat") {
    return "No solution";
  }
  return count === undefined ? "Found a solution" : counted(count, "solution");
}

/** Returns those that have answered, the fastest first. */
export function finishers(standings: Standing[]): Standing[] {
  return standings.filter(({ state }) => state === "answered").sort((a, b) => (a.seconds ?? 0) - (b.seconds ?? 0));
}

/** Returns an alarm if two solvers have given different answers. */
export function disagreement(standings: Standing[]): string | undefined {
  const answered = standings.filter(({ state }) => state === "answered");
  if (new Set(answered.map(({ words }) => words)).size < 2) {
    return undefined;
  }
  const claims = answered.map(({ solver, words }) => `${solver.title}: ${words}`).join("\n");
  return `The solvers disagree, so one of them is wrong. This is a fault in Dovetail: please report it, with this problem.\n${claims}`;
}

/** Sums up a race that is over, and in which the solvers agree. */
export function summary(standings: Standing[]): string {
  const answered = finishers(standings);
  const [first] = answered;
  if (!first) {
    return "No solver finished.";
  }
  if (answered.length === solvers.length && answered.every(({ nodes }) => !nodes)) {
    return `${first.words}. That is known before any search, so there was nothing to race for.`;
  }
  const time = duration(first.seconds ?? 0);
  if (answered.length === 1) {
    return `Only ${first.solver.title} finished, in ${time}.`;
  }
  const agreeing = answered.length === solvers.length ? "All four" : `The ${answered.length} that finished`;
  const links = answered.find(({ solver }) => solver.name === "dlx");
  const outrun = first.solver.name === "backtrack" && (links?.nodes ?? Infinity) < (first.nodes ?? 0);
  const lesson = outrun ? " Dancing Links needed fewer nodes, but each of them takes more work." : "";
  return `${agreeing} agree, and ${first.solver.title} was the fastest, in ${time}.${lesson}`;
}

/** Returns how many times as long as the fastest a solver took, such as "×1.5". */
export function lag(standing: Standing, fastest: Standing | undefined): string | undefined {
  if (!standing.seconds || !fastest?.seconds || standing.state !== "answered" || standing === fastest) {
    return undefined;
  }
  const ratio = standing.seconds / fastest.seconds;
  return `×${ratio < 10 ? ratio.toFixed(1) : grouped(Math.round(ratio))}`;
}

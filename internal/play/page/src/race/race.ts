// A race gives one problem to four solvers, each in a request of its own.

import { signal } from "@preact/signals";
import { server } from "../server/connection";
import { Job, searchesAtWork } from "../server/job";
import { about, type Problem } from "../server/problem";

export const solvers = [
  { name: "dlx", title: "Dancing Links", colour: 0 },
  { name: "sat", title: "gophersat", colour: 1 },
  { name: "backtrack", title: "Backtracking", colour: 10 },
  { name: "auto", title: "auto", colour: 2 },
] as const;

export type Solver = (typeof solvers)[number];

export interface Rules {
  goal: "solve" | "count";
  start: "together" | "in turn";
  /** The seconds that each solver may take. */
  limit: number;
}

/** A Race starts when it is made. */
export class Race {
  /** Those that have started, in the order of the solvers. */
  readonly jobs = signal<Job[]>([]);
  readonly over = signal(false);
  readonly cores = server.peek().cores;
  /** Whether some other search of the page has run at the same time. */
  readonly hadCompany = signal(false);
  private stopped = false;

  constructor(
    readonly problem: Problem,
    readonly rules: Rules,
  ) {
    this.run();
  }

  readonly stop = (): void => {
    this.stopped = true;
    for (const job of this.jobs.peek()) {
      job.stop();
    }
  };

  private readonly lookForCompany = (): void => {
    const own: Job<unknown>[] = this.jobs.peek();
    this.hadCompany.value ||= searchesAtWork().some((job) => !own.includes(job));
  };

  private async run(): Promise<void> {
    const { goal, limit, start } = this.rules;
    const flags = ["--threads", "1", "--timeout", `${limit}s`, "--stats", "--json", "--brief"];
    this.lookForCompany();
    const lookout = setInterval(this.lookForCompany, 100);
    for (const { name } of solvers) {
      if (this.stopped) {
        break;
      }
      const job = new Job({ ...about(this.problem, goal, "--solver", name, ...flags), progress: 0.1 });
      this.jobs.value = [...this.jobs.peek(), job];
      if (start === "in turn") {
        await job.ended;
      }
    }
    await Promise.all(this.jobs.peek().map((job) => job.ended));
    clearInterval(lookout);
    this.over.value = true;
  }
}

/** Returns the command line that measures the same with care. bench takes every case of a file. */
export function benchArgs(problem: Problem, { goal, limit }: Rules): string[] {
  const flags = problem.flags.filter((word, k, words) => word !== "--case" && words[k - 1] !== "--case");
  const names = solvers.map(({ name }) => name).join(",");
  const task = goal === "count" ? ["--task", "count"] : [];
  return about({ ...problem, flags }, "bench", "--solvers", names, ...task, "--timeout", `${limit}s`, "--repeats", "5")
    .args;
}

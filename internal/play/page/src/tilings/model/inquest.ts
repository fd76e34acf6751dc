import { signal } from "@preact/signals";
import { closer, Job } from "../../server/job";
import { about, type Problem, withSvg } from "../../server/problem";
import { type Answer, type Closest, Exit, type Request } from "../../server/protocol";

/** An Inquest follows the answer that there is no solution. It asks why not, and what comes closest. */
export class Inquest {
  /** It is not needed if the verdict has a reason. */
  readonly conflict?: Job;
  /** The command gives its best only as it ends. So a short search comes first, to have something to show. */
  private readonly glance: Job<Closest>;
  private readonly thorough = signal<Job<Closest> | undefined>(undefined);
  private stopped = false;

  constructor(
    problem: Problem,
    drawable: boolean,
    readonly verdict: Answer,
  ) {
    const ask = (svg: string, command: string, ...flags: string[]): Request => {
      const request = about(problem, command, ...flags, "--json");
      return drawable ? withSvg(request, svg) : request;
    };
    this.conflict = verdict.reason ? undefined : new Job(ask("why.svg", "explain"));
    this.glance = new Job(ask("closest.svg", "solve", "--closest", "--timeout", "1s"));
    this.glance.ended.then(({ exit }) => {
      if (exit === Exit.timedOut && !this.stopped) {
        this.thorough.value = new Job(ask("closest.svg", "solve", "--closest"));
      }
    });
  }

  /** The search for the closest answer that was started last. */
  get approach(): Job<Closest> {
    return this.thorough.value ?? this.glance;
  }

  /** The one whose answer is the best so far. */
  get closest(): Job<Closest> {
    return closer(this.approach, this.glance);
  }

  stop(): void {
    this.stopped = true;
    this.conflict?.stop();
    this.approach.stop();
  }
}

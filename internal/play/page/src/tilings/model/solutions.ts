import { batch, signal } from "@preact/signals";
import { Job } from "../../server/job";
import { about, type Problem } from "../../server/problem";
import { type Answer, Exit } from "../../server/protocol";

const ahead = 3;
/** The most options and placements, in all, of the solutions that are kept for stepping back. */
const maxKept = 100_000;

const sizeOf = (answer: Answer): number => 10 + (answer.options ?? answer.placements ?? []).length;
const spell = (answer: Answer): string => String(answer.options?.toSorted((a, b) => a - b));

/**
 * Steps through a problem's solutions. The first comes from `solve`, which has more ways to find one. Then `list`
 * gives the others, and its window keeps it just ahead of the one that is shown.
 */
export class Solutions {
  /** The solutions from the index `first` on. Earlier ones are forgotten. */
  readonly kept = signal<{ first: number; answers: Answer[] }>({ first: 0, answers: [] });
  /** The index that the user has asked for. It is past the kept ones while the search is on its way there. */
  readonly wanted = signal(0);
  readonly job = signal<Job | undefined>(undefined);
  private listing = false;

  constructor(
    private readonly problem: Problem,
    private readonly flags: string[],
  ) {
    if (flags.length > 0) {
      this.list(undefined);
    } else {
      this.job.value = new Job(about(problem, "solve", "--json"), (answer) => this.keep(answer));
    }
  }

  /** How many have been found. */
  get found(): number {
    return this.kept.value.first + this.kept.value.answers.length;
  }

  get index(): number {
    return Math.min(this.wanted.value, this.found - 1);
  }

  get shown(): Answer | undefined {
    return this.kept.value.answers[this.index - this.kept.value.first];
  }

  /** Whether `found` is the number of all solutions. */
  get complete(): boolean {
    return this.job.value?.ending.value?.exit === Exit.answered && this.listing;
  }

  get waiting(): boolean {
    return this.wanted.value >= this.found && this.job.value?.busy === true;
  }

  get hasPrevious(): boolean {
    return this.index > this.kept.value.first;
  }

  get hasNext(): boolean {
    return this.index + 1 < this.found || !this.listing || (this.job.value?.busy === true && !this.waiting);
  }

  readonly stop = (): void => this.job.peek()?.stop();

  readonly previous = (): void => {
    this.wanted.value = this.index - 1;
  };

  readonly next = (): void =>
    batch(() => {
      this.wanted.value = this.index + 1;
      if (!this.listing) {
        this.list(this.shown);
      } else if (this.found - this.wanted.value <= ahead) {
        this.job.value?.more(1);
      }
    });

  /** Lists the solutions other than one that is already known. */
  private list(known: Answer | undefined): void {
    this.listing = true;
    if (known && !known.options) {
      this.kept.value = { first: 0, answers: [] }; // with long sides it could not be told again, so the list begins anew
    }
    const repeat = known?.options && spell(known);
    const request = { ...about(this.problem, "list", ...this.flags, "--json"), window: ahead };
    this.job.value = new Job(request, (answer) => {
      if (repeat !== undefined && spell(answer) === repeat) {
        this.job.peek()?.more(1);
      } else {
        this.keep(answer);
      }
    });
  }

  private keep(answer: Answer): void {
    if (answer.status !== "sat") {
      return;
    }
    const { first, answers } = this.kept.peek();
    const excess = answers.length + 1 - Math.floor(maxKept / sizeOf(answer));
    const forgotten = Math.max(0, Math.min(excess, this.index - 1 - first));
    this.kept.value = { first: first + forgotten, answers: [...answers.slice(forgotten), answer] };
  }
}

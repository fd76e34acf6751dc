import { batch, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { connections, type Running, send } from "./connection";
import { type Answer, type Closest, type Ending, Exit, type Progress, type Request, type Stats } from "./protocol";

/** The jobs that search, and have neither ended nor been stopped. */
const searches = new Set<Job<unknown>>();

/** Returns the searches that use the processor now. One that has filled its window rests. */
export const searchesAtWork = (): Job<unknown>[] => [...searches].filter((job) => job.room > 0);

/** A Job is a request with what has come of it so far, as signals. It starts when it is made. */
export class Job<A = Answer> {
  /** The latest one. */
  readonly answer = signal<A | undefined>(undefined);
  readonly notes = signal<string[]>([]);
  readonly warnings = signal<string[]>([]);
  readonly progress = signal<Progress | undefined>(undefined);
  readonly stats = signal<Stats | undefined>(undefined);
  /** The picture that the request drew. */
  readonly svg = signal<string | undefined>(undefined);
  /** It is undefined while the job runs. */
  readonly ending = signal<Ending | undefined>(undefined);
  /** The parts of standard output, without --json. */
  readonly text: string[] = [];
  readonly began = performance.now();
  /** It never rejects. */
  readonly ended: Promise<Ending>;
  /** How many more answers its window lets it send. */
  room: number;
  private readonly running: Running;

  constructor(
    readonly request: Request,
    onAnswer?: (answer: A) => void,
  ) {
    this.room = request.window ?? Infinity;
    if (request.args[0] !== "pieces" && request.args[0] !== "decode") {
      searches.add(this);
    }
    this.running = send<A>({ progress: 0.2, ...request }, (reply) => {
      if (reply.answer) {
        const { answer } = reply;
        this.room--;
        batch(() => {
          this.answer.value = answer;
          onAnswer?.(answer);
        });
      } else if (reply.text !== undefined) {
        this.text.push(reply.text);
      } else if (reply.note !== undefined) {
        this.notes.value = [...this.notes.peek(), reply.note];
      } else if (reply.warning !== undefined) {
        this.warnings.value = [...this.warnings.peek(), reply.warning];
      } else if (reply.progress) {
        this.progress.value = reply.progress;
      } else if (reply.stats) {
        this.stats.value = reply.stats;
      } else if (typeof reply.contents === "string") {
        this.svg.value = reply.contents;
      }
    });
    this.ended = this.running.ended.then((ending) => {
      searches.delete(this);
      this.ending.value = ending;
      return ending;
    });
  }

  get busy(): boolean {
    return this.ending.value === undefined;
  }

  /** The command's message if it failed or refused, but not if it was stopped. */
  get error(): string | undefined {
    const ending = this.ending.value;
    return ending?.exit === Exit.failed || ending?.exit === Exit.refused ? ending.error : undefined;
  }

  /** Lets a request with a window send so many more answers. */
  more(answers: number): void {
    this.room += answers;
    this.running.more(answers);
  }

  readonly stop = (): void => {
    searches.delete(this);
    this.running.cancel();
  };
}

/** Runs a request that is too slight to count as a search, and waits for its end. */
export async function finished<A = Answer>(request: Request): Promise<Job<A>> {
  const job = new Job<A>(request);
  searches.delete(job);
  await job.ended;
  return job;
}

/** Of two searches for the closest answer, returns the one that has come closer, or else the first. */
export function closer<J extends Job<Closest> | undefined>(a: J, b: J): J {
  const unmet = (job: J): number => job?.answer.value?.unmet ?? Infinity;
  return unmet(a) <= unmet(b) ? a : b;
}

/** Runs a request while a component is shown, and afresh whenever one of the inputs changes. */
export function useJob<A = Answer>(
  request: () => Request | undefined,
  inputs: unknown[],
  onAnswer?: (answer: A) => void,
): Job<A> | undefined {
  const job = useMemo(() => {
    const made = request();
    return made && new Job<A>(made, onAnswer);
  }, [...inputs, connections.value]);
  useEffect(() => job?.stop, [job]);
  return job;
}

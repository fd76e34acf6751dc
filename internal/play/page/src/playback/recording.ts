// The steps of one search, as `dovetail trace --json` gives them.
import { Job } from "../server/job";
import { about, type Problem } from "../server/problem";
import type { Placement, Point } from "../server/protocol";

export interface Tried {
  line: string;
  placement?: Placement;
  first?: Point[];
  second?: Point[];
}

export interface Item {
  words: string;
  bounded?: boolean;
  piece?: number;
  cell?: Point;
  side?: "n" | "e" | "s" | "w";
  span?: number;
  first?: Point[];
  second?: Point[];
}

export interface Step {
  step: number;
  depth: number;
  tried?: Tried;
  item?: Item;
  branches: number;
  solved?: boolean;
}

interface End {
  finished?: boolean;
  reason?: string;
}

/** A step in its tree. */
export interface TreeNode extends Step {
  parent?: TreeNode;
  /** Which of its parent's branches it is, from 1. */
  branch: number;
  /** How many of its own branches the search took. */
  taken: number;
  /** Up to this step, and with it. */
  deadEnds: number;
  solutions: number;
}

export const maxSteps = 5000;
/** Large pieces make long steps, so the page also keeps only about so many characters of their options. */
const maxText = 2_000_000;

/** A Recording starts when it is made. Its nodes are complete once its job has ended. */
export class Recording {
  readonly nodes: TreeNode[] = [];
  readonly job: Job<Step | End>;
  end: End = {};
  private readonly path: TreeNode[] = [];
  private text = 0;

  constructor(problem: Problem, solver: string, all: boolean) {
    const flags = ["--solver", solver, ...(all ? ["--all"] : []), "--limit", String(maxSteps), "--json"];
    this.job = new Job({ ...about(problem, "trace", ...flags), window: 100 }, (line) => this.add(line));
  }

  private add(line: Step | End): void {
    if (!("step" in line)) {
      this.end = line;
      return;
    }
    const parent = this.path[line.depth - 1];
    const before = this.nodes.at(-1) ?? { deadEnds: 0, solutions: 0 };
    const node: TreeNode = {
      ...line,
      parent,
      branch: parent ? ++parent.taken : 1,
      taken: 0,
      deadEnds: before.deadEnds + Number(isDeadEnd(line)),
      solutions: before.solutions + Number(line.solved === true),
    };
    this.nodes.push(node);
    this.path[line.depth] = node;
    this.text += line.tried?.line.length ?? 0;
    if (this.text > maxText) {
      this.job.stop();
    } else if (line.step % 50 === 0) {
      this.job.more(50);
    }
  }
}

export const isDeadEnd = (step: Step): boolean => step.branches === 0 && !step.solved;

/** Returns the nodes from the root to this one. */
export function pathTo(node: TreeNode): TreeNode[] {
  const path: TreeNode[] = [];
  for (let at: TreeNode | undefined = node; at; at = at.parent) {
    path.push(at);
  }
  return path.reverse();
}

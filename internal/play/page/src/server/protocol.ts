// The messages of docs/serve.md, and the answers of docs/command.md.

export type Contents = string | { base64: string };

export interface Request {
  args: string[];
  files?: Record<string, Contents | null>;
  progress?: number;
  window?: number;
}

export interface Progress {
  seconds: number;
  nodes?: number;
  solutions?: string;
  seconds_left?: number;
  cost?: string;
  bound?: string;
}

export interface Stats {
  items: number;
  options: number;
  nodes: number;
  conflicts?: number;
  method?: string;
  encode: number;
  setup: number;
  search: number;
  engines?: { name: string; effort: number; seconds: number; answered?: boolean }[];
}

/** A is the type of the command's lines of --json. */
export interface Reply<A> {
  id: number | null;
  answer?: A;
  text?: string;
  note?: string;
  file?: string;
  contents?: Contents;
  progress?: Progress;
  stats?: Stats;
  exit?: number;
  error?: string;
}

export interface Ending {
  exit: number;
  error?: string;
}

export const Exit = { answered: 0, failed: 1, refused: 2, timedOut: 3, interrupted: 130 } as const;

export type Point = [x: number, y: number];
export type Corner = "lower-left" | "lower-right" | "upper-left" | "upper-right";

/** A part of the plane. Where there are cells or halves, the polygon only repeats them. */
export interface Region {
  cells?: Point[];
  halves?: { cell: Point; corner: Corner }[];
  polygon?: Point[];
}

export interface Placement extends Region {
  piece: number;
  name?: string;
}

export interface Answer {
  status: "sat" | "unsat" | "unknown";
  case?: number;
  count?: string;
  partial?: string;
  options?: number[];
  lines?: string[];
  true?: number[];
  sudoku?: string;
  placements?: Placement[];
  reason?: string;
}

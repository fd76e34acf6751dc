// The messages of docs/serve.md, and the answers of docs/command.md.

export type Contents = string | { base64: string };

/** Returns the text of some contents, or their base64, for comparing and measuring them. */
export const dataOf = (contents: Contents): string => (typeof contents === "string" ? contents : contents.base64);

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
  method?: string;
  encode: number;
  setup: number;
  search: number;
}

/** A is the type of the command's lines of --json. */
export interface Reply<A> {
  id: number | null;
  answer?: A;
  text?: string;
  note?: string;
  warning?: string;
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

/** The answer of --closest. */
export interface Closest extends Answer {
  unmet?: number;
  unmet_bound?: number;
  proven?: boolean;
  open?: { name: string; missing: number }[];
}

export interface Shape extends Region {
  area: string;
  frame: [Point, Point];
  marks?: { cell: Point; color?: number; optional?: boolean }[];
}

export type Moves = "fixed" | "rotate" | "flip";

export interface Piece extends Shape {
  name?: string;
  table?: number;
  member?: string;
  moves: Moves;
  least: number;
  most?: number;
  pin?: Region;
}

/** The answer of pieces --json. */
export interface Inventory {
  grid?: string;
  solid?: boolean;
  areas: { board: string; least: string; most?: string; agree: boolean };
  reason?: string;
  board: Shape;
  pieces: Piece[];
  merged?: number[][];
  more?: number;
}

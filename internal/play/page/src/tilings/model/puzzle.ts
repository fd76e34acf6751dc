// The file is the whole state of this tab. The editor changes its text, and draws what the command makes of that.

import { computed } from "@preact/signals";
import { isFile, type Problem } from "../../server/problem";
import type { Contents } from "../../server/protocol";
import { part } from "../../store/work";
import { firstExample } from "./examples";

export interface Puzzle {
  /** It stays the same as the file is edited. */
  id: string;
  name: string;
  contents: Contents;
  /** The value of --from, unless the name's ending is to choose. */
  format?: string;
  case?: number;
  /** Whether it is the user's own, and not just an example. */
  own?: boolean;
}

export type PuzzleFile = Omit<Puzzle, "id">;

export function isPuzzle(stored: Partial<Puzzle>): boolean {
  const { id, format = "", case: number = 1 } = stored;
  return isFile(stored) && typeof id === "string" && typeof format === "string" && Number.isInteger(number);
}

export const puzzle = part<Puzzle>("puzzle", { id: crypto.randomUUID(), ...firstExample }, isPuzzle);

export function open(file: PuzzleFile, id: string = crypto.randomUUID()): void {
  puzzle.set({ ...file, id });
}

/** Changes that name one field in quick succession are undone together. */
export function amend(changes: Partial<Puzzle>, field?: string): void {
  puzzle.set({ ...puzzle.now.peek(), ...changes, own: true }, field);
}

const endings: Record<string, string> = { toml: "toml", xmpuzzle: "burrtools", sdk: "sudoku", sdm: "sudoku" };

/** Returns the format, if it is given or is one that the page treats apart. */
function formatOf({ name, format }: PuzzleFile): string {
  const ending = name.toLowerCase().match(/\.(\w+?)(\.gz|\.xz|\.bz2)?$/)?.[1] ?? "";
  return format ?? (Object.hasOwn(endings, ending) ? (endings[ending] ?? "") : "");
}

export const hasCases = (file: PuzzleFile): boolean => /^(burrtools|sudoku)$/.test(formatOf(file));
export const isTiling = (file: PuzzleFile): boolean => /^(toml|burrtools)$/.test(formatOf(file));
export const isToml = (file: PuzzleFile): boolean => formatOf(file) === "toml";

export function problemOf(file: PuzzleFile): Problem {
  const from = file.format ? ["--from", file.format] : [];
  const chosen = hasCases(file) ? ["--case", String(file.case ?? 1)] : [];
  return { name: file.name, contents: file.contents, flags: [...from, ...chosen] };
}

export const problem = computed(() => problemOf(puzzle.now.value));

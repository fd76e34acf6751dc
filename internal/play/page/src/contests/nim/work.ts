// The input is the whole state of the boards. A click writes it anew, and the command says what it holds.
import type { Contents, Moves } from "../../server/protocol";
import { part, tab } from "../../store/work";
import { type Input, isInput } from "../contest";
import { type Boards, textOf } from "./boards";

export interface Nim extends Input {
  moves: Moves;
  assemble: boolean;
}

/** Some input, and the boards of its cases. */
export interface Reading {
  contents: Contents;
  cases: Boards[];
}

const usualName = "nim.in";

const example = `1
10 8 20
1 6 2 6 3 6 1 5 6 6 7 6 7 5 8 5 1 2 2 2 2 1 2 3 5 3 8 2 8 1 7 1 4 0 5 0 6 3 4 4
2 6 2 5 1 5 1 4 5 6 5 5 5 4 6 6 8 6 7 3 8 3 9 3 8 2 4 2 4 1 0 1 1 1 1 0 6 0 7 0
`;

export const nim = part<Nim>(
  "nim",
  { name: usualName, contents: example, case: 1, moves: "flip", assemble: false },
  (stored) => isInput(stored) && /^(fixed|rotate|flip)$/.test(String(stored.moves)),
);

export function amend(changes: Partial<Nim>, field?: string): void {
  nim.set({ ...nim.now.peek(), ...changes }, field);
}

export function openNim(contents: Contents, name = usualName, assemble = false): void {
  tab.value = "nim";
  amend({ name, contents, case: 1, assemble });
}

let written: Reading | undefined;

/**
 * Returns the boards of the present input, if they are known. Those that the page has just written
 * are known before the command has read them, so that no quick click is lost.
 */
export function presentCases(read: Reading | undefined): Boards[] | undefined {
  return [written, read].find((reading) => reading?.contents === nim.now.peek().contents)?.cases;
}

/** Changes one case, and keeps the others. */
export function changeBoards(
  read: Reading | undefined,
  number: number,
  change: (boards: Boards) => Boards,
  field?: string,
): void {
  const cases = presentCases(read)?.map((boards, k) => (k + 1 === number ? change(boards) : boards));
  if (cases) {
    const { name, contents } = nim.now.peek();
    written = { contents: textOf(cases), cases };
    amend({ contents: written.contents, name: typeof contents === "string" ? name : usualName }, field);
  }
}

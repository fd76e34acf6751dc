import type { Contents, Inventory, Point } from "../../server/protocol";
import { part, tab } from "../../store/work";
import { openOwn } from "../../tilings/model/shelf";
import { type Input, isInput } from "../contest";

export const usualName = "square.in";

const example = `3
7 6
5 2 3 1 2 0 2 0 0 2 0
6 3 1 3 3 0 3 0 0 1 0 1 1
4 2 3 0 3 0 0 2 0
6 0 1 0 0 2 0 2 2 1 2 1 1
4 2 0 2 3 0 3 0 0
6 0 2 0 0 3 0 3 1 2 1 2 2
7 2 0 2 3 1 3 1 2 0 2 0 1 1 0
6 6
6 0 4 0 0 1 0 1 1 2 2 2 4
4 0 0 2 0 2 2 0 2
6 0 2 0 1 1 0 2 1 3 1 3 2
4 0 3 0 0 3 0 3 3
5 2 1 2 3 0 3 0 0 1 0
6 0 1 0 0 3 0 3 3 1 3 1 1
9 1000
4 345 175 0 175 0 0 520 0
3 348 0 348 348 0 348
4 371 371 371 467 0 467 0 0
4 0 0 184 0 184 1000 0 1000
5 371 439 348 439 0 91 0 0 371 0
4 645 270 0 270 0 0 645 0
4 0 175 0 0 655 0 480 175
4 0 355 0 0 270 0 270 355
4 465 371 0 371 371 0 465 0
`;

export const square = part<Input>("square", { name: usualName, contents: example, case: 1 }, isInput);

export function amend(changes: Partial<Input>, field?: string): void {
  square.set({ ...square.now.peek(), ...changes }, field);
}

export function openSquare(contents: Contents, name = usualName): void {
  tab.value = "square";
  square.set({ name, contents, case: 1 });
}

/** The longest side, and the most pieces, of a case that goes to the editor. */
const maxEdited = 100;

export const sideOf = ({ board }: Inventory): number => board.frame[1][0] - board.frame[0][0] + 1;

export const canEdit = (puzzle: Inventory): boolean =>
  sideOf(puzzle) <= maxEdited && puzzle.pieces.length <= maxEdited && !puzzle.more;

/** Opens a case as a puzzle file in the tab of tilings. */
export function edit(puzzle: Inventory, number: number): void {
  const outline = (polygon: Point[] = []): string => `[${polygon.map(([x, y]) => `[${x}, ${y}]`).join(", ")}]`;
  const pieces = puzzle.pieces.map(({ polygon }, piece) => {
    // A puzzle file tells equal pieces apart, unless they are written as copies.
    const copies = puzzle.merged?.find((group) => group.includes(piece)) ?? [piece];
    const count = copies.length > 1 ? `count = ${copies.length}\n` : "";
    return copies[0] === piece ? `\n[[piece]]\npolygon = ${outline(polygon)}\n${count}` : "";
  });
  const side = sideOf(puzzle);
  tab.value = "tilings";
  openOwn({ name: `case-${number}.toml`, contents: `[board]\nsize = [${side}, ${side}]\n${pieces.join("")}` });
}

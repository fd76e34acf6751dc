// The gallery's examples. Most are the repository's own puzzle files.

import calendar from "../../../../../../testdata/puzzles/calendar.toml";
import checkered from "../../../../../../testdata/puzzles/checkered.toml";
import dominoes8x8 from "../../../../../../testdata/puzzles/dominoes-8x8.toml";
import hexiamonds from "../../../../../../testdata/puzzles/hexiamonds.toml";
import house from "../../../../../../testdata/puzzles/house.toml";
import lozenges from "../../../../../../testdata/puzzles/lozenges.toml";
import pentominoes3x4x5 from "../../../../../../testdata/puzzles/pentominoes-3x4x5.toml";
import pentominoes6x10 from "../../../../../../testdata/puzzles/pentominoes-6x10.toml";
import pentominoes8x8 from "../../../../../../testdata/puzzles/pentominoes-8x8.toml";
import soma from "../../../../../../testdata/puzzles/soma.toml";
import tangram from "../../../../../../testdata/puzzles/tangram.toml";
import tetrahexes from "../../../../../../testdata/puzzles/tetrahexes.toml";
import tetratans from "../../../../../../testdata/puzzles/tetratans.toml";
import tetrominoes8x8 from "../../../../../../testdata/puzzles/tetrominoes-8x8.toml";
import y5x10 from "../../../../../../testdata/puzzles/y-5x10.toml";

export const firstExample = { name: "pentominoes-6x10.toml", contents: pentominoes6x10 };

export const lesson = {
  name: "six-pentominoes.toml",
  contents: `# A puzzle small enough to follow step by step.
moves = "flip"

[board]
size = [6, 5]

[[piece]]
set = "pentominoes"
only = ["L", "P", "U", "V", "X", "Z"]
`,
};

const mutilated = {
  name: "mutilated.toml",
  contents: `# Dominoes cannot tile a chessboard that lacks two opposite corners.

[board]
cells = """
.#######
${"########\n".repeat(6)}#######.
"""

[[piece]]
name = "domino"
size = [2, 1]
count = "any"
`,
};

export const examples = [
  { title: "Pentominoes", file: firstExample },
  { title: "Six pieces", file: lesson },
  { title: "Tangram", file: { name: "tangram.toml", contents: tangram } },
  { title: "House", file: { name: "house.toml", contents: house } },
  { title: "Calendar", file: { name: "calendar.toml", contents: calendar } },
  { title: "Soma cube", file: { name: "soma.toml", contents: soma } },
  { title: "Hexiamonds", file: { name: "hexiamonds.toml", contents: hexiamonds } },
  { title: "Tetratans", file: { name: "tetratans.toml", contents: tetratans } },
  { title: "Chessboard", file: { name: "checkered.toml", contents: checkered } },
  { title: "Dominoes", file: { name: "dominoes-8x8.toml", contents: dominoes8x8 } },
  { title: "Y pentominoes", file: { name: "y-5x10.toml", contents: y5x10 } },
  { title: "Impossible", file: mutilated },
  { title: "Lozenges", file: { name: "lozenges.toml", contents: lozenges } },
  { title: "Tetrahexes", file: { name: "tetrahexes.toml", contents: tetrahexes } },
  { title: "With a hole", file: { name: "pentominoes-8x8.toml", contents: pentominoes8x8 } },
  { title: "In a box", file: { name: "pentominoes-3x4x5.toml", contents: pentominoes3x4x5 } },
  { title: "Tetrominoes", file: { name: "tetrominoes-8x8.toml", contents: tetrominoes8x8 } },
];

export const blank = { name: "puzzle.toml", contents: 'moves = "flip"\n\n[board]\nsize = [6, 5]\n' };

/** Returns the comment with which an example begins. */
export function summaryOf(contents: unknown): string | undefined {
  return String(contents)
    .match(/^(# .*\n)+/)?.[0]
    .replace(/(^|\n)(# )?/g, " ")
    .trim();
}

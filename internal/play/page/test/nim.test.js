import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertCases, assertVerdict, contest, generate, inputField } from "./contests.js";
import { dovetail, play, root } from "./harness.js";
import {
  assertFits,
  assertText,
  card,
  choose,
  downloaded,
  eventually,
  press,
  see,
  spot,
  stored,
  stroke,
  written,
} from "./steps.js";

const tab = "2D-Nim";
const board = (page, side) => page.getByRole("application", { name: `The ${side} board` });
const signs = (page, side) => board(page, side).locator("text").allTextContents();
const assertInput = (page, text) => eventually(async () => assert.equal(await inputField(page).inputValue(), text));

async function emptyBoards(t, options) {
  const page = await contest(t, tab, "1 6 4 0", options);
  await assertVerdict(page, /Two empty boards match/);
  return page;
}

test("clusters are paired as points are clicked", async (t) => {
  const page = await emptyBoards(t);
  await stroke(board(page, "first"), [0, 0], [2, 0], [2, 1]); // a quick stroke skips no point
  await assertVerdict(page, /^No\s+1 cluster has no partner/);
  await stroke(board(page, "second"), [5, 3], [4, 3], [3, 3], [3, 2]);
  await assertVerdict(page, /^Yes\s+Every cluster has a partner, in 1 pair/);
  await assertText(page.locator(".motion"), /^Pair 0: turn it half round/);

  await stroke(board(page, "first"), [5, 3]);
  await assertVerdict(page, /^No\s+1 cluster has no partner. The rest make 1 pair/);
  assert.deepEqual([await signs(page, "first"), await signs(page, "second")], [["0", "?"], ["0"]]);
  await assertInput(page, "1\n6 4 5/4\n0 0 1 0 2 0 2 1 5 3\n5 3 4 3 3 3 3 2\n");
  await downloaded(page, "Save");
  assert.equal(dovetail("nim", "nim.in"), "NO\n");

  await stroke(board(page, "first"), [5, 3]);
  await assertVerdict(page, /^Yes/);
  await choose(page, "Moves of a cluster", "Slide only");
  await assertVerdict(page, /^No\s+2 clusters have no partner/);
});

test("a stroke is one step to undo, and the boards survive a reload", async (t) => {
  const page = await emptyBoards(t);
  await stroke(board(page, "first"), [0, 0], [1, 0]);
  await stroke(board(page, "second"), [0, 0], [0, 1], [0, 2]);
  await press(page, "Undo");
  await assertInput(page, "1\n6 4 2/0\n0 0 1 0\n\n");
  await press(page, "Redo");
  await page.getByLabel("Height").fill("2");
  await page.getByLabel("Height").blur();
  await assertVerdict(page, /^Yes/);
  await eventually(async () => {
    await page.reload();
    assert.equal(await inputField(page).inputValue(), "1\n6 2 2\n0 0 1 0\n0 0 0 1\n");
  });
  await assertVerdict(page, /in 1 pair/);
});

test("the keyboard sets points, and tells a pair's motion", async (t) => {
  const page = await emptyBoards(t);
  await board(page, "first").focus();
  for (const key of ["Space", "Tab", "ArrowRight", "ArrowRight", "ArrowDown", "Space"]) {
    await page.keyboard.press(key);
  }
  await assertInput(page, "1\n6 4 1\n0 3\n2 2\n");
  await assertVerdict(page, /^Yes/);
  await page.getByRole("button", { name: "Pair 0" }).focus();
  await assertText(page.locator(".motion"), /^Pair 0: slide it 2 right and 1 down/);
});

test("a finger sets points in a narrow window", async (t) => {
  const page = await emptyBoards(t, { viewport: { width: 360, height: 740 }, hasTouch: true });
  await page.touchscreen.tap(...(await spot(board(page, "first"), [1.5, 2.5])));
  await page.touchscreen.tap(...(await spot(board(page, "second"), [5.5, 0.5])));
  await assertInput(page, "1\n6 4 1\n1 2\n5 0\n");
  await assertFits(page);
});

test("a file's cases get the contest's verdicts, and an edit of one keeps the others", async (t) => {
  const { page } = await play(t, [join(root, "testdata/nim-traps.in"), "--from", "nim"]);
  await assertCases(page, stored("nim-traps.out"));
  await inputField(page).fill(stored("nim-sample.in"));
  await assertCases(page, "yes no");
  await press(page, "2 no");
  const first = () => dovetail("nim", "nim-traps.in", "--case", "1", "--json");
  await downloaded(page, "Save");
  const before = first();
  await stroke(board(page, "first"), [6, 1]);
  await stroke(board(page, "first"), [5, 2]);
  await assertCases(page, "yes yes");
  await downloaded(page, "Save");
  assert.equal(first(), before);
  assert.match((await downloaded(page, "SVG")).text, /case 2: YES/);
});

test("clusters are assembled", async (t) => {
  const page = await contest(t, tab);
  await generate(page, "nim-assembly", { Clusters: 5 });
  await assertVerdict(page, /^Yes\s+The first board's clusters fit together/);
  assert.deepEqual(await signs(page, "second"), ["0", "1", "2", "3", "4"]);
  await choose(page, "Question", "Pair");
  await assertVerdict(page, /^No\s+6 clusters have no partner/);
});

test("bad input gets the command's message, and one can start afresh", async (t) => {
  const page = await contest(t, tab, "1\n3 3 1\n0 0\n3 3");
  await assertText(card(page, "Input").getByRole("alert"), /line 4: the point \(3, 3\) is off the second board/);
  await press(page, "Start with empty boards");
  await assertVerdict(page, /Two empty boards/);
});

test("a board of 100 × 100 can be edited, and larger ones are decided", async (t) => {
  const page = await contest(t, tab);
  await generate(page, "nim-dense", { Side: 100 });
  await see(page, "The first board: 4,000 points");
  await assertVerdict(page, /^Yes/);
  await stroke(board(page, "first"), [50, 50]);
  await assertVerdict(page, /^No/);
  await downloaded(page, "Save");
  const { unpaired } = JSON.parse(dovetail("nim", "nim.in", "--closest", "--json"));
  await assertVerdict(page, new RegExp(`^No\\s+${unpaired.length} cluster`));

  await generate(page, "nim-dense", { Side: 3000 });
  await assertText(card(page, "Generator").getByRole("alert"), /Side: the page goes up to 1,000/);
  await generate(page, "nim-dense", { Side: 600, "They match": "no" });
  await see(page, "too long to draw here");
  await assertVerdict(page, /^No\s+Some cluster has no partner/);
});

test("numbers that the page cannot hold exactly are never written anew", async (t) => {
  const { page } = await play(t, [
    written("far.in", "2\n2 2 0\n1152921504606846977 1 1 1152921504606846975 0 0 0"),
    "--from",
    "nim",
  ]);
  await assertCases(page, "yes yes");
  assert.equal(await page.getByRole("application").count(), 0);
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertCases, assertVerdict, contest, generate, inputField } from "./contests.js";
import { dovetail, play, root } from "./harness.js";
import {
  assertText,
  button,
  card,
  chooseFile,
  downloaded,
  drop,
  eventually,
  press,
  sample,
  see,
  stored,
  written,
} from "./steps.js";
import { assertCount } from "./tilings.js";

const tab = "Square Puzzle";
const picture = (page, name) => page.getByRole("img", { name, exact: true });

test("pasted cases get the contest's verdicts, and are drawn", async (t) => {
  const page = await contest(t, tab, stored("square-traps.in"));
  await assertCases(page, stored("square-traps.out"));
  await inputField(page).fill(stored("square-sample.in"));
  await assertCases(page, stored("square-sample.out"));
  await eventually(async () => {
    const numbers = await picture(page, "The tiling").locator("text").allTextContents();
    assert.deepEqual(numbers.sort(), ["0", "1", "2", "3", "4"]);
  });
  assert.equal(await page.getByRole("list", { name: "The pieces" }).getByRole("listitem").count(), 5);
});

test("a no has its reason or its conflict, and the closest packing", async (t) => {
  const square = "4 0 0 2 0 2 2 0 2";
  const page = await contest(t, tab, `2\n3 3 ${square} ${square} 4 0 0 1 0 1 1 0 1\n1 3 ${square}`);
  await assertVerdict(page, /^No\s+The areas agree.*\s+The closest packing is shown, and leaves an area of 4 /);
  await picture(page, "The closest packing").waitFor();
  await assertText(page.locator(".left-out"), /^[01] left out$/);
  await press(page, "Why not?");
  await see(page, "demands conflict");
  await press(page, "2 no");
  await assertVerdict(page, /^No\s+The board's area is 9, but the pieces' is 4/);
  assert.equal(await button(page, "Why not?").count(), 0);
});

test("the generator gives the command's bytes, and its message", async (t) => {
  const page = await contest(t, tab);
  await generate(page, "square-miss", { Pieces: 5, Seed: 7, Cases: 3, Shapes: "ragged" });
  const made = (seed) => dovetail("gen", "square-miss", "5", "style=ragged", "cases=3", "--seed", seed);
  await eventually(async () => assert.equal(await inputField(page).inputValue(), made("7")));
  await assertCases(page, dovetail("square", written("made.in", made("7"))));
  await press(page, "Next seed");
  await eventually(async () => assert.equal(await inputField(page).inputValue(), made("8")));

  await generate(page, "square", { "Cut cells, %": 101 });
  await assertText(card(page, "Generator").getByRole("alert"), /diagonals is too large/);
  await press(page, "Undo");
  assert.equal(await inputField(page).inputValue(), made("7"));
  await eventually(async () => {
    await page.reload();
    assert.equal(await inputField(page).inputValue(), made("7"));
  });
});

test("long sides are solved and drawn", async (t) => {
  const page = await contest(t, tab);
  await generate(page, "cuts", { Pieces: 10, Side: 1_000_000_000 });
  await see(page, "10 pieces, and a side of 1,000,000,000");
  await picture(page, "The tiling").waitFor();
  assert.equal(await picture(page, "The tiling").locator(".piece").count(), 10);
  assert.equal(await button(page, "Edit as a tiling").count(), 0);
});

test("bad input gets the command's message beside it, as text", async (t) => {
  const page = await contest(t, tab, "1\n1 2\n4 0 0 2 0 2 <b>2</b> 0 2");
  await assertText(card(page, "Input").getByRole("alert"), /line 3.*"<b>2<\/b>", which is not an integer/);
  assert.equal(await page.locator(".verdict").count(), 0);
});

test("a file gives the same verdicts however it was saved", async (t) => {
  const page = await contest(t, tab);
  const text = stored("square-sample.in");
  const files = {
    "wide.in": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "packed.in.gz": gzipSync(text),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await chooseFile(page, written(name, bytes));
    await see(page, `dovetail square ${name}`);
    await assertCases(page, stored("square-sample.out"));
    await picture(page, "The tiling").waitFor();
    assert.deepEqual((await downloaded(page, "Save")).bytes, bytes);
  }
});

test("a hard case can be stopped, and a later one solved alone", async (t) => {
  const hard = dovetail("gen", "square-miss", "60", "style=ragged").replace(/^1/, "2");
  const page = await contest(t, tab, `${hard}1 2 4 0 0 2 0 2 2 0 2`);
  await assertText(page.locator(".working"), /Solving case 1.*nodes/s);
  await press(page, "Stop");
  await assertCases(page, "? ?");
  await press(page, "2 ?");
  await press(page, "Solve this case");
  await assertVerdict(page, /^Yes/);
  await assertCases(page, "? yes");
});

test("thousands of cases come a page at a time", async (t) => {
  const page = await contest(t, tab);
  await generate(page, "square", { Pieces: 2, Side: 2, Cases: 5000 });
  await see(page, "5,000 cases: 5,000 yes, 0 no");
  await press(page, "Later cases");
  assert.equal(await button(page, "11 yes").getAttribute("aria-pressed"), "true");
  await page.getByRole("spinbutton", { name: "Case" }).fill("4999");
  await page.keyboard.press("Enter");
  await button(page, "5000 yes").waitFor();
});

test("a case is exported, and goes to the editor with its count", async (t) => {
  const path = join(root, "testdata/square-sample.in");
  const { page } = await play(t, [path, "--from", "square"]);
  await assertVerdict(page, /^Yes/);
  const first = [path, "--from", "square", "--case", "1"];
  assert.equal((await downloaded(page, "DLX text")).text, dovetail("encode", ...first, "--to", "dlx"));
  assert.equal((await downloaded(page, "CNF")).text, dovetail("encode", ...first, "--to", "cnf"));
  assert.match((await downloaded(page, "SVG")).text, /<svg.*<path/s);
  await press(page, "Edit as a tiling");
  await page.getByRole("application", { name: "Board" }).waitFor();
  await assertCount(page, dovetail("count", ...first).trim());
});

test("a dropped file stays in this tab, unless it is a puzzle file", async (t) => {
  const page = await contest(t, tab);
  await drop(page, "dropped.in", stored("square-sample.in"));
  await see(page, "dovetail square dropped.in");
  await assertCases(page, stored("square-sample.out"));
  await drop(page, "house.toml", stored("puzzles/house.toml"));
  await see(page, "dovetail solve house.toml");
});

test("a contest's input that was opened without its format finds its tab", async (t) => {
  const { page } = await play(t, [sample("square-sample.in")]);
  await press(page, "Open as Square Puzzle");
  await assertCases(page, stored("square-sample.out"));
  await press(page, "Tilings");
  await drop(page, "boards", stored("nim-sample.in"));
  await page.getByRole("heading", { name: "boards" }).waitFor();
  await page.getByLabel("Format").selectOption("nim");
  await assertCases(page, stored("nim-sample.out"));
});

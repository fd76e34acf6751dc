import assert from "node:assert/strict";
import { test } from "node:test";
import { dovetail, play } from "./harness.js";
import { button, choose, downloaded, press, see, spot, stroke, written } from "./steps.js";
import { assertCount, board, fileText, openFile, pick, sketch, solve, textField } from "./tilings.js";

async function setNumber(page, label, value) {
  await page.getByLabel(label).fill(String(value));
  await page.keyboard.press("Enter");
}

test("a puzzle is drawn with the mouse, in cells and half-cells", async (t) => {
  const { page } = await play(t);
  await press(page, "New");
  await see(page, "No pieces yet");
  await setNumber(page, "Width of the board", 3);
  await setNumber(page, "Height of the board", 2);
  await press(page, "Clear");
  await stroke(board(page), [0, 0], [2, 0]);
  await choose(page, "Tool for the board", "Half-cell, lower left");
  await stroke(board(page), [0, 1]);
  await press(page, "Draw a piece");
  await see(page, "Areas differ board 3½, pieces 1");
  await stroke(sketch(page), [4, 3], [5, 3]);
  await press(page, "Draw a piece");
  await choose(page, "Tool for the piece", "Half-cell, upper right");
  await stroke(sketch(page), [3, 3]);
  await see(page, "Areas agree board 3½, pieces 3½");
  const pieces = '[[piece]]\nname = "A"\nsize = [3, 1]\n\n[[piece]]\nname = "B"\ncells = """\n◥\n"""\n';
  assert.equal(await fileText(page), `moves = "flip"\n\n[board]\ncells = """\n◣..\n###\n"""\n\n${pieces}`);
  await assertCount(page, "1");
  await choose(page, "Moves of the pieces", "Slide only");
  await assertCount(page, "0");
  await page.getByLabel("Moves of this piece").selectOption("Turn");
  await assertCount(page, "1");
});

test("the keyboard and touch draw too, and each stroke is one step of the history", async (t) => {
  const { page, context } = await play(t, [written("a.toml", "board.size = [3, 3]\n")], { hasTouch: true });
  const picture = async () => (await fileText(page)).match(/"""\n([^"]*)\n"""/)?.[1];
  await board(page).focus();
  await page.keyboard.down("Space");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.up("Space");
  assert.equal(await picture(), "..#\n###\n###");
  await see(page, "Column 2, row 1: No cell");

  const screen = await context.newCDPSession(page);
  const touch = async (type, ...points) => {
    const spots = await Promise.all(points.map((point) => spot(board(page), point)));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: spots.map(([x, y]) => ({ x, y })) });
  };
  await touch("touchStart", [2.5, 0.5]);
  await touch("touchMove", [2.5, 1.5]);
  await touch("touchEnd");
  assert.equal(await picture(), "..#\n##.\n##.");

  await page.keyboard.press("Control+z");
  assert.equal(await picture(), "..#\n###\n###");
  await press(page, "Undo");
  assert.equal(await fileText(page), "board.size = [3, 3]\n");
  await press(page, "Redo");
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await picture(), "..#\n##.\n##.");
});

test("sets, copies and gaps", async (t) => {
  const { page } = await play(t, [written("a.toml", "[board]\nsize = [6, 6]")]);
  await press(page, "Add a set");
  await press(page, "2 trominoes");
  await page.getByLabel("Copies of each").selectOption("Any number");
  await assertCount(page, "80,092"); // OEIS A233320
  await pick(page, "L3");
  await press(page, "Leave out");
  await assertCount(page, "64");
  await page.getByLabel("Copies of each").selectOption("Between");
  await see(page, "Areas differ");
  await page.getByLabel("Cells may stay empty").check();
  await assertCount(page, "49"); // none, or one of 48 placements
  await press(page, "Bring all back");
  await press(page, "Remove the set");
  assert.equal(await fileText(page), "gaps = true\n\n[board]\nsize = [6, 6]\n");
});

test("an edit keeps comments, line endings and unknown keys, and cells keep their meaning", async (t) => {
  const file = (shape, y) =>
    `\uFEFF# First.\nmirrors = 'apart'\n[board] # the board\nwrap = "x"\n${shape}\n\n# Second.\n[[piece]]\ncost = 9007199254740993 # dear\ncells = 'a#'\ncovers = [[0, ${y}]]\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const original = file('cells = """\nab\n+#\n""" # drawn', 1);
  const { page } = await play(t);
  await openFile(page, written("odd.toml", original));
  assert.equal((await downloaded(page, "Save")).text, original);
  await choose(page, "Tool for the board", "Eraser");
  await stroke(board(page), [0, 0], [1, 0]);
  assert.equal((await downloaded(page, "Save")).text, file('cells = """\nab\n..\n""" # drawn', 0));
  await assertCount(page, "1");
});

test("inline tables and polygons can be edited", async (t) => {
  const text =
    "board = { polygon = [[-5, 7], [-2, 7], [-2, 8], [-5, 8]] }\npiece = [{ size = [2, 1], covers = [[-5, 7]] }]\n";
  const { page } = await play(t, [written("inline.toml", text)]);
  await stroke(board(page), [2, 0]);
  await assertCount(page, "1");
  assert.match(await fileText(page), /cells = """\n##\.\n"""\n\n\[\[piece\]\]\nsize = \[2, 1\]\ncovers = \[\[0, 0\]\]/);
});

test("pins from a solution leave the tilings that have them", async (t) => {
  const { page } = await play(t);
  await press(page, "Tangram");
  await solve(page);
  await press(page, "Next solution");
  await see(page, "Solution 2");
  const picture = await downloaded(page, "SVG");
  await page.mouse.click(...(await spot(board(page), [2.1, 0.3])));
  await page.mouse.click(...(await spot(board(page), [2.1, 3.7])));
  await page.mouse.click(...(await spot(board(page), [2.1, 3.7])));
  assert.equal(await board(page).locator(".pins circle").count(), 1);
  assert.equal(await board(page).locator(".name").count(), 7);
  assert.equal((await downloaded(page, "SVG")).text, picture.text);

  const saved = await downloaded(page, "Save");
  const { pin, member } = JSON.parse(dovetail("pieces", saved.name, "--json")).pieces.find((piece) => piece.pin);
  const spell = ({ cells = [], halves = [] }) =>
    String([...cells, ...halves].map((part) => JSON.stringify(part)).sort());
  written("free.toml", 'moves = "flip"\nboard.size = [4, 4]\n[[piece]]\nset = "tangram"');
  const all = dovetail("list", "free.toml", "--json").trim().split("\n").map(JSON.parse);
  const having = all.filter(({ placements }) =>
    placements.some((one) => one.name === member && spell(one) === spell(pin)),
  );
  assert.ok(having.length > 0 && having.length < all.length);
  await assertCount(page, String(having.length));
  await press(page, "Unpin all");
  await assertCount(page, "8");
});

test("a piece is turned, flipped and laid by hand", async (t) => {
  const text =
    'moves = "flip"\n[board]\nsize = [3, 3]\n[[piece]]\nname = "hook"\ncount = [0, 2]\ncells = """\n#.\n#◣\n"""\n';
  const { page } = await play(t, [written("hand.toml", `gaps = true\n${text}`)]);
  await pick(page, "hook");
  await press(page, "Pin on the board");
  await page.keyboard.press("r");
  await page.getByRole("button", { name: "Flip" }).click();
  await stroke(board(page), [0, 0]); // there it would hang over the edge
  assert.doesNotMatch(await fileText(page), /pins/);
  await stroke(board(page), [1, 1]);
  assert.match(await fileText(page), /pins = \[\n {2}\{ at = \[\[0, 1\], \[1, 1\], \[1, 0, "◥"\]\] \},\n\]/);

  await press(page, "Pin on the board");
  await page.keyboard.press("ArrowRight");
  await see(page, "the piece has no room");
  for (const key of ["r", "r", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await assertCount(page, "1");
  assert.ok(await button(page, "Pin on the board").isDisabled());

  await choose(page, "Tool for the board", "Eraser");
  await stroke(board(page), [0, 1]);
  assert.equal(await board(page).locator(".pins circle").count(), 1);
});

test("a refusal is shown beside the field that caused it, and drawing goes on", async (t) => {
  const { page } = await play(t);
  await press(page, "House");
  await pick(page, "wedge");
  await setNumber(page, "Fewest copies", 3);
  await see(page.getByRole("group", { name: "The chosen piece" }), "the least count 3 is above the greatest, 2");
  assert.ok(await button(page, "Solve").isDisabled());
  await page.reload();
  await stroke(board(page), [0, 3]);
  assert.match(await fileText(page), /#◢◣\./);

  await textField(page).fill("[board]\nsize = [2, 2]\nshape = 1\n[[piece]]\nsize = [1, 1]");
  await see(page.getByRole("region", { name: "The file" }), /line 3.*shape/);

  // Half-typed text leaves the last drawing on view, but not to be drawn on.
  await textField(page).fill("[board]\nsize = [2, ");
  await see(page.getByRole("region", { name: "The file" }), /line 2/);
  assert.equal(await page.locator("[inert] .board").count(), 1);
  await textField(page).fill("grid = 'hex'\n[board]\nsize = [2, 2]\n[[piece]]\nsize = [2, 1]\ncount = 2");
  await page.getByRole("img", { name: "The board" }).waitFor();
  await assertCount(page, "2");
});

test("names stay text", async (t) => {
  const name = `<img src=x> "q" \\ $(x)`;
  const { page } = await play(t);
  await openFile(
    page,
    written("-it's <b>.toml", 'grid = "square"\n[board]\nsize = [1, 1]\n[[piece]]\nsize = [1, 1]\ncount = 2'),
  );
  await pick(page, "#1");
  await page.getByLabel("Name of the piece").fill(name);
  await press(page, "Solve");
  await see(page, `It lacks ${name}.`);
  await see(page, String.raw`dovetail solve './-it'\''s <b>.toml' --closest`);
  assert.equal(await page.locator("main b, main img[src=x]").count(), 0);
  const saved = await downloaded(page, "Save");
  assert.equal(JSON.parse(dovetail("pieces", `./${saved.name}`, "--json")).pieces[0].name, name);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { contest } from "./contests.js";
import { dovetail, play } from "./harness.js";
import { assertFits, assertText, button, card, choose, press, sample, see, written } from "./steps.js";

const links = (page) => card(page, "Dancing Links");
const plain = (page) => card(page, "Backtracking");
const slider = (page) => page.getByRole("slider", { name: "Step" });
const traced = (...args) =>
  dovetail("trace", ...args, "--json")
    .trim()
    .split("\n")
    .map(JSON.parse);

test("each step of a small problem is told", async (t) => {
  const { page } = await play(t, [written("small.dlx", "a b c d\na d\na\nb\nb c d\n")]);
  await press(page, "Show the steps");
  await assertText(links(page), /Nothing is chosen yet\.\s+Item c has 1 option\./);
  await assertText(plain(page), /Item a has 2 options\./);
  await press(page, "Step forward");
  await press(page, "Step forward");
  await assertText(links(page), /done.*b c d\s+a\s.*a solution\.\s+Step 3 of 3 · 0 dead ends/s);
  await assertText(plain(page), /a d\s+b\s.*Item c has no option left: a dead end\.\s+Step 3 of 6 · 1 dead end/s);
  await press(page, "Step forward");
  await assertText(plain(page), /It backs up, and tries option 2 of 2 for item a\./);
  await press(page, "Step back");
  await assertText(plain(page), /Step 3 of 6/);
  await see(page, "Dancing Links takes 3 steps, and backtracking 6 steps.");
});

test("a puzzle's steps are the command's, drawn on its board", async (t) => {
  const path = written("steps.in", dovetail("gen", "square", "7", "side=6", "--seed", "4"));
  const { page } = await play(t, [path, "--from", "square"], { viewport: { width: 360, height: 740 } });
  await press(page, "Show the steps");
  await slider(page).fill("20");
  for (const [solver, side] of Object.entries({ dlx: links(page), backtrack: plain(page) })) {
    const lines = traced(path, "--from", "square", "--solver", solver);
    await assertText(side, new RegExp(`Step 20 of ${lines.at(-1).steps} `));
    assert.equal(await side.locator(".mark text, .wanted strong").textContent(), String(lines[19].branches));
    assert.equal(await side.locator(".board .piece").count(), lines[19].depth);
  }
  await assertFits(page);

  await page.getByLabel("Speed").selectOption("1000");
  await press(page, "Play");
  await assertText(plain(page), /done.*a solution/s);
  await page.getByLabel("Speed").selectOption("1");
  await press(page, "Play");
  await assertText(plain(page), /Step \d of/);
  await press(page, "Pause");
  await button(page, "Play").waitFor();

  await choose(page, "How far to search", "To the end");
  const { steps, solutions } = traced(path, "--from", "square", "--all").at(-1);
  await assertText(links(page), new RegExp(`Step 1 of ${steps.toLocaleString("en")} `));
  await slider(page).press("End");
  await assertText(links(page), new RegExp(`· ${solutions} solutions`));
});

test("a long search is cut short, and says so", async (t) => {
  const { page } = await play(t, [sample("soma.dlx")]);
  await press(page, "Show the steps");
  await choose(page, "How far to search", "To the end");
  await assertText(links(page), /Step 1 of over 5,000/);
  await see(page, "try a smaller problem");
});

test("Nim shows the cluster that is branched on", async (t) => {
  const page = await contest(t, "2D-Nim", "1 5 3 3 0 0 2 0 4 0 0 2 2 2 4 2");
  await see(page, "in 3 pairs");
  await press(page, "Show the steps");
  await press(page, "Step forward");
  await assertText(plain(page), /option 1 of 3 for the first board's cluster at \(0, 0\)\..*\(2, 0\) has 2 options/s);
  assert.deepEqual(await plain(page).locator("svg text").allTextContents(), ["2"]);
});

test("a puzzle that needs no search has no steps", async (t) => {
  const page = await contest(t, "Square Puzzle", "1 1 3 4 0 0 1 0 1 1 0 1");
  await press(page, "Show the steps");
  await see(page, "There are no steps, since no search is needed.");
  await press(page, "Start the race");
  await see(page, "there was nothing to race for");
});

test("a solid is drawn layer by layer", async (t) => {
  const { page } = await play(t, [sample("puzzles/soma.toml")]);
  await press(page, "Show the steps");
  await slider(page).press("End");
  await assertText(links(page), /a solution/);
  assert.equal(await links(page).locator(".board").getAttribute("viewBox"), "0 -3 11 3");
  assert.equal(await links(page).locator(".board .piece").count(), 7);
});

test("the small example shows Dancing Links far ahead", async (t) => {
  const { page } = await play(t);
  await press(page, "Try a small example");
  const [, few, many] = (await page.getByText(/^Dancing Links takes/).textContent()).match(/(\d+) steps.*?(\d+) steps/);
  assert.ok(few < 20 && many > 5 * few);
});

test("on hexagons and triangles, the pieces of a solution fill the board", async (t) => {
  const { page } = await play(t);
  for (const example of ["Tetrahexes", "Lozenges"]) {
    await press(page, example);
    await press(page, "Show the steps");
    await slider(page).press("End");
    await assertText(links(page), /a solution/);
    const layers = await links(page)
      .locator(".board")
      .evaluate((svg) => {
        const { width, height } = svg.viewBox.baseVal;
        const over = (parts, point) =>
          [...svg.querySelectorAll(parts)].filter((path) => path.isPointInFill(point)).length;
        const points = Array.from(
          { length: 500 },
          (_, k) => new DOMPoint(((k * Math.SQRT2 + 0.1) % 1) * width, -((k * Math.PI + 0.1) % 1) * height),
        );
        return points.map((point) => `${over(".ground", point)} ${over(".piece", point)}`);
      });
    assert.deepEqual([...new Set(layers)].sort(), ["0 0", "1 1"]);
  }
});

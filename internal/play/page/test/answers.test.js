import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { dovetail, play } from "./harness.js";
import { button, downloaded, eventually, press, sample, see, stroke, written } from "./steps.js";
import { assertCount, board, openFile, pictured, solve } from "./tilings.js";

const dominoes = (width, height) => `[board]\nsize = [${width}, ${height}]\n[[piece]]\nsize = [2, 1]\ncount = "any"\n`;

async function assertDrawn(page, name) {
  const image = page.getByRole("img", { name, exact: true });
  await eventually(async () => assert.ok(await image.evaluate((img) => img.naturalWidth > 0)));
}

/** Says whether a process uses the processor, from what Linux has counted. */
async function isWorking({ pid }) {
  const ticks = () => Number(readFileSync(`/proc/${pid}/stat`, "utf8").split(" ")[13]);
  const before = ticks();
  await new Promise((resume) => setTimeout(resume, 500));
  return ticks() - before > 2;
}

test("every example opens and has its answer", async (t) => {
  const { page } = await play(t);
  for (const example of await page.locator(".gallery button").all()) {
    await example.click();
    await press(page, "Solve");
    await see(page, (await example.textContent()) === "Impossible" ? "No solution" : "Solution 1");
  }
  await button(page, "House").locator(".board").waitFor();
  await press(page, "Pentominoes");
  await assertCount(page, "9,356");
  await page.getByLabel("Up to symmetry").check();
  await assertCount(page, "2,339");
  await see(page, "dovetail count pentominoes-6x10.toml --distinct");
});

test("stepping shows each solution once, and an edit clears them", async (t) => {
  const { page } = await play(t, [written("a.toml", dominoes(4, 3))]);
  await solve(page);
  const seen = [await pictured(page)];
  for (let k = 2; k <= 11; k++) {
    await press(page, "Next solution");
    await see(page, new RegExp(`^Solution ${k}\\b`));
    seen.push(await pictured(page));
  }
  await see(page, "Solution 11 of 11");
  assert.equal(new Set(seen).size, 11);
  assert.ok(await button(page, "Next solution").isDisabled());
  await press(page, "Previous solution");
  assert.equal(await pictured(page), seen[9]);

  await page.getByLabel("Up to symmetry").check();
  await solve(page);
  for (let k = 2; k <= 5; k++) {
    await press(page, "Next solution");
    await see(page, new RegExp(`^Solution ${k}\\b`));
  }
  await see(page, "Solution 5 of 5");
  await assertCount(page, "5");
  await page.getByLabel("Cells may stay empty").check();
  assert.equal(await page.locator(".count, .stage .piece").count(), 0);
});

test("a long count keeps all its digits", async (t) => {
  const path = written("long.toml", dominoes(2, 200));
  const { page } = await play(t, [path]);
  await assertCount(page, BigInt(dovetail("count", path)).toLocaleString("en"));
});

test("with no solution it shows why, and the closest packing", async (t) => {
  const { page } = await play(t, [written("a.toml", dominoes(4, 4))]);
  await stroke(board(page), [0, 0]);
  await press(page, "Solve");
  await see(page, "The board's area is 15, but the pieces' is a multiple of 2.");
  await see(page, "leaves an area of 1 uncovered. None comes closer.");
  await stroke(board(page), [3, 3]);
  await press(page, "Solve");
  await see(page, "Every domino covers one of each colour");
  await assertDrawn(page, "The colouring");
  await assertDrawn(page, "The cells and pieces that conflict");
  await see(page, "leaves an area of 2 uncovered");
  assert.equal((await pictured(page)).match(/z/g).length, 6);

  await openFile(page, sample("short-staffed.json"));
  await press(page, "Solve");
  await see(page, "Mon, Tue and Wed must each be used exactly once.");
  await see(page, "leaves a demand of 1 unmet");
});

test("a long search is stopped by its button, by an edit, and by closing the page", async (t) => {
  const { page, server } = await play(t, [sample("puzzles/partridge-8.toml")]);
  const endings = [
    () => press(page, "Stop").then(() => see(page, "Stopped")),
    () => page.getByRole("radio", { name: "Slide only" }).check(),
    () => page.close(),
  ];
  for (const end of endings) {
    await press(page, "Count");
    await see(page, /\d nodes/);
    assert.ok(await isWorking(server));
    await end();
    await eventually(async () => assert.ok(!(await isWorking(server))));
  }
});

test("a list that is not stepped through rests", async (t) => {
  const { page, server } = await play(t, [written("a.toml", dominoes(12, 12))]);
  await solve(page);
  await press(page, "Next solution");
  await see(page, "Solution 2");
  await eventually(async () => assert.ok(!(await isWorking(server))));
});

test("files that cannot be edited are solved, shown and saved", async (t) => {
  const { page } = await play(t);
  const zipped = written("house.toml.gz", gzipSync(readFileSync(sample("puzzles/house.toml"))));
  const long = written("long.toml", "board.size = [2000000, 1000000]\n[[piece]]\nsize = [1000000, 1000000]\ncount = 2");
  for (const path of [
    sample("puzzles/hexiamonds.toml"),
    sample("puzzles/soma.toml"),
    sample("faults/dominoes.xmpuzzle"),
    zipped,
    long,
  ]) {
    await openFile(page, path);
    await assertDrawn(page, "The board");
    await assertDrawn(page, "The pieces");
    await solve(page);
    await assertDrawn(page, "A solution");
    assert.equal(await page.getByText("whether it comes apart").count(), Number(path.endsWith(".xmpuzzle")));
    assert.deepEqual((await downloaded(page, "Save")).bytes, readFileSync(path));
  }
  await press(page, "Next solution");
  await see(page, "Solution 1 of 1");

  await openFile(page, written("small.dlx", "a b c\na b\nb\nc\n"));
  await solve(page);
  assert.equal(await page.locator(".options").textContent(), "a b\nc");

  await openFile(page, written("idle.dlx", "a | b\na\nb\n"));
  await solve(page);
  await see(page.getByRole("region", { name: "The file" }), "no primary item");

  await openFile(page, written("two.sdm", "1.3434122143432.\n.341412314323214\n"));
  await page.getByRole("spinbutton", { name: "Case" }).fill("2");
  await page.keyboard.press("Enter");
  await solve(page);
  assert.equal(await page.locator(".sudoku").textContent(), "2341412314323214");

  await openFile(page, written("bad.json", "[[1, "));
  await press(page, "Solve");
  await page.getByRole("region", { name: "The file" }).getByRole("alert").waitFor();
});

test("the exports are the command's own", async (t) => {
  const { page } = await play(t);
  const path = sample("puzzles/pentominoes-6x10.toml");
  assert.equal((await downloaded(page, "DLX text")).text, dovetail("encode", path, "--to", "dlx"));
  assert.equal((await downloaded(page, "CNF")).text, dovetail("encode", path, "--to", "cnf"));
  await see(page, "dovetail encode pentominoes-6x10.toml --to cnf");
  await solve(page);
  const first = await downloaded(page, "SVG");
  assert.match(first.text, /^<svg.*<title>X<\/title>/s);
  await press(page, "Next solution");
  await see(page, "Solution 2");
  assert.notEqual((await downloaded(page, "SVG")).text, first.text);
});

test("a file past the limit is refused, and the page goes on", async (t) => {
  const { page } = await play(t);
  await page.locator("input[type=file]").setInputFiles(written("huge.dlx", "a ".repeat(2 ** 23 + 1)));
  await see(page, "huge.dlx: The page takes at most 16 MiB");
  await solve(page);
});

test("the board of a puzzle that is not yet solved bears no verdict", async (t) => {
  const { page } = await play(t);
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    window.blobs = new Map();
    URL.createObjectURL = (blob) => {
      const address = create(blob);
      window.blobs.set(address, blob);
      return address;
    };
  });
  await press(page, "Soma cube");
  const image = page.getByRole("img", { name: "The board", exact: true });
  const svg = await image.evaluate((img) => window.blobs.get(img.src).text());
  assert.deepEqual(svg.match(/[^>]+(?=<\/text>)/g), ["z = 0", "z = 1", "z = 2"]);
  await assertDrawn(page, "The board");
  const { height } = await image.boundingBox();
  await press(page, "Zoom in");
  assert.ok((await image.boundingBox()).height > height);
});

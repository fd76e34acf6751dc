import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { assertCases, contest, generate, inputField } from "./contests.js";
import { play, serve } from "./harness.js";
import { assertFits, drop, eventually, press, sample, see, stored, stroke, written } from "./steps.js";
import { assertCount, board, fileText, solve } from "./tilings.js";

const small = "[board]\nsize = [3, 2]\n[[piece]]\nsize = [1, 1]\ncount = 'any'\n";
const assertFile = (page, text) => eventually(async () => assert.equal(await fileText(page), text));

async function cut(page, cell) {
  await stroke(board(page), cell);
  return fileText(page);
}

test("FILE opens once, and earlier work stays within reach", async (t) => {
  const { page, server, address } = await play(t, [written("first.toml", small)]);
  const edited = await cut(page, [0, 1]);
  await page.reload();
  await assertFile(page, edited);

  server.kill();
  await once(server, "exit");
  await see(page, "The connection to Dovetail is lost");
  const offline = await cut(page, [1, 1]);
  assert.notEqual(offline, edited);

  const again = await serve(t, ["--port", new URL(address).port, written("second.toml", small)]);
  await page.goto(again.address);
  await assertFile(page, small);
  await page.getByRole("button", { name: "first.toml yours" }).click();
  await assertFile(page, offline);
  await assertCount(page, "1");

  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "Forget second.toml");
  await page.getByText("second.toml").waitFor({ state: "detached" });
});

test("two windows keep their own work", async (t) => {
  const { page, context, address } = await play(t, [written("a.toml", small)]);
  const shared = await cut(page, [0, 1]);
  const other = await context.newPage();
  await other.goto(address);
  await assertFile(other, shared);
  const second = await cut(other, [1, 1]);
  const first = await cut(page, [2, 1]);
  await Promise.all([page.reload(), other.reload()]);
  await assertFile(page, first);
  await assertFile(other, second);
  await other.close();
  await page.getByRole("button", { name: "a.toml yours" }).click();
  await assertFile(page, second);
});

test("damaged storage is ignored", async (t) => {
  const { page } = await play(t, [written("a.toml", small)]);
  for (const junk of [
    null,
    7,
    { work: { puzzle: { id: "a", name: 5 }, nim: 1, square: [] }, tab: {} },
    { work: "text", past: [null], future: 5 },
  ]) {
    await page.evaluate(async (junk) => {
      for (const [name, store] of [
        ["dovetail-windows", "windows"],
        ["dovetail-shelf", "puzzles"],
      ]) {
        const database = await new Promise((opened) => {
          indexedDB.open(name).onsuccess = (event) => opened(event.target.result);
        });
        const change = database.transaction(store, "readwrite");
        change.objectStore(store).put(junk, sessionStorage.getItem("window"));
        await new Promise((done) => change.addEventListener("complete", done));
      }
    }, junk);
    await page.reload();
    await solve(page);
  }
});

test("full storage is reported, and the page goes on", async (t) => {
  const { page } = await play(t, [written("a.toml", small)]);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await cut(page, [0, 0]);
  await see(page, "The browser cannot store your work");
  await assertCount(page, "1");
});

test("a board of 100 × 100 is drawn on, solved and stepped through with few elements", async (t) => {
  const { page } = await play(t, [
    written("large.toml", "board.size = [100, 100]\n[[piece]]\nsize = [2, 1]\ncount = 'any'"),
  ]);
  await stroke(board(page), [0, 99], [99, 99]);
  await see(page, "Areas agree board 9,900");
  await press(page, "Undo");
  await solve(page);
  await press(page, "Next solution");
  await see(page, "Solution 2");
  const outlines = await board(page)
    .locator(".piece")
    .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")).join());
  assert.equal(outlines.match(/z/g).length, 5000);
  assert.ok((await board(page).locator("*").count()) < 50);
});

test("it fits a narrow window, and follows the theme", async (t) => {
  const { page } = await play(t, [], { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]);
  assert.ok((await background()) < 50);
  for (const [example, piece] of [["House", "Piece wedge 0–2"], ["Soma cube"], ["Impossible"]]) {
    await press(page, example);
    await press(page, piece ?? "Count");
    await press(page, "Solve");
    await see(page, /Solution 1|What conflicts/);
    await assertFits(page);
  }
  const paper = page.getByRole("img", { name: "The colouring" });
  const opacity = () =>
    paper.evaluate(async (img) => {
      await img.decode();
      const canvas = new OffscreenCanvas(2, 2).getContext("2d");
      canvas.drawImage(img, 0, 0);
      return canvas.getImageData(1, 1, 1, 1).data[3];
    });
  assert.equal(await opacity(), 0);
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok((await background()) > 200);
  await eventually(async () => assert.equal(await opacity(), 255));
});

test("the history survives a reload, so input that was replaced can be had back", async (t) => {
  const typed = "1 1 1 4 0 0 1 0 1 1 0 1";
  const page = await contest(t, "Square Puzzle", typed);
  await generate(page, "square");
  await see(page, "8 pieces");
  const made = await inputField(page).inputValue();
  for (const [step, text] of [
    ["Undo", typed],
    ["Redo", made],
  ]) {
    await page.reload();
    await press(page, step);
    assert.equal(await inputField(page).inputValue(), text);
  }
});

test("a puzzle is kept once, however often it is opened", async (t) => {
  const { page } = await play(t, [written("a.toml", small)]);
  const yours = page.getByRole("button", { name: "a.toml yours" });
  for (const cell of [
    [0, 1],
    [1, 1],
  ]) {
    const edited = await cut(page, cell);
    await press(page, "House");
    await yours.click();
    await assertFile(page, edited);
  }
  await press(page, "House");
  await yours.first().waitFor();
  assert.equal(await yours.count(), 1);
});

test("what is on view stays when the connection is lost", async (t) => {
  const { page, server } = await play(t, [sample("square-sample.in"), "--from", "square"]);
  await assertCases(page, stored("square-sample.out"));
  await page.getByRole("img", { name: "The tiling" }).waitFor();
  server.kill();
  await see(page, "The connection to Dovetail is lost");
  await assertCases(page, stored("square-sample.out"));
  assert.ok(await page.getByRole("img", { name: "The tiling" }).isVisible());
});

test("the cells of a huge picture are never sent to the page", async (t) => {
  const { page } = await play(t);
  let longest = 0;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => (longest = Math.max(longest, payload.length))),
  );
  await page.reload();
  await page.getByRole("main").waitFor();
  const rows = `${"#".repeat(400)}\n`.repeat(400);
  await drop(page, "huge.toml", `board.cells = """\n${rows}"""\n[[piece]]\nsize = [1, 1]\ncount = "any"\n`);
  await see(page, "Areas agree board 160,000");
  assert.ok(longest > 0 && longest < 160_000);
});

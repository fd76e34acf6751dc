import assert from "node:assert/strict";
import { test } from "node:test";
import { assertVerdict, contest, generate, inputField } from "./contests.js";
import { dovetail, play } from "./harness.js";
import { assertFits, assertText, button, card, choose, downloaded, eventually, press, see, written } from "./steps.js";
import { board } from "./tilings.js";

const titles = ["Dancing Links", "gophersat", "Backtracking", "auto"];
const row = (page, lane) => page.locator(".chart tbody tr").nth(lane);
const outcome = (page) => card(page, "The race").getByRole("status");
const nodes = async (page, lane) => Number((await row(page, lane).locator("td").last().innerText()).replace(/\D/g, ""));
const states = (page) => page.locator(".chart tbody tr").evaluateAll((rows) => rows.map((tr) => tr.dataset.state));
const assertStates = (page, expected) => eventually(async () => assert.deepEqual(await states(page), expected));

/** Opens a problem of a family, and gets ready to count it. */
async function counting(t, start, ...family) {
  const path = written("raced.dlx", dovetail("gen", ...family));
  const { page } = await play(t, [path]);
  await choose(page, "Goal of the race", "Count all");
  await choose(page, "Start of the race", start);
  return { page, path };
}

test("four solvers agree on a count, and the plain ones take the command's nodes", async (t) => {
  const { page, path } = await counting(t, "One after another", "queens", "7");
  await press(page, "Start the race");
  await assertText(outcome(page), /^All four agree, and .* was the fastest/);
  for (const [lane, title] of titles.entries()) {
    await assertText(row(page, lane), new RegExp(`^${title} 40 solutions`));
  }
  for (const [solver, lane] of Object.entries({ dlx: 0, backtrack: 2 })) {
    assert.match(
      dovetail("trace", path, "--all", "--solver", solver),
      new RegExp(`steps: ${await nodes(page, lane)};`),
    );
  }
  assert.equal(await page.locator(".fastest").count(), 1);
});

test("nodes rise as the solvers run, and Stop keeps them", async (t) => {
  const { page } = await counting(t, "At once", "queens", "30");
  await page.getByLabel("Time limit").selectOption("1000");
  await press(page, "Start the race");
  const seen = [];
  for (const lane of titles.keys()) {
    await eventually(async () => assert.ok((await nodes(page, lane)) > 0));
    seen.push(await nodes(page, lane));
    await eventually(async () => assert.ok((await nodes(page, lane)) > seen[lane]));
  }
  await press(page, "Stop the race");
  await assertStates(page, Array(4).fill("stopped"));
  await assertText(outcome(page), /^No solver finished/);
  for (const lane of titles.keys()) {
    assert.ok((await nodes(page, lane)) > seen[lane]);
    await assertText(row(page, lane), /over .*s\s+over [\d,]+/);
  }
});

test("one after another, each waits its turn, and has the time limit", async (t) => {
  const { page } = await counting(t, "One after another", "queens", "30");
  await page.getByLabel("Time limit").selectOption("1000");
  await press(page, "Start the race");
  await assertStates(page, ["running", "waiting", "waiting", "waiting"]);
  await press(page, "Stop the race");
  await assertStates(page, ["stopped", "not run", "not run", "not run"]);
  await page.getByLabel("Time limit").selectOption("1");
  await press(page, "Start the race");
  await assertStates(page, Array(4).fill("timed out"));
});

test("it says when the solvers shared cores, and by default they do not", async (t) => {
  const page = await contest(t, "2D-Nim");
  const warning = page.getByText("The four solvers shared 2 cores");
  const start = page.getByRole("radiogroup", { name: "Start of the race" });
  for (const [cores, usual, warnings] of [
    [2, "One after another", 1],
    [4, "At once", 0],
  ]) {
    await page.route("**/start", async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), cores } }),
    );
    await page.reload();
    await press(page, "2D-Nim");
    assert.ok(await start.getByRole("radio", { name: usual }).isChecked());
    await choose(page, "Start of the race", "At once");
    await press(page, "Start the race");
    await assertText(outcome(page), /^All four agree/);
    assert.equal(await warning.count(), warnings);
  }
});

test("a wrong answer raises an alarm, and no one wins", async (t) => {
  const { page } = await play(t, [written("eight.dlx", dovetail("gen", "queens", "8"))]);
  await page.routeWebSocket(/serve$/, (socket) => {
    let counts = 0;
    const spoil = (right) => (++counts === 2 ? '"count":"93"' : right);
    socket.connectToServer().onMessage((message) => socket.send(String(message).replaceAll('"count":"92"', spoil)));
  });
  await page.reload();
  await choose(page, "Goal of the race", "Count all");
  await choose(page, "Start of the race", "One after another");
  await press(page, "Start the race");
  await assertStates(page, Array(4).fill("answered"));
  await assertText(card(page, "The race").getByRole("alert"), /disagree.*Dancing Links: 92 solutions\s+gophersat: 93/s);
  assert.equal(await page.locator(".fastest").count(), 0);
  assert.equal(await outcome(page).innerText(), "");
});

test("only auto takes long sides, and the others say why", async (t) => {
  const page = await contest(t, "Square Puzzle", undefined, { viewport: { width: 360, height: 740 } });
  await generate(page, "cuts");
  await see(page, "a side of 1,000,000");
  await press(page, "Start the race");
  await assertStates(page, ["refused", "refused", "refused", "answered"]);
  await assertText(row(page, 0), /Refused.*too large/s);
  await assertText(outcome(page), /^Only auto finished/);
  await assertFits(page);
});

test("Nim is raced on all its pairs, the line for bench works, and an edit clears the race", async (t) => {
  const page = await contest(t, "2D-Nim", dovetail("gen", "nim-equal", "3"));
  await assertVerdict(page, /in 6 pairs/);
  await choose(page, "Goal of the race", "Count all");
  await press(page, "Start the race");
  await assertText(outcome(page), /^All four agree/);
  await assertText(row(page, 0), /36 solutions/);
  await downloaded(page, "Save");
  const [, ...args] = (await card(page, "The race").locator("code").textContent()).split(" ");
  const runs = dovetail(...args, "--json")
    .trim()
    .split("\n")
    .map(JSON.parse)
    .filter((run) => run.count);
  assert.deepEqual(
    runs.map((run) => run.count),
    Array(20).fill("36"),
  );
  await inputField(page).fill("1 1 1 0");
  await page.locator(".chart").waitFor({ state: "detached" });
});

test("it says when another search began during the race", async (t) => {
  const { page } = await counting(t, "One after another", "queens", "30");
  const note = page.getByText("Another search of this page");
  await page.getByLabel("Time limit").selectOption("1000");
  await press(page, "Start the race");
  await eventually(async () => assert.ok((await nodes(page, 0)) > 0));
  assert.equal(await note.count(), 0);
  await press(page, "Count");
  await note.waitFor();
});

test("on a laptop the race starts from the first screen, and comes into view", async (t) => {
  const { page } = await play(t, [], { viewport: { width: 1366, height: 640 } });
  const inView = (locator) =>
    locator.evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  await see(page, "Areas agree");
  await board(page).waitFor();
  assert.ok(await inView(button(page, "Race")));
  await press(page, "Race");
  assert.ok(await inView(page.locator(".chart")));
});

// Steps that the tests of the tab Tilings share.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { press, scratch, see } from "./harness.js";

export const board = (page) => page.getByRole("application", { name: "Board" });
export const sketch = (page) => page.getByRole("application", { name: "Shape of the piece" });
export const textField = (page) => page.getByLabel("Text of the file");
export const fileText = (page) => textField(page).inputValue();
export const pick = (page, piece) => page.getByRole("button", { name: `Piece ${piece}` }).click();
export const choose = (page, group, name) =>
  page.getByRole("radiogroup", { name: group }).getByRole("radio", { name, exact: true }).check();

/** Writes a file in the scratch folder, and returns its path. */
export function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

export async function openFile(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles(path);
  await page.getByRole("heading", { name: path.split("/").at(-1) }).waitFor();
}

/** Returns the place on the screen of a point of a grid, which is counted in cells from the lower left. */
export async function spot(surface, [x, y]) {
  await surface.scrollIntoViewIfNeeded();
  return surface.locator("svg").evaluate(
    (svg, [x, y]) => {
      const point = new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM());
      return [point.x, point.y];
    },
    [x, y],
  );
}

/** Drags the mouse through the middles of some cells. */
export async function stroke(surface, ...cells) {
  const { mouse } = surface.page();
  for (const [k, [x, y]] of cells.entries()) {
    await mouse.move(...(await spot(surface, [x + 0.5, y + 0.5])));
    if (k === 0) {
      await mouse.down();
    }
  }
  await mouse.up();
}

export async function assertCount(page, expected) {
  await press(page, "Count");
  assert.equal(await page.locator(".count strong").textContent(), expected);
}

export async function solve(page, button = "Solve") {
  await press(page, button);
  await see(page, "Solution 1");
}

/** Returns a text that is the same for equal pictures of the board. */
export const pictured = (page) =>
  board(page)
    .locator(".piece")
    .evaluateAll((paths) =>
      paths.map((path) => `${path.classList} ${path.getAttribute("d").split("M").sort()}`).join(),
    );

/** Waits until a check passes, and otherwise fails as it does. */
export async function eventually(check) {
  for (let tries = 200; ; tries--) {
    try {
      return await check();
    } catch (failure) {
      if (tries === 0) {
        throw failure;
      }
      await new Promise((resume) => setTimeout(resume, 100));
    }
  }
}

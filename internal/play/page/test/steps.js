// Steps that the tests of all tabs share.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratch } from "./harness.js";

export const sample = (name) => join(root, "testdata", name);
export const stored = (name) => readFileSync(sample(name), "utf8");

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const press = (within, name) => button(within, name).click();
export const see = (within, text) => within.getByText(text).first().waitFor();

/** Presses a button, and returns the file that it downloads, which is then in the scratch folder too. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return { name: download.suggestedFilename(), bytes: readFileSync(path), text: readFileSync(path, "utf8") };
}

export const choose = (page, group, name) =>
  page.getByRole("radiogroup", { name: group }).getByRole("radio", { name, exact: true }).check();

/** Writes a file in the scratch folder, and returns its path. */
export function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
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

/** Waits until a check passes, and otherwise fails as it does. */
export async function eventually(check) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > deadline) {
        throw failure;
      }
      await new Promise((resume) => setTimeout(resume, 100));
    }
  }
}

export const card = (page, name) => page.getByRole("region", { name, exact: true });

export async function chooseFile(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles(path);
}

export const assertText = (locator, expected) =>
  eventually(async () => assert.match(await locator.innerText(), expected));

export async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** Drops a file on the page. */
export const drop = (page, name, text) =>
  page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, text],
  );

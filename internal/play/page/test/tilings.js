import assert from "node:assert/strict";
import { chooseFile, press, see } from "./steps.js";

export const board = (page) => page.getByRole("application", { name: "Board" });
export const sketch = (page) => page.getByRole("application", { name: "Shape of the piece" });
export const textField = (page) => page.getByLabel("Text of the file");
export const fileText = (page) => textField(page).inputValue();
export const pick = (page, piece) => page.getByRole("button", { name: `Piece ${piece}` }).click();
export async function openFile(page, path) {
  await chooseFile(page, path);
  await page.getByRole("heading", { name: path.split("/").at(-1) }).waitFor();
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

// Steps that the tests of the contests, the race and the playback share.

import assert from "node:assert/strict";
import { play } from "./harness.js";
import { assertText, card, eventually, press } from "./steps.js";

export const inputField = (page) => page.getByLabel("The contest's input");

/** Opens the page at a tab, and types in some input, if that is given. */
export async function contest(t, tab, text, options) {
  const { page } = await play(t, [], options);
  await press(page, tab);
  if (text !== undefined) {
    await inputField(page).fill(text);
  }
  return page;
}

/** Takes the values of the generator's fields by their labels. */
export async function generate(page, family, fields = {}) {
  await page.getByLabel("Kind of case").selectOption(family);
  for (const [label, value] of Object.entries(fields)) {
    const field = card(page, "Generator").getByLabel(label, { exact: true });
    await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
  }
  await press(page, "Generate");
}

export const assertVerdict = (page, expected) => assertText(page.locator(".verdict"), expected);

/** Waits until the first page of buttons of the cases have these verdicts, which are as a contest's command prints them. */
export const assertCases = (page, printed) =>
  eventually(async () =>
    assert.deepEqual(
      await page.locator(".cases button span").allTextContents(),
      printed.toLowerCase().match(/\S+/g).slice(0, 10),
    ),
  );

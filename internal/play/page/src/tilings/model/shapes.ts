// Finds the shapes of the file's tables. The command reads each table alone, so that the editor can go on
// drawing while the file as a whole is refused, and what was once read is known at once after an undo.

import { computed, type Signal, signal } from "@preact/signals";
import { connected } from "../../server/connection";
import { finished } from "../../server/job";
import { about } from "../../server/problem";
import { Exit, type Inventory } from "../../server/protocol";
import { type Drawing, drawingOf, drawn, maxSide, none } from "./drawing";
import { inventory, maxPieces } from "./inventory";
import { isToml, puzzle } from "./puzzle";
import { spellTable, type Table, type Tables, tablesOf } from "./toml";

/** A table's one shape, or those of its set. It is empty if the command refuses them. */
export type Members = { member?: string; drawing?: Drawing }[];

export const shapeKeys = ["size", "polygon", "cells", "layers", "hexagon", "triangle"];
const setKeys = ["set", "order", "only", "except", "one_sided"];
const maxEditedLength = 200_000;
const maxKnown = 1000;

const known = new Map<string, Signal<Members | undefined>>();
let queue: Promise<unknown> = Promise.resolve();

/** The present file's tables, if it is a puzzle file on the square grid. */
const parsed = computed(() => {
  const file = puzzle.now.value;
  const text = isToml(file) && typeof file.contents === "string" ? file.contents : "";
  const found = text.length <= maxEditedLength ? tablesOf(text) : undefined;
  return found && (found.top.grid ?? "square") === "square" && found.pieces.length <= maxPieces ? found : undefined;
});

function linesOf(table: Table): string {
  return spellTable(Object.fromEntries([...shapeKeys, ...setKeys].map((key) => [key, table[key]]))).join("\n");
}

function learn(lines: string, members: Members | undefined): Signal<Members | undefined> {
  const entry = known.get(lines) ?? signal();
  known.delete(lines); // so that the first entry is the one that was used longest ago
  known.set(lines, entry);
  if (known.size > maxKnown) {
    known.delete(known.keys().next().value ?? "");
  }
  if (members) {
    entry.value = members;
  }
  return entry;
}

/** Notes the shape that the editor has just written, which the command then need not be asked for. */
export function remember(table: Table, drawing: Drawing): void {
  learn(linesOf(table), [{ drawing }]);
}

/** Returns undefined until the command has answered. */
export function membersOf(table: Table): Members | undefined {
  const lines = linesOf(table);
  const online = connected.value;
  if (!known.has(lines) && !online) {
    return undefined;
  }
  if (!known.has(lines)) {
    queue = queue.then(() => ask(table, lines));
  }
  return learn(lines, undefined).value;
}

async function ask(table: Table, lines: string): Promise<void> {
  const contents = table.set
    ? `board.size = [1, 1]\n[[piece]]\n${lines}`
    : `piece = [{ size = [1, 1] }]\n[board]\n${lines}`;
  const job = await finished<Inventory>(
    about({ name: "shape.toml", contents, flags: [] }, "pieces", "--json", "--limit", String(maxPieces)),
  );
  const answer = job.answer.peek();
  if (answer && table.set) {
    learn(
      lines,
      answer.pieces.map((piece) => ({ member: piece.member, drawing: drawingOf(piece) })),
    );
  } else if (answer) {
    learn(lines, [{ drawing: answer.solid ? undefined : drawingOf(answer.board) }]);
  } else if (job.ending.peek()?.exit === Exit.refused) {
    learn(lines, blankCanvas(table.cells));
  } else {
    known.delete(lines); // to be asked again once there is a connection
  }
}

/** The command refuses a picture of only dots, but one can go on drawing in it. */
function blankCanvas(picture: unknown): Members {
  const rows = typeof picture === "string" && /^(\.+\r?\n)+$/.test(picture) ? picture.trim().split(/\s+/) : [];
  const width = rows[0]?.length ?? 0;
  return width > 0 && Math.max(width, rows.length) <= maxSide
    ? [{ drawing: drawn(width, rows.length, () => none) }]
    : [];
}

let drawable: { id: string; tables: Tables } | undefined;

/** The tables that the editor shows. While the text is half typed, those are the last that it could draw. */
export const tables = computed(() => {
  const { id } = puzzle.now.value;
  const members = parsed.value ? membersOf(parsed.value.board) : [];
  if (parsed.value && members?.[0]?.drawing) {
    drawable = { id, tables: parsed.value };
  } else if (drawable?.id !== id || (members && inventory.value)) {
    drawable = undefined;
  }
  return drawable?.tables ?? parsed.value;
});

/** Whether those are not the present file's, and so must not be edited. */
export const outdated = computed(() => tables.value !== parsed.value);

const boardMembers = computed(() => tables.value && membersOf(tables.value.board));

/** The board, if the editor can show it. */
export const board = computed(() => boardMembers.value?.[0]?.drawing);
export const boardPending = computed(() => tables.value !== undefined && boardMembers.value === undefined);

/** A Tile is a piece in the tray. A table whose shapes are not known has one with no drawing. */
export interface Tile {
  table: number;
  member?: string;
  name: string;
  drawing?: Drawing;
  colour: number;
}

export const tiles = computed((): Tile[] => {
  const all = (tables.value?.pieces ?? []).flatMap((piece, table) => {
    const members = membersOf(piece);
    const prefix = typeof piece.name === "string" ? piece.name : "";
    return (members?.length ? members : [{}]).map(({ member, drawing }) => {
      const name = `${prefix} ${member ?? ""}`.trim() || `#${table + 1}`;
      return { table, member, name, drawing };
    });
  });
  return all.slice(0, maxPieces).map((tile, colour) => ({ ...tile, colour }));
});

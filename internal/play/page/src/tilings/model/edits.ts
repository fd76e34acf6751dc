// Each function here is one step of the history.
import { computed, signal } from "@preact/signals";
import type { Point, Region } from "../../server/protocol";
import { type Drawing, glyphAt, isBlank, isFull, none, pictureOf, trimmed } from "./drawing";
import { isCell, type Laid, liesOn, type Pin, pinAt, pinsOf, regionOfPin } from "./pins";
import { amend, puzzle } from "./puzzle";
import { remember, shapeKeys, type Tile, tables } from "./shapes";
import { type Place, type Table, withKeys, withoutPiece, withPiece } from "./toml";

const lastEdit = signal<{ place: Place | "text"; text: string } | undefined>(undefined);

/** Where the edit was made that gave the present text. If the command refuses that, its message goes there. */
export const editedPlace = computed(() =>
  lastEdit.value?.text === puzzle.now.value.contents ? lastEdit.value.place : undefined,
);

export function edit(place: Place | "text", change: (text: string) => string, field?: string): void {
  const { contents } = puzzle.now.peek();
  const text = typeof contents === "string" ? change(contents) : undefined;
  if (text !== undefined && text !== contents) {
    lastEdit.value = { place, text };
    amend({ contents: text }, field);
  }
}

export function setKeys(place: Place, changes: Table, field?: string): void {
  edit(place, (text) => withKeys(text, place, changes), field && `${place} ${field}`);
}

const pieceTable = (index: number): Table => tables.peek()?.pieces[index] ?? {};
const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** Returns the keys that give a table this shape in place of any other. */
function keysFor(drawing: Drawing): Table {
  const shape = isFull(drawing) ? { size: [drawing.width, drawing.height] } : { cells: pictureOf(drawing) };
  remember(shape, drawing);
  return { ...Object.fromEntries(shapeKeys.map((key) => [key, undefined])), ...shape };
}

/**
 * In a picture, y = 0 is the lowest row that has a cell. So drawing can renumber the cells, and all that
 * names one must follow. A pin that is no longer on the board is dropped.
 */
export function drawBoard(before: Drawing, drawing: Drawing): void {
  const lowest = isBlank(drawing) ? 0 : Math.floor(drawing.glyphs.findIndex((glyph) => glyph !== none) / drawing.width);
  const after: Drawing = { ...drawing, origin: [0, -lowest] };
  const follow = <C extends [number, number, ...unknown[]]>([x, y, ...rest]: C): C =>
    [x - before.origin[0], y - before.origin[1] - lowest, ...rest] as C;
  const followAll = (cells: unknown): Point[] | undefined =>
    Array.isArray(cells) && cells.every(isCell) ? cells.map(follow) : undefined;
  const remains = ([x, y]: Point): boolean => glyphAt(after, [x, y + lowest]) !== none;
  const changesTo = (piece: Table): Table => {
    const covers = followAll(piece.covers);
    const avoids = followAll(piece.avoids)?.filter(remains);
    const pins = pinsOf(piece)?.map((pin) => ({ ...pin, at: pin.at.map(follow) }));
    return {
      ...(covers && { covers }),
      ...(avoids && { avoids }),
      ...(pins && { pins: unlessEmpty(pins.filter((pin) => liesOn(regionOfPin(pin), after))) }),
    };
  };
  edit("board", (text) =>
    (tables.peek()?.pieces ?? []).reduce(
      (edited, piece, index) =>
        piece.covers || piece.avoids || piece.pins ? withKeys(edited, index, changesTo(piece)) : edited,
      withKeys(text, "board", keysFor(after)),
    ),
  );
}

export function drawPiece(index: number, drawing: Drawing): void {
  setKeys(index, { ...keysFor(trimmed(drawing)), pins: undefined });
}

/** Returns the new table's index. */
export function addTable(table: Table): number {
  const index = tables.peek()?.pieces.length ?? 0;
  edit(index, (text) => withPiece(text, table));
  return index;
}

export function addPiece(drawing: Drawing): number {
  const taken = tables.peek()?.pieces.map((piece) => piece.name) ?? [];
  const name = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !taken.includes(letter));
  return addTable({ name, ...keysFor(drawing) });
}

export const removeTable = (index: number): void => edit("top", (text) => withoutPiece(text, index));

/** Leaves one piece out of a set. */
export function removeMember({ table, member }: Tile): void {
  const { except = [] } = pieceTable(table);
  const pins = pinsOf(pieceTable(table))?.filter((pin) => pin.member !== member);
  setKeys(table, { except: [except, member].flat(), ...(pins && { pins: unlessEmpty(pins) }) });
}

function changePins(table: number, change: (pins: Pin[]) => Pin[]): void {
  const pins = pinsOf(pieceTable(table));
  if (pins) {
    edit("board", (text) => withKeys(text, table, { pins: unlessEmpty(change(pins)) }));
  }
}

export const addPin = (tile: Tile, region: Region): void =>
  changePins(tile.table, (pins) => [...pins, pinAt(region, tile.member)]);

export function removePin({ tile, pin }: Laid): void {
  if (tile) {
    changePins(tile.table, (pins) => pins.filter((_, index) => index !== pin));
  }
}

export function removePins(): void {
  const pieces = tables.peek()?.pieces ?? [];
  edit("board", (text) =>
    pieces.reduce((edited, piece, index) => (piece.pins ? withKeys(edited, index, { pins: undefined }) : edited), text),
  );
}

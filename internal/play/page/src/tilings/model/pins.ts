// Pins, as the file has them and as the board shows them.
import { computed } from "@preact/signals";
import type { Corner, Placement, Point, Region } from "../../server/protocol";
import { cornerOf, type Drawing, glyphAt, halfGlyphs, none } from "./drawing";
import { type Tile, tables, tiles } from "./shapes";
import type { Table } from "./toml";

export interface Pin {
  member?: string;
  at: [x: number, y: number, half?: string][];
}

/** A piece on the board. Its number is that of its tile's colour. */
export interface Laid extends Placement {
  tile?: Tile;
  /** Its index among its table's pins, if it is pinned. */
  pin?: number;
}

export const isCell = (cell: unknown): cell is Point =>
  Array.isArray(cell) && Number.isInteger(cell[0]) && Number.isInteger(cell[1]);

/** Returns undefined if a table's pins are too malformed to be shown or changed. */
export function pinsOf({ pins = [] }: Table): Pin[] | undefined {
  const valid =
    Array.isArray(pins) && pins.every((pin) => Array.isArray(pin?.at) && pin.at.length > 0 && pin.at.every(isCell));
  return valid ? pins : undefined;
}

export function regionOfPin({ at }: Pin): Region {
  const parts = at.map(([x, y, half]) => ({ cell: [x, y] as Point, corner: cornerOf(half) }));
  return {
    cells: parts.flatMap(({ cell, corner }) => (corner ? [] : [cell])),
    halves: parts.flatMap(({ cell, corner }) => (corner ? [{ cell, corner }] : [])),
  };
}

export function pinAt({ cells = [], halves = [] }: Region, member?: string): Pin {
  return { member, at: [...cells, ...halves.map(({ cell, corner }): Pin["at"][0] => [...cell, halfGlyphs[corner]])] };
}

export const findTile = (table: number, member?: string): Tile | undefined =>
  tiles.value.find((tile) => tile.table === table && tile.member === member);

export const pinned = computed((): Laid[] =>
  (tables.value?.pieces ?? []).flatMap((piece, table) =>
    (pinsOf(piece) ?? []).flatMap((pin, index) => {
      const tile = findTile(table, pin.member || undefined);
      return tile ? [{ ...regionOfPin(pin), piece: tile.colour, name: tile.name, tile, pin: index }] : [];
    }),
  ),
);

// The diagonals cut a cell into quarters, which as bits are south 1, east 2, north 4 and west 8.
const halfQuarters: Record<Corner, number> = { "lower-left": 9, "lower-right": 3, "upper-right": 6, "upper-left": 12 };
const quartersOf = (half?: Corner): number => (half ? halfQuarters[half] : 15);

function partsOf({ cells = [], halves = [] }: Region): [Point, number][] {
  return [
    ...cells.map((cell): [Point, number] => [cell, quartersOf()]),
    ...halves.map(({ cell, corner }): [Point, number] => [cell, quartersOf(corner)]),
  ];
}

export function liesOn(region: Region, board: Drawing): boolean {
  return partsOf(region).every(([[x, y], quarters]) => {
    const glyph = glyphAt(board, [x - board.origin[0], y - board.origin[1]]);
    return glyph !== none && (quarters & ~quartersOf(cornerOf(glyph))) === 0;
  });
}

export function overlap(a: Region, b: Region): boolean {
  const taken = new Map(partsOf(a).map(([cell, quarters]) => [String(cell), quarters]));
  return partsOf(b).some(([cell, quarters]) => (taken.get(String(cell)) ?? 0) & quarters);
}

/** Returns the first region that holds a point, which may lie anywhere in a cell. */
export function regionAt<R extends Region>(regions: R[], [x, y]: Point): R | undefined {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const aboveRising = y - row > x - column;
  const aboveFalling = y - row > 1 - (x - column);
  const quarter = aboveRising ? (aboveFalling ? 4 : 8) : aboveFalling ? 2 : 1;
  const isHere = (cell: Point): boolean => cell[0] === column && cell[1] === row;
  return regions.find(
    ({ cells, halves }) =>
      cells?.some(isHere) || halves?.some(({ cell, corner }) => isHere(cell) && quartersOf(corner) & quarter),
  );
}

/** Returns a text that is the same for equal regions. */
export const spellRegion = (region: Region): string => partsOf(region).map(String).sort().join(" ");

// A Drawing is a flat shape on the square grid as the editor holds it: the characters of its picture.
import type { Corner, Point, Region, Shape } from "../../server/protocol";

export interface Drawing {
  width: number;
  height: number;
  /** Row by row, from the bottom. */
  glyphs: string[];
  /** The file's coordinates of the lower left place. */
  origin: Point;
}

export const maxSide = 200;
export const none = ".";
export const halfGlyphs: Record<Corner, string> = {
  "lower-left": "◣",
  "lower-right": "◢",
  "upper-right": "◥",
  "upper-left": "◤",
};
const corners = new Map(Object.entries(halfGlyphs).map(([corner, glyph]) => [glyph, corner as Corner]));

export const cornerOf = (glyph: unknown): Corner | undefined => corners.get(String(glyph));

export function drawn(width: number, height: number, glyphAt: (cell: Point) => string): Drawing {
  const glyphs = Array.from({ length: width * height }, (_, k) => glyphAt([k % width, Math.floor(k / width)]));
  return { width, height, glyphs, origin: [0, 0] };
}

export function glyphAt({ width, height, glyphs }: Drawing, [x, y]: Point): string {
  return x >= 0 && x < width && y >= 0 && y < height ? (glyphs[y * width + x] ?? none) : none;
}

/** Returns undefined for a shape that is too large to edit. */
export function drawingOf({ frame: [low, high], cells, halves = [], marks = [] }: Shape): Drawing | undefined {
  const width = high[0] - low[0] + 1;
  const height = high[1] - low[1] + 1;
  if (!cells || width > maxSide || height > maxSide) {
    return undefined;
  }
  const glyphs = Array<string>(width * height).fill(none);
  const put = ([x, y]: Point, glyph: string): void => {
    glyphs[(y - low[1]) * width + x - low[0]] = glyph;
  };
  for (const cell of cells) {
    put(cell, "#");
  }
  for (const { cell, corner } of halves) {
    put(cell, halfGlyphs[corner]);
  }
  for (const { cell, color } of marks) {
    put(cell, color ? String.fromCharCode("a".charCodeAt(0) + color - 1) : "+");
  }
  return { width, height, glyphs, origin: low };
}

/** Returns the region of the glyphs that are wanted, with the drawing's lower left place at `origin`. */
export function regionOf(
  drawing: Drawing,
  origin = drawing.origin,
  wanted = (glyph: string) => glyph !== none,
): Region {
  const region: Required<Omit<Region, "polygon">> = { cells: [], halves: [] };
  drawing.glyphs.forEach((glyph, k) => {
    if (!wanted(glyph)) {
      return;
    }
    const cell: Point = [origin[0] + (k % drawing.width), origin[1] + Math.floor(k / drawing.width)];
    const corner = corners.get(glyph);
    if (corner) {
      region.halves.push({ cell, corner });
    } else {
      region.cells.push(cell);
    }
  });
  return region;
}

export const isBlank = (drawing: Drawing): boolean => drawing.glyphs.every((glyph) => glyph === none);
export const isFull = (drawing: Drawing): boolean => drawing.glyphs.every((glyph) => glyph === "#");

/** Returns the drawing without the empty rows and columns round it. */
export function trimmed(drawing: Drawing): Drawing {
  const used = drawing.glyphs.flatMap((glyph, k) => (glyph === none ? [] : [k]));
  const span = (values: number[]): Point => [
    values.reduce((a, b) => Math.min(a, b)),
    values.reduce((a, b) => Math.max(a, b)),
  ];
  if (used.length === 0) {
    return drawn(1, 1, () => none);
  }
  const [left, right] = span(used.map((k) => k % drawing.width));
  const [bottom, top] = span(used.map((k) => Math.floor(k / drawing.width)));
  return drawn(right - left + 1, top - bottom + 1, ([x, y]) => glyphAt(drawing, [left + x, bottom + y]));
}

/** Returns the drawing in the middle of a square that is at least as large. */
export function centred(drawing: Drawing, side: number): Drawing {
  const left = Math.floor((side - drawing.width) / 2);
  const bottom = Math.floor((side - drawing.height) / 2);
  return drawn(side, side, ([x, y]) => glyphAt(drawing, [x - left, y - bottom]));
}

function exchanged(glyph: string, from: string, to: string): string {
  return to[from.indexOf(glyph)] ?? glyph;
}

/** A quarter turn clockwise. */
export function turned(drawing: Drawing): Drawing {
  const glyph = ([x, y]: Point): string => glyphAt(drawing, [drawing.width - 1 - y, x]);
  return drawn(drawing.height, drawing.width, (cell) => exchanged(glyph(cell), "◣◤◥◢", "◤◥◢◣"));
}

export function flipped(drawing: Drawing): Drawing {
  const glyph = ([x, y]: Point): string => glyphAt(drawing, [drawing.width - 1 - x, y]);
  return drawn(drawing.width, drawing.height, (cell) => exchanged(glyph(cell), "◣◢◤◥", "◢◣◥◤"));
}

export function pictureOf({ width, height, glyphs }: Drawing): string {
  const row = (y: number): string => `${glyphs.slice(y * width, (y + 1) * width).join("")}\n`;
  return Array.from({ length: height }, (_, k) => row(height - 1 - k)).join("");
}

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { cellOf, cellsBetween, cornersOf } from "../../board/geometry";
import type { Gestures } from "../../board/Surface";
import type { Point } from "../../server/protocol";
import { cornerOf, type Drawing, glyphAt, none } from "../model/drawing";

interface Stroke {
  glyph: string;
  last: Point;
  /** Indices into the drawing's glyphs. */
  places: Set<number>;
}

/**
 * Paints with a brush. A stroke that begins on the brush's own glyph erases. Until it ends, a stroke is
 * only laid over the drawing, so its cost does not depend on the drawing's size.
 */
export function usePainting(
  drawing: Drawing,
  brush: string,
  onDraw: (drawing: Drawing) => void,
): [Gestures, ComponentChildren] {
  const stroke = useSignal<Stroke | undefined>(undefined);
  const hovered = useSignal(-1);
  const { width, height } = drawing;
  const placeOf = ([x, y]: Point): number => (x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1);
  const extend = ({ glyph, last, places }: Stroke, cell: Point): void => {
    const added = cellsBetween(last, cell).map(placeOf);
    stroke.value = { glyph, last: cell, places: new Set([...places, ...added.filter((place) => place >= 0)]) };
  };
  const gestures: Gestures = {
    press(at) {
      const glyph = glyphAt(drawing, cellOf(at)) === brush ? none : brush;
      extend({ glyph, last: cellOf(at), places: new Set() }, cellOf(at));
    },
    move(at) {
      hovered.value = at ? placeOf(cellOf(at)) : -1;
      if (at && stroke.value && String(cellOf(at)) !== String(stroke.value.last)) {
        extend(stroke.value, cellOf(at));
      }
    },
    release() {
      const done = stroke.value;
      stroke.value = undefined;
      if (done && [...done.places].some((place) => drawing.glyphs[place] !== done.glyph)) {
        onDraw({ ...drawing, glyphs: drawing.glyphs.map((old, place) => (done.places.has(place) ? done.glyph : old)) });
      }
    },
    abandon() {
      stroke.value = undefined;
    },
  };

  const path = (places: Iterable<number>, glyph: string): string => {
    const outline = (place: number): string => {
      const corners = cornersOf([place % width, Math.floor(place / width)], cornerOf(glyph));
      return `M${corners.map(([x, y]) => `${x} ${-y}`).join(" ")}z`;
    };
    return Array.from(places, outline).join("");
  };
  const { glyph, places } = stroke.value ?? { glyph: none, places: [] };
  const overlay = (
    <>
      <path class="erased" d={path(places, none)} />
      {glyph !== none && <path class="ground" d={path(places, glyph)} />}
      {hovered.value >= 0 && <path class="hovered" d={path([hovered.value], brush)} />}
    </>
  );
  return [gestures, overlay];
}

import type { ComponentChildren, VNode } from "preact";
import { cornersOf } from "../../board/geometry";
import { Icon } from "../../ui/Icon";
import { cornerOf, halfGlyphs, none } from "../model/drawing";

export function glyphName(glyph: string): string {
  const corner = cornerOf(glyph);
  const names: Record<string, string> = { "#": "Cell", "+": "Cell that may stay empty", [none]: "No cell" };
  return corner ? `Half-cell, ${corner.replace("-", " ")}` : (names[glyph] ?? `Cell of colour ${glyph}`);
}

function Swatch({ glyph }: { glyph: string }): VNode {
  const points = cornersOf([0, 0], cornerOf(glyph)).map(([x, y]) => `${3 + 14 * x},${17 - 14 * y}`);
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      {glyph === "+" ? (
        <path d="M3 3h14v14H3zM10 7v6M7 10h6" />
      ) : (
        <polygon points={points.join(" ")} fill="currentColor" />
      )}
    </svg>
  );
}

type Option = [value: string, shown: ComponentChildren, name?: string];

const brush = (glyph: string): Option => [glyph, <Swatch key={glyph} glyph={glyph} />, glyphName(glyph)];
const shapes = ["#", ...Object.values(halfGlyphs)].map(brush);
const eraser: Option = [none, <Icon key={none} name="eraser" />, "Eraser"];

export const pieceBrushes = [...shapes, eraser];
export const boardBrushes = [...shapes, brush("+"), eraser];

import type { VNode } from "preact";
import { tint } from "./Board";
import { type Area, boxOf, pathOf } from "./geometry";

interface PortraitProps {
  shape: Area;
  colour: number;
  /** The least side of the square that it is drawn in. Pieces that share it are drawn to one scale. */
  span?: number;
}

/** Draws a piece by itself, in the middle of a square. */
export function Portrait({ shape, colour, span = 0 }: PortraitProps): VNode {
  const box = boxOf(shape);
  const width = box.right - box.left;
  const height = box.top - box.bottom;
  const side = Math.max(width, height, span);
  return (
    <svg viewBox={`${(width - side) / 2} ${-(height + side) / 2} ${side} ${side}`} aria-hidden="true">
      <path class={`piece ${tint(colour)}`} d={pathOf(shape, box)} />
    </svg>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../../board/Board";
import { type Box, pathOf } from "../../board/geometry";
import type { Placement } from "../../server/protocol";
import { type Drawing, regionOf } from "../model/drawing";

const maxLettered = 900;

export function frameOf({ origin: [left, bottom], width, height }: Drawing): Box {
  return { left, bottom, right: left + width, top: bottom + height };
}

interface CanvasProps {
  label: string;
  drawing: Drawing;
  placements?: Placement[];
  colourOf?: (placement: Placement) => number;
  children?: ComponentChildren;
}

/** Shows a drawing as a board, with its optional and coloured cells. */
export function Canvas({ label, drawing, placements, colourOf, children }: CanvasProps): VNode {
  const { region, frame, marks, letters } = useMemo(() => {
    const box = frameOf(drawing);
    const used = [...new Set(drawing.glyphs)].filter((glyph) => /[+a-z]/.test(glyph)).sort();
    const regions = used.map((mark) => ({ mark, ...regionOf(drawing, drawing.origin, (glyph) => glyph === mark) }));
    const letter = (mark: string, x: number, y: number): VNode => (
      <text class="mark" transform={`translate(${x - box.left + 0.2} ${box.bottom - y - 0.78}) scale(0.017)`}>
        {mark}
      </text>
    );
    return {
      region: regionOf(drawing),
      frame: box,
      marks: regions.map((marked, k) => (
        <path
          key={marked.mark}
          class={marked.mark === "+" ? "optional" : "coloured"}
          opacity={0.2 * (1 - k / Math.max(1, regions.length - 1))}
          d={pathOf(marked, box)}
        />
      )),
      letters:
        drawing.glyphs.length <= maxLettered &&
        regions.flatMap(({ mark, cells = [] }) => cells.map(([x, y]) => letter(mark, x, y))),
    };
  }, [drawing]);
  return (
    <Board label={label} board={region} frame={frame} placements={placements} colourOf={colourOf} named={!colourOf}>
      {marks}
      {!placements?.length && letters}
      {children}
    </Board>
  );
}

import type { VNode } from "preact";
import { tint } from "../../board/Board";
import { boxOf, pathOf } from "../../board/geometry";
import type { Inventory } from "../../tilings/model/inventory";
import { counted } from "../../ui/format";

interface PiecesProps {
  puzzle: Inventory;
  /** The numbers of the pieces that a closest packing has, if one is on view. */
  packed?: Set<number>;
}

/** Draws the pieces as the input gives them, all to one scale. */
export function Pieces({ puzzle: { pieces, more }, packed }: PiecesProps): VNode {
  const boxes = pieces.map(boxOf);
  const longest = Math.max(...boxes.flatMap((box) => [box.right - box.left, box.top - box.bottom]));
  return (
    <ol class={pieces.length > 24 ? "square-pieces many" : "square-pieces"} aria-label="The pieces">
      {pieces.map((piece, number) => {
        const box = boxOf(piece);
        const leftOut = packed && !packed.has(number);
        const middle = [(box.right - box.left - longest) / 2, (box.bottom - box.top - longest) / 2];
        return (
          <li key={piece} class={leftOut ? "left-out" : undefined}>
            <svg viewBox={`${middle.join(" ")} ${longest} ${longest}`} aria-hidden="true">
              <path class={`piece ${tint(number)}`} d={pathOf(piece, box)} />
            </svg>
            {number}
            {leftOut && " left out"}
          </li>
        );
      })}
      {more && <li>and {counted(more, "more", "more")}</li>}
    </ol>
  );
}

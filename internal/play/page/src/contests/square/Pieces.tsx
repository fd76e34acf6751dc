import type { VNode } from "preact";
import { boxOf } from "../../board/geometry";
import { Portrait } from "../../board/Portrait";
import type { Inventory } from "../../server/protocol";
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
        const leftOut = packed && !packed.has(number);
        return (
          <li key={piece} class={leftOut ? "left-out" : undefined}>
            <Portrait shape={piece} colour={number} span={longest} />
            {number}
            {leftOut && " left out"}
          </li>
        );
      })}
      {more && <li>and {counted(more, "more", "more")}</li>}
    </ol>
  );
}

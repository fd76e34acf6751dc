import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { tint } from "../../board/Board";
import { pathOf } from "../../board/geometry";
import type { Gestures } from "../../board/Surface";
import type { Point, Region } from "../../server/protocol";
import { type Drawing, regionOf } from "../model/drawing";
import { addPin } from "../model/edits";
import { liesOn, overlap, pinned, regionAt } from "../model/pins";
import { laid, togglePin } from "../model/results";
import { tables } from "../model/shapes";
import { frameOf } from "./Canvas";
import { flipHeld, held, putBack, turnHeld } from "./hand";

export const onBoard = ({ origin }: Drawing, [x, y]: Point): Point => [origin[0] + x, origin[1] + y];

/** Returns where a piece lies if its middle is held over a point. It goes round the edges that the board joins. */
function heldRegion(board: Drawing, piece: Drawing, [x, y]: Point): Region {
  const wrap = String(tables.value?.board.wrap ?? "");
  const round = (value: number, axis: string, side: number): number =>
    wrap.includes(axis) ? ((value % side) + side) % side : value;
  const place = (cell: Point): Point =>
    onBoard(board, [round(cell[0], "x", board.width), round(cell[1], "y", board.height)]);
  const { cells, halves } = regionOf(piece, [
    Math.floor(x) - Math.floor(piece.width / 2),
    Math.floor(y) - Math.floor(piece.height / 2),
  ]);
  return { cells: cells?.map(place), halves: halves?.map((half) => ({ ...half, cell: place(half.cell) })) };
}

export function canLay(board: Drawing, piece: Drawing, at: Point): boolean {
  const region = heldRegion(board, piece, at);
  return liesOn(region, board) && !pinned.value.some((other) => overlap(region, other));
}

/** Lays the piece that is held, or else pins or unpins the one that is clicked. */
export function usePinning(board: Drawing): [Gestures, ComponentChildren] {
  const pointer = useSignal<Point | undefined>(undefined);
  const hand = held.value;
  const follow = (at: Point | undefined): void => {
    pointer.value = at ?? (hand && pointer.value); // a held piece stays in view while a button turns it
  };
  const gestures: Gestures = {
    press: follow,
    move: follow,
    release(at) {
      const piece = regionAt(laid.value, onBoard(board, at));
      if (hand && canLay(board, hand.drawing, at)) {
        addPin(hand.tile, heldRegion(board, hand.drawing, at));
      } else if (!hand && piece) {
        togglePin(piece);
      }
    },
    key(key) {
      const action = new Map([
        ["r", turnHeld],
        ["f", flipHeld],
        ["escape", putBack],
      ]).get(key.toLowerCase());
      action?.();
      return action !== undefined;
    },
  };

  if (hand) {
    const at = pointer.value ?? [board.width / 2, board.height / 2];
    const style = `held piece ${tint(hand.tile.colour)} ${canLay(board, hand.drawing, at) ? "" : "blocked"}`;
    return [
      gestures,
      <path key="held" class={style} d={pathOf(heldRegion(board, hand.drawing, at), frameOf(board))} />,
    ];
  }
  const under = pointer.value && regionAt(laid.value, onBoard(board, pointer.value));
  return [gestures, under && <path class="lit" d={pathOf(under, frameOf(board))} />];
}

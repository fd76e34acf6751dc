import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cellOf, heartOf, pathOf } from "../../board/geometry";
import { Surface } from "../../board/Surface";
import type { Point } from "../../server/protocol";
import { Button, Choice } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { NumberInput } from "../../ui/NumberInput";
import { type Drawing, drawn, glyphAt, isBlank, isFull, maxSide, none } from "../model/drawing";
import { drawBoard } from "../model/edits";
import { type Laid, pinned, regionAt } from "../model/pins";
import { inquest, laid, unpinAll } from "../model/results";
import { tables } from "../model/shapes";
import { boardBrushes, glyphName } from "./brushes";
import { Canvas, frameOf } from "./Canvas";
import { coloursFor } from "./colours";
import { flipHeld, held, putBack, tool, turnHeld } from "./hand";
import { usePainting } from "./painting";
import { canLay, onBoard, usePinning } from "./pinning";

const pinLabel = (
  <>
    <Icon name="pin" /> <span class="word">Pin</span>
  </>
);

const hatching = (
  <pattern id="uncovered" width={0.24} height={1} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <rect width={1} height={1} />
    <line x1={0.1} x2={0.1} y2={1} />
  </pattern>
);

export function BoardEditor({ board }: { board: Drawing }): VNode {
  const [zoomed, setZoomed] = useState(false);
  const large = Math.max(board.width, board.height) > 16;
  const redraw = (width: number, height: number, glyph: (cell: Point) => string): void =>
    drawBoard(board, drawn(width, height, glyph));
  const resize = (width: number, height: number): void =>
    redraw(width, height, isFull(board) ? () => "#" : (cell) => glyphAt(board, cell));
  const blank = isBlank(board);
  return (
    <>
      <div class="row">
        <Choice
          label="Tool for the board"
          value={tool.value}
          options={[...boardBrushes, ["pin", pinLabel, "Pin"]]}
          onChange={(next) => (tool.value = next)}
        />
        <span class="grow" />
        <div class="row tight">
          <NumberInput
            label="Width of the board"
            value={board.width}
            min={1}
            max={maxSide}
            onChange={(width) => resize(width ?? 1, board.height)}
          />
          ×
          <NumberInput
            label="Height of the board"
            value={board.height}
            min={1}
            max={maxSide}
            onChange={(height) => resize(board.width, height ?? 1)}
          />
          <Button kind="quiet" onClick={() => redraw(board.width, board.height, () => (blank ? "#" : none))}>
            {blank ? "Fill" : "Clear"}
          </Button>
          {large && (
            <Button kind="quiet" icon="zoom" label="Zoom in" pressed={zoomed} onClick={() => setZoomed(!zoomed)} />
          )}
        </div>
      </div>
      <Stage board={board} zoomed={zoomed && large} />
      <Hint />
    </>
  );
}

function Stage({ board, zoomed }: { board: Drawing; zoomed: boolean }): VNode {
  const painting = usePainting(board, tool.value, (drawing) => drawBoard(board, drawing));
  const pinning = usePinning(board);
  const [gestures, overlay] = tool.value === "pin" ? pinning : painting;
  const pieces = held.value ? pinned.value : laid.value;
  const colourOf = useMemo(() => coloursFor(pieces), [pieces]);
  const stage = useRef<HTMLDivElement>(null);
  const holding = held.value?.tile;
  // Not after the paint, or a key that comes at once would go to the button that picked the piece up.
  useLayoutEffect(() => {
    if (holding) {
      stage.current?.querySelector<HTMLElement>(".surface")?.focus();
    }
  }, [holding]);

  const describe = (at: Point): string => {
    const piece = regionAt(pieces, onBoard(board, at));
    if (held.value) {
      return canLay(board, held.value.drawing, at) ? "the piece has room" : "the piece has no room";
    }
    return piece
      ? `piece ${piece.name}${piece.pin === undefined ? "" : ", pinned"}`
      : glyphName(glyphAt(board, cellOf(at)));
  };
  const short = inquest.value?.closest.answer.value?.placements && !tables.value?.top.gaps;
  return (
    <div ref={stage} class={`stage ${zoomed ? "zoomed" : ""} ${short ? "short" : ""}`}>
      <Surface label="Board" width={board.width} height={board.height} gestures={gestures} describe={describe}>
        {(cursor) => (
          <Canvas
            label={`A board of ${board.width} by ${board.height}, with ${pieces.length} pieces on it`}
            drawing={board}
            placements={pieces}
            colourOf={colourOf}
          >
            {short && hatching}
            <PinHeads board={board} pieces={pieces.filter(({ pin }) => pin !== undefined)} />
            {overlay}
            {cursor}
          </Canvas>
        )}
      </Surface>
    </div>
  );
}

function PinHeads({ board, pieces }: { board: Drawing; pieces: Laid[] }): VNode {
  const frame = frameOf(board);
  return (
    <g class="pins">
      <path d={pieces.map((piece) => pathOf(piece, frame)).join("")} />
      {pieces.map((piece) => {
        const [x, y] = heartOf(piece);
        const aside = piece.cells?.length ? 0.29 : 0;
        return <circle key={piece} cx={x - frame.left + aside} cy={frame.bottom - y - aside} r={0.11} />;
      })}
    </g>
  );
}

function Hint(): VNode {
  const hand = held.value;
  if (hand) {
    return (
      <div class="row hint">
        <span class="muted grow">Click or drag to lay {hand.tile.name} on the board.</span>
        <Button icon="turn" disabled={hand.moves === "fixed"} onClick={turnHeld}>
          Turn <kbd>R</kbd>
        </Button>
        <Button icon="flip" disabled={hand.moves !== "flip"} onClick={flipHeld}>
          Flip <kbd>F</kbd>
        </Button>
        <Button kind="quiet" onClick={putBack}>
          Cancel
        </Button>
      </div>
    );
  }
  const pinHint =
    laid.value.length > 0
      ? "Click a piece to pin it there, or to set it free."
      : "Choose a piece and pin it on the board, or solve first.";
  return (
    <div class="row hint">
      <span class="muted grow">
        {tool.value === "pin" ? pinHint : "Click or drag to draw the board. Drawing a cell again erases it."}
      </span>
      {pinned.value.length > 0 && (
        <Button kind="quiet" icon="close" onClick={unpinAll}>
          Unpin all
        </Button>
      )}
    </div>
  );
}

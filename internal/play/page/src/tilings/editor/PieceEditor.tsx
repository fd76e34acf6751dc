import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { tint } from "../../board/Board";
import { cellOf } from "../../board/geometry";
import { Surface } from "../../board/Surface";
import { Button, Choice, Field, Message } from "../../ui/controls";
import { moveNames } from "../../ui/format";
import { NumberInput } from "../../ui/NumberInput";
import { centred, type Drawing, glyphAt, maxSide, pictureOf, trimmed } from "../model/drawing";
import { drawPiece, editedPlace, removeMember, removeTable, setKeys } from "../model/edits";
import { refusal } from "../model/inventory";
import { type Tile, tables, tiles } from "../model/shapes";
import { glyphName, pieceBrushes } from "./brushes";
import { Canvas } from "./Canvas";
import { chosen, looseCopies, pickUp } from "./hand";
import { usePainting } from "./painting";

/** Edits the table that a piece comes from. */
export function PieceEditor({ tile }: { tile: Tile }): VNode {
  const index = tile.table;
  const table = tables.value?.pieces[index] ?? {};
  const inSet = table.set !== undefined;
  const remove = (): void => {
    chosen.value = undefined;
    removeTable(index);
  };
  return (
    <fieldset class="inspector stack" aria-label="The chosen piece">
      <div class="row">
        {inSet ? (
          <h3 class="grow">
            {tile.name} <span class="muted">of the set {String(table.set)}</span>
          </h3>
        ) : (
          <input
            class="grow"
            type="text"
            aria-label="Name of the piece"
            placeholder="Name"
            value={String(table.name ?? "")}
            onInput={(event) => setKeys(index, { name: event.currentTarget.value || undefined }, "name")}
          />
        )}
        <Button kind="quiet" icon="trash" label={inSet ? "Remove the set" : "Remove the piece"} onClick={remove} />
        <Button kind="quiet" icon="close" label="Close" onClick={() => (chosen.value = undefined)} />
      </div>
      {!inSet && tile.drawing && <Sketch index={index} drawing={tile.drawing} colour={tile.colour} />}
      <Copies index={index} count={table.count ?? 1} label={inSet ? "Copies of each" : "Copies"} />
      <Field label={inSet ? "Moves of the set" : "Moves of this piece"}>
        <select
          value={String(table.moves ?? "")}
          onChange={(event) => setKeys(index, { moves: event.currentTarget.value || undefined })}
        >
          <option value="">As in the rules</option>
          {moveNames.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Message text={editedPlace.value === index ? refusal.value : undefined} />
      <div class="row">
        <Button icon="pin" disabled={!tile.drawing || !looseCopies(tile)} onClick={() => pickUp(tile)}>
          Pin on the board
        </Button>
        {inSet && tiles.value.some((other) => other.table === index && other !== tile) && (
          <Button onClick={() => removeMember(tile)}>Leave out</Button>
        )}
        {table.except !== undefined && (
          <Button onClick={() => setKeys(index, { except: undefined })}>Bring all back</Button>
        )}
      </div>
    </fieldset>
  );
}

/** The file has the piece's picture without the room round it, so the grid is kept here, where it stays put. */
function Sketch({ index, drawing, colour }: { index: number; drawing: Drawing; colour: number }): VNode {
  const [brush, setBrush] = useState("#");
  const [room, setRoom] = useState(0);
  const last = useRef<Drawing | undefined>(undefined);
  const grid = useMemo(() => {
    const piece = trimmed(drawing);
    const same = last.current && pictureOf(trimmed(last.current)) === pictureOf(piece);
    const kept = same && last.current ? last.current : piece;
    const side = Math.max(7, room, kept.width, kept.height, same ? 0 : Math.max(piece.width, piece.height) + 2);
    return centred(kept, Math.min(side, maxSide));
  }, [drawing, room, last.current]);
  const [gestures, overlay] = usePainting(grid, brush, (painted) => {
    last.current = painted;
    drawPiece(index, painted);
  });
  return (
    <>
      <div class="row">
        <Choice label="Tool for the piece" value={brush} options={pieceBrushes} onChange={setBrush} />
        <span class="grow" />
        <Button kind="quiet" icon="plus" label="Make the grid larger" onClick={() => setRoom(grid.width + 2)} />
      </div>
      <div class={`sketch ${tint(colour)}`}>
        <Surface
          label="Shape of the piece"
          width={grid.width}
          height={grid.height}
          gestures={gestures}
          describe={(at) => glyphName(glyphAt(grid, cellOf(at)))}
        >
          {(cursor) => (
            <Canvas label="The piece" drawing={grid}>
              {overlay}
              {cursor}
            </Canvas>
          )}
        </Surface>
      </div>
    </>
  );
}

function Copies({ index, count, label }: { index: number; count: unknown; label: string }): VNode {
  const kind = Array.isArray(count) ? "range" : count === "any" ? "any" : "exactly";
  const [least, most] = [count].flat().map((bound) => (typeof bound === "number" ? bound : undefined));
  const set = (value: unknown): void => setKeys(index, { count: value === 1 ? undefined : value });
  const usual = Math.max(1, most ?? least ?? 1);
  const initial: Record<string, unknown> = { exactly: usual, range: [0, usual], any: "any" };
  return (
    <div class="row bottom">
      <Field label={label}>
        <select value={kind} onChange={(event) => set(initial[event.currentTarget.value])}>
          <option value="exactly">Exactly</option>
          <option value="range">Between</option>
          <option value="any">Any number</option>
        </select>
      </Field>
      {kind === "exactly" && <NumberInput label="Number of copies" value={least} min={0} onChange={set} />}
      {kind === "range" && (
        <div class="row tight">
          <NumberInput label="Fewest copies" value={least} min={0} onChange={(value) => set([value, most ?? "any"])} />
          and
          <NumberInput
            label="Most copies"
            value={most}
            min={0}
            blank="any"
            onChange={(value) => set([least ?? 0, value ?? "any"])}
          />
        </div>
      )}
    </div>
  );
}

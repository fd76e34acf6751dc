import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Portrait } from "../../board/Portrait";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { drawn, regionOf } from "../model/drawing";
import { addPiece, addTable } from "../model/edits";
import { inventory, maxPieces } from "../model/inventory";
import { pinned } from "../model/pins";
import { type Tile, tables, tiles } from "../model/shapes";
import type { Table } from "../model/toml";
import { useLatest } from "../model/useLatest";
import { chosen, chosenTile } from "./hand";
import { PieceEditor } from "./PieceEditor";

const sets: [title: string, table: Table][] = [
  ["Dominoes, any number", { name: "domino", size: [2, 1], count: "any" }],
  ["2 trominoes", { set: "trominoes" }],
  ["5 tetrominoes", { set: "tetrominoes" }],
  ["12 pentominoes", { set: "pentominoes" }],
  ["35 hexominoes", { set: "hexominoes" }],
  ["108 heptominoes", { set: "polyominoes", order: 7 }],
  ["The tangram", { set: "tangram" }],
  ["4 tritans", { set: "polytans", order: 3 }],
  ["14 tetratans", { set: "tetratans" }],
];

/** The cells across a tile. All pieces but large ones are drawn to one scale. */
const scale = computed(() => {
  const sides = tiles.value.map(({ drawing }) => (drawing ? Math.max(drawing.width, drawing.height) : 0));
  return Math.min(5, Math.max(2, ...sides));
});

export function Tray(): VNode {
  const [offering, setOffering] = useState(false);
  const choose = (table: number): void => {
    chosen.value = { table };
    setOffering(false);
  };
  // A piece that is pinned has several entries, whose copies add up.
  const copies = new Map<string, [least: number, most: number]>();
  for (const { table = 0, member, least, most = Infinity } of useLatest(inventory.value)?.pieces ?? []) {
    const sum = copies.get(`${table - 1} ${member}`) ?? [0, 0];
    copies.set(`${table - 1} ${member}`, [sum[0] + least, sum[1] + most]);
  }
  return (
    <section class="card stack" aria-label="Pieces">
      <h2>Pieces</h2>
      {tiles.value.length === 0 ? (
        <p class="muted">There are none yet. Draw one, or add a set.</p>
      ) : (
        <div class="tray">
          {tiles.value.map((tile) => (
            <TileButton
              key={`${tile.table} ${tile.member}`}
              tile={tile}
              copies={copies.get(`${tile.table} ${tile.member}`)}
            />
          ))}
        </div>
      )}
      {tiles.value.length === maxPieces && <p class="muted">At most {counted(maxPieces, "piece")} are shown.</p>}
      <div class="row">
        <Button icon="pencil" onClick={() => choose(addPiece(drawn(1, 1, () => "#")))}>
          Draw a piece
        </Button>
        <Button icon="gallery" pressed={offering} onClick={() => setOffering(!offering)}>
          Add a set
        </Button>
      </div>
      {offering && (
        <div class="row sets">
          {sets.map(([title, table]) => (
            <Button key={title} onClick={() => choose(addTable(table))}>
              {title}
            </Button>
          ))}
        </div>
      )}
      {chosenTile.value && <PieceEditor key={chosenTile.value.table} tile={chosenTile.value} />}
    </section>
  );
}

function spellCopies([least, most]: [number, number]): string {
  if (most === Infinity) {
    return least === 0 ? "any" : `${least}+`;
  }
  return least < most ? `${least}–${most}` : least === 1 ? "" : `×${least}`;
}

function TileButton({ tile, copies = [1, 1] }: { tile: Tile; copies?: [number, number] }): VNode {
  const unused = tables.value?.pieces[tile.table]?.count === 0;
  const amount = spellCopies(unused ? [0, 0] : copies);
  const isChosen = chosenTile.value === tile;
  const isPinned = pinned.value.some((piece) => piece.tile === tile);
  const { drawing, colour } = tile;
  const portrait = useMemo(
    () => (drawing ? <Portrait shape={regionOf(drawing)} colour={colour} span={scale.value} /> : <div />),
    [drawing, colour, scale.value],
  );
  return (
    <button
      type="button"
      class="tile"
      title={tile.name}
      aria-label={`Piece ${tile.name} ${amount}`.trim() + (isPinned ? ", pinned" : "")}
      aria-pressed={isChosen}
      onClick={() => (chosen.value = isChosen ? undefined : tile)}
    >
      {portrait}
      <span>
        <span>{tile.name}</span> {amount && <small>{amount}</small>}
      </span>
      {isPinned && <Icon name="pin" />}
    </button>
  );
}

import type { VNode } from "preact";
import { Choice } from "../../ui/controls";
import { moveNames } from "../../ui/format";
import { setKeys } from "../model/edits";
import { tables } from "../model/shapes";

const joined: Record<string, string> = {
  x: "left edge is joined to its right",
  y: "top is joined to its bottom",
  xy: "opposite edges are joined",
};

export function Rules(): VNode {
  const { top = {}, board = {} } = tables.value ?? {};
  const wrap = Object.entries(joined).find(([value]) => value === board.wrap)?.[1];
  return (
    <section class="card stack" aria-label="Rules">
      <h2>Rules</h2>
      <Choice
        label="Moves of the pieces"
        value={String(top.moves ?? "rotate")}
        options={moveNames}
        onChange={(moves) => setKeys("top", { moves })}
      />
      <label class="check">
        <input
          type="checkbox"
          checked={top.gaps === true}
          onChange={(event) => setKeys("top", { gaps: event.currentTarget.checked || undefined })}
        />
        Cells may stay empty
      </label>
      {wrap && <p class="muted">The board's {wrap}.</p>}
    </section>
  );
}

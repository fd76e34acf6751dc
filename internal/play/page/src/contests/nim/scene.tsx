import type { Scene } from "../../playback/scenes";
import { type Boards, sides } from "./boards";
import { NimBoard } from "./NimBoard";

/** Returns the way to draw a step of a search on these boards. An assembly happens on the second alone. */
export function nimScene(boards: Boards, assemble: boolean): Scene {
  return (taken, { item, branches }) => (
    <div class="nim-boards small">
      {sides.slice(assemble ? 1 : 0).map((side) => (
        <NimBoard
          key={side}
          label={`The ${side} board so far`}
          unnumbered
          size={boards.size}
          points={boards[side]}
          paired={taken.map((tried) => tried[side] ?? [])}
          marked={{ clusters: [item?.[side] ?? []], sign: String(branches), kind: branches ? "wanted" : "spare" }}
        />
      ))}
    </div>
  );
}

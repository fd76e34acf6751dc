import type { VNode } from "preact";
import type { Placement, Point } from "../../server/protocol";

interface Spot {
  x: number;
  y: number;
  /** About the side of a square there that lies within the polygon. */
  room: number;
}

/** Cuts a polygon into level bands at its vertices, and returns the middle of the roomiest part of a band. */
function roomiest(polygon: Point[]): Spot {
  const levels = [...new Set(polygon.map(([, y]) => y))].sort((a, b) => a - b);
  let best: Spot = { x: 0, y: 0, room: 0 };
  levels.slice(1).forEach((top, band) => {
    const bottom = levels[band] ?? top;
    const y = (bottom + top) / 2;
    const crossings = polygon.flatMap(([x1, y1], k) => {
      const [x0, y0] = polygon.at(k - 1) ?? [x1, y1];
      return y0 < y === y1 < y ? [] : [x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)];
    });
    crossings.sort((a, b) => a - b);
    for (let k = 0; k < crossings.length; k += 2) {
      const [left = 0, right = 0] = crossings.slice(k, k + 2);
      const room = Math.min(right - left, top - bottom);
      if (room > best.room) {
        best = { x: (left + right) / 2, y, room };
      }
    }
  });
  return best;
}

/** Writes each piece's number on it, where there is room. It is a child of the Board of a square. */
export function Numbers({ placements, side }: { placements: Placement[]; side: number }): VNode {
  return (
    <g>
      {placements.map(({ piece, polygon = [] }) => {
        const { x, y, room } = roomiest(polygon);
        const size = Math.min(side / 20, 0.7 * room);
        return (
          size >= side / 45 && (
            <text key={piece} class="name" transform={`translate(${x} ${-y}) scale(${size / 16})`}>
              {piece}
            </text>
          )
        );
      })}
    </g>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Board, tint } from "../../board/Board";
import { cornersOf } from "../../board/geometry";
import type { Point } from "../../server/protocol";

/** The palette without its red, which marks the clusters that have no partner. */
const colours = [0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11];
const maxLabelledSide = 30;

export const pairTint = (pair: number): string => tint(colours[pair % colours.length] ?? 0);

interface NimBoardProps {
  label: string;
  size: Point;
  /** All that are on the board. */
  points: Point[];
  /** This board's cluster of each pair. */
  paired: Point[][];
  /** The clusters that have no partner, and the sign that they bear. */
  marked?: { clusters: Point[][]; sign: string; kind: "spare" | "wanted" };
  /** The number of a pair to light up. */
  lit?: number;
  unnumbered?: boolean;
  children?: ComponentChildren;
}

/** Returns a path through a cluster's points. With a wide, round stroke, it shows them as joined beads. */
function beads(points: Point[]): string {
  const held = new Set(points.map(String));
  const bead = ([x, y]: Point): string => {
    const at = `M${x + 0.5} ${-y - 0.5}`;
    const [right, up, across] = [`${x + 1},${y}`, `${x},${y + 1}`, `${x + 1},${y + 1}`].map((point) => held.has(point));
    const filling = right && up && across ? `${at}l1-1` : ""; // or a block of four would have a hole
    return `${at}h${Number(right)}${up ? `${at}v-1` : ""}${filling}`;
  };
  return points.map(bead).join("");
}

/** Returns a path with a dot at each point, except where a cluster bears its sign. */
function dots(points: Point[], signed: Point[][]): string {
  const taken = new Set(signed.map(([point]) => String(point)));
  return points.map((point) => (taken.has(String(point)) ? "" : `M${point[0] + 0.5} ${-point[1] - 0.5}h0`)).join("");
}

/** Draws a board of 2D-Nim. All the clusters of a colour are one path, so thousands cost the browser little. */
export function NimBoard({ label, size, points, paired, marked, lit, unnumbered, children }: NimBoardProps): VNode {
  const [width, height] = size;
  const board = useMemo(
    () => ({ polygon: cornersOf([0, 0]).map(([x, y]): Point => [x * width, y * height]) }),
    [width, height],
  );
  const all = useMemo(() => dots(points, []), [points]);
  const byTint = useMemo(() => {
    const paths = new Map<string, string>();
    paired.forEach((cluster, pair) => {
      paths.set(pairTint(pair), (paths.get(pairTint(pair)) ?? "") + beads(cluster));
    });
    return [...paths];
  }, [paired]);
  const odd = useMemo(() => marked?.clusters.map(beads).join(""), [marked]);
  const side = Math.max(width, height);
  const numbered = unnumbered ? [] : paired;
  const shining = lit === undefined ? undefined : paired[lit];
  // On a huge board, a point is drawn larger than its place, or it could not be seen.
  const bead = Math.max(0.72, side / 250);
  return (
    <Board label={label} board={board}>
      <g class={`beads ${marked?.kind ?? ""}`} style={{ "--bead": `${bead}px` }}>
        {shining && <path class="shine" d={beads(shining)} />}
        <path class="plain" d={all} />
        <path class="rim-of-pairs" d={byTint.map(([, path]) => path).join("")} />
        {byTint.map(([colour, path]) => (
          <path key={colour} class={`paired ${colour}`} d={path} />
        ))}
        <path class="odd-rim" d={odd} />
        <path class="odd" d={odd} />
        {side <= maxLabelledSide && (
          <>
            <path class="dots" d={dots(points, [...numbered, ...(marked?.clusters ?? [])])} />
            {numbered.map((cluster, pair) => (
              <Sign key={cluster} cluster={cluster} text={String(pair)} />
            ))}
            <g class="odd-signs">
              {marked?.clusters.map((cluster) => (
                <Sign key={cluster} cluster={cluster} text={marked.sign} />
              ))}
            </g>
          </>
        )}
      </g>
      {children}
    </Board>
  );
}

function Sign({ cluster: [point], text }: { cluster: Point[]; text: string }): VNode | null {
  const scale = (text.length > 2 ? 0.32 : 0.44) / 16;
  return point ? (
    <text class="name" transform={`translate(${point[0] + 0.5} ${-point[1] - 0.5}) scale(${scale})`}>
      {text}
    </text>
  ) : null;
}

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Placement } from "../server/protocol";
import { type Area, type Box, boxOf, heartOf, pathOf } from "./geometry";
import "./board.css";

const paletteSize = 12;
const maxLabels = 80;
const maxGridLines = 400;

/** Returns the class that fills a shape with one of the palette's colours. */
export const tint = (colour: number): string => `tint-${colour % paletteSize}`;

interface BoardProps {
  label: string;
  /** A square of side m is { polygon: [[0, 0], [m, 0], [m, m], [0, m]] }. */
  board: Area;
  placements?: Placement[];
  /** The part of the plane that is shown, by default the board's box. */
  frame?: Box;
  /** A placement's colour, by default its piece's number. */
  colourOf?: (placement: Placement) => number;
  /** Whether to write the pieces' names on them, where there is room. */
  named?: boolean;
  /** More SVG, in which the frame's lower left corner is (0, 0), and y is negative above it. */
  children?: ComponentChildren;
}

/** Draws a board with pieces on it. All the pieces of a colour are one path, so thousands cost the browser little. */
export function Board({ label, board, placements, frame, colourOf, named, children }: BoardProps): VNode {
  const box = useMemo(() => frame ?? boxOf(board), [frame, board]);
  const width = box.right - box.left;
  const height = box.top - box.bottom;
  const side = Math.max(width, height);
  const outline = useMemo(() => pathOf(board, box), [board, box]);
  const paths = useMemo(() => {
    const byColour = Array<string>(paletteSize).fill("");
    for (const placement of placements ?? []) {
      byColour[(colourOf?.(placement) ?? placement.piece) % paletteSize] += pathOf(placement, box);
    }
    return byColour;
  }, [placements, colourOf, box]);
  const labelled = named && placements && placements.length <= maxLabels && side <= 30 ? placements : [];
  return (
    <svg
      class={side > 40 ? "board fine" : "board"}
      viewBox={`0 ${-height} ${width} ${height}`}
      style={{ "--columns": width, "--rows": height }}
      role="img"
      aria-label={label}
    >
      <path class="ground" d={outline} />
      {!board.rings && width + height <= maxGridLines && <path class="grid" d={gridLines(width, height)} />}
      <path class="rim" d={outline} />
      {paths.map((path, colour) => path && <path key={tint(colour)} class={`piece ${tint(colour)}`} d={path} />)}
      {labelled.map((placement) => (
        <Name key={placement} placement={placement} box={box} />
      ))}
      {children}
    </svg>
  );
}

function gridLines(width: number, height: number): string {
  const upright = Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${-height}`);
  const level = Array.from({ length: height + 1 }, (_, y) => `M0 ${-y}h${width}`);
  return upright.join("") + level.join("");
}

function Name({ placement, box }: { placement: Placement; box: Box }): VNode | null {
  const letters = [...(placement.name ?? "")].length;
  if (letters === 0 || letters > 14 || /^#\d+$/.test(placement.name ?? "")) {
    return null;
  }
  const [x, y] = heartOf(placement);
  const size = Math.min(0.32, (placement.cells?.length ? 1 : 0.6) / letters);
  // Browsers misplace the letters of a tiny font, so the text is scaled instead.
  return (
    <text class="name" transform={`translate(${x - box.left} ${box.bottom - y}) scale(${size / 16})`}>
      {placement.name}
    </text>
  );
}

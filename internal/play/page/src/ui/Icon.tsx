import type { VNode } from "preact";

// Strokes in a square of side 20.
const strokes = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12m6-12v12",
  flag: "M4 18V3h12l-3 4 3 4H4",
  stop: "M5 5h10v10H5z",
  previous: "m12 4-6 6 6 6",
  next: "m8 4 6 6-6 6",
  plus: "M10 4v12M4 10h12",
  close: "m5 5 10 10m0-10L5 15",
  check: "m4 11 4 4 8-10",
  warning: "M10 3 2 17h16zm0 5v4m0 2.5v.1",
  copy: "M7 7h10v10H7zM3 13V3h10",
  open: "M2 16V4h6l2 2h6v3M2 16l3-7h13l-3 7z",
  save: "M10 3v10M6 9l4 4 4-4M3 17h14",
  gallery: "M3 3h5v5H3zm9 0h5v5h-5zm-9 9h5v5H3zm9 0h5v5h-5z",
  pencil: "m3 17 1-4L14 3l3 3L7 16zm9-12 3 3",
  eraser: "m8 17-5-5 9-9 6 6-8 8zm0 0h9M7 8l6 6",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3m-2 9v6",
  turn: "M16 10a6 6 0 1 1-2-4.5L16 7m0-4v4h-4",
  flip: "M10 2v16M7 6v8H2zm6 0v8h5z",
  zoom: "M9 3a6 6 0 1 0 .01 0m4.3 10.3L17 17M9 6.5v5M6.5 9h5",
  file: "M5 2h7l4 4v12H5zm7 0v4h4",
  trash: "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12",
};

export type IconName = keyof typeof strokes;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { cellsBetween } from "../../board/geometry";
import { type Gestures, Surface } from "../../board/Surface";
import type { Point } from "../../server/protocol";
import { counted } from "../../ui/format";
import { type Boards, holds, motionOf, type Pairing, type Side, sides, withPoints } from "./boards";
import { NimBoard, pairTint } from "./NimBoard";

const maxChips = 40;

/** Changes that name one stroke are undone together. */
export type Change = (change: (boards: Boards) => Boards, stroke?: string) => void;

interface TableProps {
  boards: Boards;
  pairing: Pairing | undefined;
  /** Without it, the boards cannot be edited. */
  onChange: Change | undefined;
}

/** The two boards with their pairs. Pointing at a cluster lights up its pair, and tells the motion. */
export function Table({ boards, pairing, onChange }: TableProps): VNode {
  const [aim, setAim] = useState<{ side: Side; point: Point }>();
  const pairs = pairing?.pairs ?? [];
  const lit = aim ? pairs.findIndex((pair) => holds(pair[aim.side], aim.point)) : -1;
  const pair = pairs[lit];
  const spare = aim && pairing?.unpaired?.some(({ board, points }) => board === aim.side && holds(points, aim.point));
  const hint = onChange ? "Click to add or remove a point." : "These boards are too large to edit here.";
  return (
    <>
      <div class="nim-boards">
        {sides.map((side) => (
          <Half
            key={side}
            {...{ side, boards, pairing, lit, onChange }}
            onAim={(point) => setAim(point && { side, point })}
          />
        ))}
      </div>
      <p class="motion" aria-live="polite">
        {pair && `Pair ${lit}: ${motionOf(pair)}.`}
        {spare && "This cluster has no partner."}
        {!pair && !spare && <span class="muted">{hint} Point at a pair to see its motion.</span>}
      </p>
      {pairs.length <= maxChips && (
        <div class="row pairs">
          {pairs.map(({ first: [point] }, number) => {
            const show = (): void => setAim(point && { side: "first", point });
            const hide = (): void => setAim(undefined);
            return (
              <button
                key={number}
                type="button"
                class={pairTint(number)}
                aria-label={`Pair ${number}`}
                aria-pressed={number === lit}
                onClick={show}
                onFocus={show}
                onMouseEnter={show}
                onBlur={hide}
                onMouseLeave={hide}
              >
                {number}
              </button>
            );
          })}
        </div>
      )}
    </>
  );
}

interface HalfProps extends TableProps {
  side: Side;
  lit: number;
  onAim: (point: Point | undefined) => void;
}

/** A stroke adds points if it begins on an empty place, and otherwise removes them. */
interface Stroke {
  name: string;
  adds: boolean;
  last: Point;
}

let strokes = 0;

function Half({ side, boards, pairing, lit, onChange, onAim }: HalfProps): VNode {
  const [width, height] = boards.size;
  const points = boards[side];
  const paired = useMemo(() => pairing?.pairs?.map((pair) => pair[side]) ?? [], [pairing, side]);
  const marked = useMemo(() => {
    const clusters = pairing?.unpaired?.filter(({ board }) => board === side).map((cluster) => cluster.points) ?? [];
    return { clusters, sign: "?", kind: "spare" as const };
  }, [pairing, side]);

  const stroke = useRef<Stroke | undefined>(undefined);
  const placeOf = ([x, y]: Point): Point | undefined =>
    x >= 0 && x < width && y >= 0 && y < height ? [Math.floor(x), Math.floor(y)] : undefined;
  const paint = (place: Point, { name, adds, last }: Stroke): void => {
    stroke.current = { name, adds, last: place };
    onChange?.((now) => withPoints(now, side, cellsBetween(last, place), adds), name);
  };
  const end = (): void => {
    stroke.current = undefined;
  };
  const gestures: Gestures = {
    press(at) {
      const place = placeOf(at);
      place && paint(place, { name: `stroke ${++strokes}`, adds: !holds(points, place), last: place });
    },
    move(at) {
      const place = at && placeOf(at);
      onAim(place);
      if (place && stroke.current && !holds([stroke.current.last], place)) {
        paint(place, stroke.current);
      }
    },
    release: end,
    abandon: end,
  };

  const label = `The ${side} board`;
  const draw = (cursor: ComponentChildren): VNode => (
    <NimBoard {...{ label, points, paired, marked, lit }} size={boards.size}>
      {cursor}
    </NimBoard>
  );
  const describe = (at: Point): string => (holds(points, placeOf(at) ?? at) ? "a point" : "empty");
  return (
    <div>
      <p class="muted">
        {label}: {counted(points.length, "point")}
      </p>
      {onChange ? <Surface {...{ label, width, height, gestures, describe }}>{draw}</Surface> : draw(undefined)}
    </div>
  );
}

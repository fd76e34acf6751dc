import type { ComponentChildren, VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Point } from "../server/protocol";

export interface Gestures {
  /** Points are in cells from the lower left corner. The keyboard's are in the lower part of its cell. */
  press?(at: Point): void;
  move?(at: Point | undefined): void;
  release?(at: Point): void;
  abandon?(): void;
  /** Returns whether it has used the key. */
  key?(key: string): boolean;
}

interface SurfaceProps {
  label: string;
  width: number;
  height: number;
  gestures: Gestures;
  /** Says what is at the keyboard's cursor. */
  describe(at: Point): string;
  /** Draws a Board, with the cursor among its children. */
  children(cursor: ComponentChildren): ComponentChildren;
}

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Turns the mouse, touch and the keyboard into the same gestures on a grid. Holding Space is holding the button. */
export function Surface({ label, width, height, gestures, describe, children }: SurfaceProps): VNode {
  const [wanted, setCursor] = useState<Point>([0, height - 1]);
  const pressed = useRef(false);
  const help = useId();
  const within = ([x, y]: Point): Point => [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
  const inside = ([x, y]: Point): Point => [x + 0.5, y + 0.25];
  const cursor = within(wanted);

  const pointOf = (event: PointerEvent): Point => {
    const box = (event.currentTarget as Element).querySelector("svg")?.getBoundingClientRect() ?? new DOMRect();
    return [((event.clientX - box.left) / box.width) * width, ((box.bottom - event.clientY) / box.height) * height];
  };
  const press = (at: Point): void => {
    pressed.current = true;
    gestures.press?.(at);
  };
  const release = (at: Point | undefined): void => {
    if (pressed.current) {
      pressed.current = false;
      at ? gestures.release?.(at) : gestures.abandon?.();
    }
  };
  const isButton = (event: KeyboardEvent): boolean => event.key === " " || event.key === "Enter";
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = arrows[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (step) {
      const next = within([cursor[0] + step[0], cursor[1] + step[1]]);
      setCursor(next);
      gestures.move?.(inside(next));
    } else if (isButton(event)) {
      event.repeat || press(inside(cursor));
    } else if (!gestures.key?.(event.key)) {
      return;
    }
    event.preventDefault();
  };

  return (
    <div
      class="surface"
      style={{ "--columns": width, "--rows": height }}
      role="application"
      aria-label={label}
      aria-describedby={help}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard
      tabIndex={0}
      onPointerDown={(event) => {
        if (event.button === 0 && event.isPrimary) {
          event.currentTarget.setPointerCapture(event.pointerId);
          press(pointOf(event));
        }
      }}
      onPointerMove={(event) => event.isPrimary && gestures.move?.(pointOf(event))}
      onPointerUp={(event) => event.isPrimary && release(pointOf(event))}
      onPointerCancel={() => release(undefined)}
      onPointerLeave={() => gestures.move?.(undefined)}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && gestures.move?.(inside(cursor))}
      onBlur={() => release(undefined)}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => isButton(event) && release(inside(cursor))}
    >
      {children(<rect class="cursor" x={cursor[0]} y={-cursor[1] - 1} width={1} height={1} />)}
      <span id={help} hidden>
        The arrow keys move, and Space acts as the mouse's button.
      </span>
      <span class="unseen" aria-live="polite">
        Column {cursor[0] + 1}, row {height - cursor[1]}: {describe(inside(cursor))}
      </span>
    </div>
  );
}

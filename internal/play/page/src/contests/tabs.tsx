import type { VNode } from "preact";

export const SquareTab = (): VNode => <section class="card">Square Puzzle</section>;
export const NimTab = (): VNode => <section class="card">2D-Nim</section>;

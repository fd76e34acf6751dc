import type { VNode } from "preact";

export const TilingsTab = (): VNode => <section class="card">Tilings</section>;

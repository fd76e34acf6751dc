import type { VNode } from "preact";
import type { Problem } from "../server/problem";

export function RacePanel({ problem }: { problem: Problem }): VNode {
  return <section class="card">{problem.name}</section>;
}

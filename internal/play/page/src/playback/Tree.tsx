import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { isDeadEnd, pathTo, type TreeNode } from "./recording";

/** The parts of SVG paths for each node, in the order of the steps. The tree fills a unit square. */
interface Drawing {
  dots: string[];
  edges: string[];
}

/** The leaves stand evenly in the order of the search, and any other node over the middle of its children. */
function draw(nodes: TreeNode[]): Drawing {
  const leaves = nodes.filter(({ taken }) => taken === 0);
  const deepest = Math.max(1, ...nodes.map(({ depth }) => depth));
  const spans = new Map(leaves.map((leaf, k) => [leaf, { left: k, right: k }]));
  const across = (node: TreeNode): number => {
    const { left, right } = spans.get(node) ?? { left: 0, right: 0 };
    return (left + right) / 2;
  };
  for (const node of nodes.toReversed()) {
    if (node.parent) {
      spans.set(node.parent, { left: across(node), right: spans.get(node.parent)?.right ?? across(node) });
    }
  }
  const at = (node: TreeNode): string =>
    `${((across(node) + 0.5) / leaves.length).toFixed(4)} ${(node.depth / deepest).toFixed(4)}`;
  return {
    dots: nodes.map((node) => `M${at(node)}h0`),
    edges: nodes.map((node) => `M${at(node.parent ?? node)}L${at(node)}`),
  };
}

/** Draws a search tree: all of it faintly, what has been searched up to a node, and the way to that node. */
export function Tree({ nodes, node }: { nodes: TreeNode[]; node: TreeNode }): VNode {
  const { dots, edges } = useMemo(() => draw(nodes), [nodes]);
  const whole = useMemo(() => edges.join(""), [edges]);
  const join = (parts: string[], some: TreeNode[]): string => some.map(({ step }) => parts[step - 1]).join("");
  const searched = nodes.slice(0, node.step);
  const solved = searched.filter((step) => step.solved);
  return (
    <svg
      class={nodes.length > 300 ? "tree crowded" : "tree"}
      viewBox="0 0 1 1"
      preserveAspectRatio="none"
      role="img"
      aria-label="The search tree"
    >
      <path class="ahead" d={whole} />
      <path class="searched" d={join(edges, searched)} />
      <path class="dead" d={join(dots, searched.filter(isDeadEnd))} />
      <path class="way" d={join(edges, pathTo(node))} />
      <path class="here" d={join(dots, [node])} />
      <path class="solved" d={join(dots, solved)} />
    </svg>
  );
}

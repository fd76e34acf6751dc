import type { VNode } from "preact";
import { counted, grouped, sentence } from "../ui/format";
import { isDeadEnd, pathTo, type Recording, type TreeNode } from "./recording";
import type { Scene } from "./scenes";
import { Tree } from "./Tree";

interface SideProps {
  title: string;
  /** How the solver chooses its item. */
  rule: string;
  recording: Recording;
  /** The number of the step to show. A search that has ended by then stays at its last. */
  step: number;
  scene: Scene;
}

/** Shows one search at one of its steps. */
export function Side({ title, rule, recording, step, scene }: SideProps): VNode | null {
  const { nodes, end } = recording;
  const node = nodes[Math.min(step, nodes.length) - 1];
  if (!node) {
    return null;
  }
  const taken = pathTo(node).flatMap(({ tried }) => tried ?? []);
  const total = `${end.finished ? "" : "over "}${grouped(nodes.length)}`;
  return (
    <section class="side" aria-label={title}>
      <div>
        <h3>
          {title} {end.finished && node.step === nodes.length && <span class="done">done</span>}
        </h3>
        <p class="muted">{rule}</p>
      </div>
      {scene(taken, node)}
      <div class="telling">
        <p>{move(node, nodes[node.step - 2])}</p>
        <p class={node.solved ? "good" : isDeadEnd(node) ? "bad" : "next"}>{outlook(node)}</p>
      </div>
      <Tree nodes={nodes} node={node} />
      <p class="tally">
        Step {grouped(node.step)} of {total} · {counted(node.deadEnds, "dead end")}
        {node.solutions > 0 && ` · ${counted(node.solutions, "solution")}`}
      </p>
    </section>
  );
}

/** Says how the search came to a node from the one before. */
function move({ parent, branch, tried }: TreeNode, before: TreeNode | undefined): string {
  if (!parent?.item) {
    return "Nothing is chosen yet.";
  }
  const deed = tried
    ? `tries ${parent.item.bounded ? "choice" : "option"} ${branch} of ${parent.branches}`
    : "takes no further option";
  return `It ${before === parent ? "" : "backs up, and "}${deed} for ${parent.item.words}.`;
}

function outlook({ item, branches }: TreeNode): string {
  if (!item) {
    return "Everything is covered: a solution.";
  }
  const noun = item.bounded ? "choice" : "option";
  const left = branches === 0 ? `no ${noun} left: a dead end` : counted(branches, noun);
  return sentence(`${item.words} has ${left}`);
}

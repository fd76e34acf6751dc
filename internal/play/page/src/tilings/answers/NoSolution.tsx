import type { VNode } from "preact";
import { useJob } from "../../server/job";
import { about, withSvg } from "../../server/problem";
import { CommandLine } from "../../ui/CommandLine";
import { Conflict } from "../../ui/Conflict";
import { Message } from "../../ui/controls";
import { Figure } from "../../ui/Figure";
import { sentence } from "../../ui/format";
import { Working } from "../../ui/Working";
import type { Inquest } from "../model/inquest";
import { inventory } from "../model/inventory";
import { problem } from "../model/puzzle";
import { tables } from "../model/shapes";

const maxNamed = 20;

/** Shows why there is no solution, and what comes closest. The notes of the search have any colouring argument. */
export function NoSolution({ inquest, notes }: { inquest: Inquest; notes: string[] }): VNode {
  const drawing = notes.find((note) => note.includes("\n"));
  const remarks = inquest.verdict.reason ? [inquest.verdict.reason] : notes.filter((note) => note !== drawing);
  return (
    <>
      <div class="verdict stack">
        <h2>No solution</h2>
        {remarks.map((remark) => (
          <p key={remark}>{sentence(remark)}</p>
        ))}
        {drawing && <Colouring text={drawing} />}
      </div>
      <Nearest inquest={inquest} />
      {inquest.conflict && <Conflict job={inquest.conflict} />}
    </>
  );
}

/** Shows the colouring as text until the command has drawn it. */
function Colouring({ text }: { text: string }): VNode {
  const request = withSvg(about(problem.peek(), "solve", "--json"), "why.svg");
  const svg = useJob(() => request, [text])?.svg.value;
  return <div class="argument">{svg ? <Figure svg={svg} label="The colouring" /> : <pre>{text}</pre>}</div>;
}

function Nearest({ inquest: { approach, closest } }: { inquest: Inquest }): VNode {
  const { unmet, unmet_bound: bound, proven, open = [], placements } = closest.answer.value ?? {};
  const measure = inventory.value?.solid ? "a volume" : "an area";
  const space = `${measure} of ${unmet} ${tables.value?.top.gaps ? "unplaced" : "uncovered"}`;
  const names = open.slice(0, maxNamed).map(({ name, missing }) => (missing > 1 ? `${missing} × ${name}` : name));
  const lacking = `It lacks ${names.join(", ")}${open.length > maxNamed ? " and more" : ""}. `;
  return (
    <div class="result">
      {unmet !== undefined && (
        <div>
          <h3>
            The closest {placements ? "packing" : "answer"}
            {!proven && " so far"}
          </h3>
          <p>
            It is shown above, and leaves {placements ? space : `a demand of ${unmet} unmet`}.{" "}
            {open.length > 0 && lacking}
            {proven ? "None comes closer." : bound ? `None leaves less than ${bound}.` : ""}
          </p>
        </div>
      )}
      {approach.busy && (
        <Working job={approach} doing={`Looking for ${unmet === undefined ? "the closest answer" : "a closer one"}`} />
      )}
      {!approach.busy && unmet === undefined && !approach.error && <p>Stopped before anything close was found.</p>}
      <Message text={approach.error} />
      <CommandLine args={approach.request.args} />
    </div>
  );
}

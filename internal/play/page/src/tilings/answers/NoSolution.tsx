import type { VNode } from "preact";
import type { Job } from "../../server/job";
import type { Answer } from "../../server/protocol";
import { CommandLine } from "../../ui/CommandLine";
import { Message } from "../../ui/controls";
import { Figure } from "../../ui/Figure";
import { sentence } from "../../ui/format";
import { Working } from "../../ui/Working";
import { inventory } from "../model/inventory";
import { approaching, type Closest, type Explanation, explaining } from "../model/results";
import { tables } from "../model/shapes";

const maxNamed = 20;

/** Shows why there is no solution, and what comes closest. The notes have any colouring argument. */
export function NoSolution({ answer, notes }: { answer: Answer; notes: string[] }): VNode {
  return (
    <>
      <div class="verdict stack">
        <h2>No solution</h2>
        {answer.reason ? (
          <p>{sentence(answer.reason)}</p>
        ) : (
          notes.map((note) => (note.includes("\n") ? <pre key={note}>{note}</pre> : <p key={note}>{sentence(note)}</p>))
        )}
      </div>
      {approaching.value && <Nearest job={approaching.value} />}
      {explaining.value && <Conflict job={explaining.value} />}
    </>
  );
}

function Conflict({ job }: { job: Job<Explanation> }): VNode {
  const answer = job.answer.value;
  const svg = job.file.value;
  return (
    <div class="result">
      {job.busy && <Working job={job} doing="Looking for what conflicts" />}
      {answer?.reason && (
        <div class="stack">
          <h3>What conflicts</h3>
          <p class="conflict">{answer.reason}</p>
          {typeof svg === "string" && <Figure svg={svg} label="The cells and pieces that conflict" />}
        </div>
      )}
      {!job.busy && !answer?.reason && !job.error && <p>Stopped before a conflict was found.</p>}
      <Message text={job.error} />
      <CommandLine args={job.request.args} />
    </div>
  );
}

function Nearest({ job }: { job: Job<Closest> }): VNode {
  const { unmet, unmet_bound: bound, proven, open = [], placements } = job.answer.value ?? {};
  const measure = inventory.value?.solid ? "a volume" : "an area";
  const left = placements
    ? `${measure} of ${unmet} ${tables.value?.top.gaps ? "unplaced" : "uncovered"}`
    : `a demand of ${unmet} unmet`;
  const lacking = open.slice(0, maxNamed).map(({ name, missing }) => (missing > 1 ? `${name} (${missing})` : name));
  return (
    <div class="result">
      {job.busy && <Working job={job} doing="Looking for the closest answer" />}
      {unmet !== undefined && (
        <div>
          <h3>
            The closest {placements ? "packing" : "answer"}
            {!proven && " so far"}
          </h3>
          <p>
            It is shown above, and leaves {left}.
            {open.length > 0 && ` It lacks ${lacking.join(", ")}${open.length > maxNamed ? " and more" : ""}.`}{" "}
            {proven ? "None comes closer." : `None leaves less than ${bound}.`}
          </p>
        </div>
      )}
      {!job.busy && unmet === undefined && !job.error && <p>Stopped before anything close was found.</p>}
      <Message text={job.error} />
      <CommandLine args={job.request.args} />
    </div>
  );
}

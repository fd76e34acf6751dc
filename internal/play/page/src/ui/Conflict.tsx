import type { VNode } from "preact";
import type { Job } from "../server/job";
import { CommandLine } from "./CommandLine";
import { Message } from "./controls";
import { Figure } from "./Figure";
import { Working } from "./Working";

/** Shows what `explain` finds. */
export function Conflict({ job }: { job: Job }): VNode {
  const reason = job.answer.value?.reason;
  const svg = job.svg.value;
  return (
    <div class="result">
      {job.busy && <Working job={job} doing="Looking for what conflicts" />}
      {reason && (
        <div class="argument">
          <h3>What conflicts</h3>
          {svg && <Figure svg={svg} label="The cells and pieces that conflict" />}
          <details open={reason.length < 400}>
            <summary class="muted">In words</summary>
            <p class="conflict">{reason}</p>
          </details>
        </div>
      )}
      {!job.busy && !reason && !job.error && <p>Stopped before a conflict was found.</p>}
      <Message text={job.error} />
      <CommandLine args={job.request.args} />
    </div>
  );
}

import type { VNode } from "preact";
import { RaceButton } from "../../race/RacePanel";
import { connected } from "../../server/connection";
import type { Job } from "../../server/job";
import { about } from "../../server/problem";
import { CommandLine } from "../../ui/CommandLine";
import { Button, Message } from "../../ui/controls";
import { counted, grouped } from "../../ui/format";
import { useReveal } from "../../ui/useReveal";
import { Working } from "../../ui/Working";
import { refusal } from "../model/inventory";
import { pinned } from "../model/pins";
import { isTiling, problem, puzzle } from "../model/puzzle";
import { carried, count, counting, distinct, inquest, solutions, solve, upToSymmetry } from "../model/results";
import type { Solutions } from "../model/solutions";
import { Areas } from "./Areas";
import { NoSolution } from "./NoSolution";

/** The buttons that ask about the present problem, and the answers. */
export function Questions(): VNode {
  const tiling = isTiling(puzzle.now.value);
  const disabled = !connected.value || refusal.value !== undefined;
  const search = solutions.value;
  const first = about(problem.value, distinct.value.length > 0 ? "list" : "solve", ...distinct.value);
  const solved = useReveal<HTMLDivElement>(search);
  const totalled = useReveal<HTMLDivElement>(counting.value);
  return (
    <div class="questions stack">
      <div class="row">
        <Button kind="primary" icon="play" disabled={disabled} onClick={solve}>
          {pinned.value.length > 0 ? "Solve the rest" : "Solve"}
        </Button>
        <Button disabled={disabled} onClick={count}>
          Count
        </Button>
        {tiling && (
          <label class="check">
            <input
              type="checkbox"
              checked={upToSymmetry.value}
              onChange={(event) => (upToSymmetry.value = event.currentTarget.checked)}
            />
            Up to symmetry
          </label>
        )}
        <RaceButton problem={problem.value} disabled={disabled} />
        <span class="grow" />
        {tiling && <Areas />}
      </div>
      <div class="stack" aria-live="polite">
        {carried.value && <p class="muted">This is still a solution. Solve again to step through them.</p>}
        {search && !inquest.value && (
          <div ref={solved} class="result">
            <Stepper search={search} />
          </div>
        )}
        {inquest.value && <NoSolution inquest={inquest.value} notes={search?.job.value?.notes.value ?? []} />}
        {counting.value && (
          <div ref={totalled} class="result">
            <Count job={counting.value} />
          </div>
        )}
        {!search && !counting.value && <CommandLine args={first.args} />}
      </div>
    </div>
  );
}

function Stepper({ search }: { search: Solutions }): VNode {
  const job = search.job.value;
  const stopped = job && !job.busy && !job.error && job.ending.value?.exit !== 0;
  return (
    <>
      {search.shown && (
        <div class="row">
          <Button icon="previous" label="Previous solution" disabled={!search.hasPrevious} onClick={search.previous} />
          <Button icon="next" label="Next solution" disabled={!search.hasNext} onClick={search.next} />
          <strong>
            Solution {grouped(search.index + 1)}
            {search.complete && ` of ${grouped(search.found)}`}
          </strong>
        </div>
      )}
      {job && search.waiting && <Working job={job} doing={search.shown ? "Looking for another" : "Solving"} />}
      {search.shown &&
        job?.notes.value.map((note) => (
          <p key={note} class="muted">
            {note}
          </p>
        ))}
      {stopped && <p>Stopped before {search.shown ? "another" : "a"} solution was found.</p>}
      <Message text={job?.error} />
      {job && <CommandLine args={job.request.args} />}
    </>
  );
}

function Count({ job }: { job: Job }): VNode {
  const { count: total, partial } = job.answer.value ?? {};
  const classes = job.request.args.includes("--distinct");
  return (
    <>
      {job.busy && <Working job={job} doing="Counting" />}
      {total !== undefined && (
        <p class={total.length > 40 ? "count long" : "count"}>
          <strong>{grouped(total)}</strong> {total === "1" ? "solution" : "solutions"}
          {classes && " up to symmetry"}
          {total.length > 20 && <span class="muted"> ({counted(total.length, "digit")})</span>}
        </p>
      )}
      {!job.busy && total === undefined && !job.error && (
        <p>
          Stopped
          {partial && partial !== "0"
            ? `. There are at least ${counted(partial, "solution")}.`
            : " before the count was known."}
        </p>
      )}
      <Message text={job.error} />
      <CommandLine args={job.request.args} />
    </>
  );
}

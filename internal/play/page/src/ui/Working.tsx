import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Job } from "../server/job";
import { Button } from "./controls";
import { counted, duration } from "./format";

interface WorkingProps {
  job: Job<unknown>;
  doing: string;
  /** By default, Stop stops the job. */
  onStop?: () => void;
}

/** Shows a running job's progress, with a button that stops it. It fades in late, so a quick job does not flicker. */
export function Working({ job, doing, onStop = job.stop }: WorkingProps): VNode {
  const { nodes, solutions, seconds_left: left } = job.progress.value ?? {};
  const [now, setNow] = useState(performance.now());
  useEffect(() => {
    const clock = setInterval(() => setNow(performance.now()), 250); // not every search reports progress
    return () => clearInterval(clock);
  }, []);
  const facts = [
    duration(Math.max(0, now - job.began) / 1000),
    nodes && counted(nodes, "node"),
    solutions && solutions !== "0" && `${counted(solutions, "solution")} so far`,
    left && `about ${duration(left)} left`,
  ];
  return (
    <div class="working">
      <span class="spinner" />
      <div>
        <strong>{doing}…</strong>
        <div class="muted" aria-live="off">
          {facts.filter(Boolean).join(" · ")}
        </div>
      </div>
      <Button icon="stop" onClick={onStop}>
        Stop
      </Button>
    </div>
  );
}

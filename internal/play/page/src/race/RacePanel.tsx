import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Playback } from "../playback/Playback";
import type { Scene } from "../playback/scenes";
import { connected, server } from "../server/connection";
import type { Problem } from "../server/problem";
import { CommandLine } from "../ui/CommandLine";
import { Button, Choice, Message } from "../ui/controls";
import { counted, duration } from "../ui/format";
import { useReveal } from "../ui/useReveal";
import { Chart } from "./Chart";
import { benchArgs, Race, type Rules, solvers } from "./race";
import { disagreement, standingsOf, summary } from "./standing";
import "./race.css";

const limits = [1, 3, 10, 30, 100, 1000];
const chosen = signal<Partial<Rules>>({});

/** With too few cores, a race at once would be won by whichever solver the system happened to run first. */
const rules = computed<Rules>(() => ({
  goal: "solve",
  start: server.value.cores < solvers.length ? "in turn" : "together",
  limit: 10,
  ...chosen.value,
}));

function change(some: Partial<Rules>): void {
  chosen.value = { ...chosen.peek(), ...some };
}

const latest = signal<Race | undefined>(undefined);

function startRace(problem: Problem): void {
  latest.peek()?.stop();
  latest.value = new Race(problem, rules.peek());
}

/** Starts the race from the top of a tab, where its panel is out of sight. */
export function RaceButton({ problem, disabled }: { problem: Problem; disabled?: boolean }): VNode {
  return (
    <Button icon="flag" disabled={disabled || !connected.value} onClick={() => startRace(problem)}>
      Race
    </Button>
  );
}

interface RacePanelProps {
  problem: Problem;
  /** What a user should know of how the problem is put to the solvers. */
  remark?: string;
  /** Draws a step of the playback, for a problem that is no puzzle. */
  scene?: Scene;
  /** Opens a problem that suits the playback, and returns it. */
  openExample?: () => Problem;
}

/** The race and the playback. An edit of the problem stops and clears them. */
export function RacePanel({ problem, remark, scene, openExample }: RacePanelProps): VNode {
  const race = latest.value?.problem === problem ? latest.value : undefined;
  const panel = useReveal<HTMLElement>(race);
  useEffect(() => race?.stop, [race]);
  const running = race && !race.over.value;
  return (
    <>
      <section ref={panel} class="card stack race" aria-label="The race">
        <div>
          <h2>The race</h2>
          <p class="muted">Four solvers get this problem, on one thread each. {remark}</p>
        </div>
        <div class="row">
          <Button
            kind="primary"
            disabled={!connected.value}
            icon={running ? "stop" : "play"}
            onClick={running ? race.stop : () => startRace(problem)}
          >
            {running ? "Stop the race" : "Start the race"}
          </Button>
          <Settings />
        </div>
        {race && <Results race={race} />}
      </section>
      <Playback problem={problem} scene={scene} openExample={openExample} />
    </>
  );
}

function Settings(): VNode {
  const { goal, start, limit } = rules.value;
  return (
    <>
      <Choice
        label="Goal of the race"
        value={goal}
        options={[
          ["solve", "Find one"],
          ["count", "Count all"],
        ]}
        onChange={(goal) => change({ goal })}
      />
      <Choice
        label="Start of the race"
        value={start}
        options={[
          ["together", "At once"],
          ["in turn", "One after another"],
        ]}
        onChange={(start) => change({ start })}
      />
      <select
        aria-label="Time limit"
        value={limit}
        onChange={(event) => change({ limit: Number(event.currentTarget.value) })}
      >
        {limits.map((seconds) => (
          <option key={seconds} value={seconds}>
            up to {seconds} s each
          </option>
        ))}
      </select>
    </>
  );
}

function Results({ race }: { race: Race }): VNode {
  const standings = standingsOf(race);
  const alarm = disagreement(standings);
  const ranked = race.over.value && !alarm && standings.some(({ nodes }) => nodes);
  return (
    <>
      <Message text={alarm} />
      <Chart standings={standings} limit={race.rules.limit} ranked={ranked} />
      <p class="outcome" role="status">
        {race.over.value && !alarm && summary(standings)}
      </p>
      <Caveats race={race} />
      <CommandLine args={benchArgs(race.problem, race.rules)} />
    </>
  );
}

function Caveats({ race }: { race: Race }): VNode {
  const shared = race.rules.start === "together" && race.cores < solvers.length;
  const encoded = race.jobs.value.map((job) => job.stats.value).find((stats) => stats?.items);
  return (
    <>
      {shared && (
        <p class="caveat">
          The four solvers shared {counted(race.cores, "core")}, which slows them. Run them one after another for fairer
          times.
        </p>
      )}
      {race.hadCompany.value && <p class="caveat">Another search of this page was running, and shared the cores.</p>}
      <p class="muted">
        Each line on an axis is ten times the last. A node is an option tried, but for gophersat a decision, and for
        auto a step of any of its engines.{" "}
        {encoded &&
          `The problem has ${counted(encoded.items, "item")} and ${counted(encoded.options, "option")}. The times leave out the ${duration(encoded.encode)} that it took to read and encode. `}
        This is a single run. For a careful measurement, save the file and run:
      </p>
    </>
  );
}

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { connections } from "../server/connection";
import { useJob } from "../server/job";
import { about, type Problem } from "../server/problem";
import type { Inventory, Shape } from "../server/protocol";
import { CommandLine } from "../ui/CommandLine";
import { Button, Choice, Message } from "../ui/controls";
import { counted, grouped, sentence } from "../ui/format";
import { useReveal } from "../ui/useReveal";
import { Working } from "../ui/Working";
import { Player } from "./Player";
import { Recording } from "./recording";
import { Side } from "./Side";
import { linesScene, puzzleScene, type Scene } from "./scenes";
import "./playback.css";

interface PlaybackProps {
  problem: Problem;
  scene?: Scene;
  openExample?: () => Problem;
}

/** Plays back the searches of Dancing Links and of backtracking, side by side. An edit of the problem closes it. */
export function Playback({ problem, scene, openExample }: PlaybackProps): VNode {
  const [opened, setOpened] = useState<Problem>();
  const [extent, setExtent] = useState<"first" | "all">("first");
  const open = opened === problem;
  return (
    <section class="card stack playback" aria-label="Step by step">
      <div>
        <h2>Step by step</h2>
        <p class="muted">
          Dancing Links and plain backtracking both pick an item, such as a cell, and try each option for it. They
          differ in which item they pick. A small problem shows that best.
        </p>
      </div>
      <div class="row">
        <Button icon={open ? "close" : "play"} onClick={() => setOpened(open ? undefined : problem)}>
          {open ? "Close the steps" : "Show the steps"}
        </Button>
        {openExample && <Button onClick={() => setOpened(openExample())}>Try a small example</Button>}
        {open && (
          <Choice
            label="How far to search"
            value={extent}
            options={[
              ["first", "To the first solution"],
              ["all", "To the end"],
            ]}
            onChange={setExtent}
          />
        )}
      </div>
      {open && <Searches key={extent} problem={problem} scene={scene} all={extent === "all"} />}
    </section>
  );
}

function useRecording(problem: Problem, solver: string, all: boolean): Recording {
  const recording = useMemo(() => new Recording(problem, solver, all), [problem, solver, all, connections.value]);
  useEffect(() => recording.job.stop, [recording]);
  return recording;
}

const maxCells = 50_000;

const isDrawable = ({ cells, polygon }: Shape): boolean => (cells ? cells.length <= maxCells : polygon !== undefined);

/** Draws a puzzle. Of anything else, which `pieces` may refuse, it lists the options. */
function usePuzzleScene(problem: Problem): Scene {
  const request = about(problem, "pieces", "--limit", "200", "--brief", "--json");
  const puzzle = useJob<Inventory>(() => request, [problem])?.answer.value;
  return useMemo(() => (puzzle && isDrawable(puzzle.board) ? puzzleScene(puzzle) : linesScene), [puzzle]);
}

function Searches({ problem, scene, all }: PlaybackProps & { all: boolean }): VNode {
  const links = useRecording(problem, "dlx", all);
  const plain = useRecording(problem, "backtrack", all);
  const usual = usePuzzleScene(problem);
  const busy = [links, plain].find(({ job }) => job.busy);
  const error = links.job.error ?? plain.job.error;
  const stop = (): void => {
    links.job.stop();
    plain.job.stop();
  };
  const player = useReveal<HTMLDivElement>(busy ? undefined : links);
  if (busy) {
    return <Working job={busy.job} doing="Recording the searches" onStop={stop} />;
  }
  if (error) {
    return <Message text={error} />;
  }
  if (links.nodes.length === 0 || plain.nodes.length === 0) {
    const { reason } = links.end;
    return <p>{reason ? `There are no steps, since no search is needed. ${sentence(reason)}` : "It was stopped."}</p>;
  }
  return (
    <>
      <div ref={player} class="stack">
        <Player last={Math.max(links.nodes.length, plain.nodes.length)}>
          {(step) => (
            <div class="sides">
              <Side
                title="Dancing Links"
                rule="It picks the item with the fewest options left."
                recording={links}
                step={step}
                scene={scene ?? usual}
              />
              <Side
                title="Backtracking"
                rule="It picks the first item that is not yet covered."
                recording={plain}
                step={step}
                scene={scene ?? usual}
              />
            </div>
          )}
        </Player>
      </div>
      <p>{moral(links, plain)}</p>
      <CommandLine args={links.job.request.args} />
    </>
  );
}

/** Compares the two searches. */
function moral(links: Recording, plain: Recording): string {
  const length = ({ nodes, end }: Recording): string =>
    `${end.finished ? "" : "over "}${counted(nodes.length, "step")}`;
  const lengths = `Dancing Links takes ${length(links)}, and backtracking ${length(plain)}.`;
  if (!links.end.finished) {
    return `${lengths} The page keeps only the first ${grouped(links.nodes.length)}, so try a smaller problem.`;
  }
  if (links.nodes.length < plain.nodes.length) {
    return `${lengths} Dancing Links knows how many options every item has left. So it makes forced moves first, and turns back as soon as any item has none. Backtracking finds that out only when it comes to that item. Its steps are much cheaper, though, so it can still win the race.`;
  }
  if (links.nodes.length === plain.nodes.length) {
    return `Both take ${length(links)}, so here it makes no difference which item is picked.`;
  }
  return `${lengths} Picking the item with the fewest options usually saves steps, but not always. The order of the items may suit backtracking, and on the way to a first solution either can be lucky.`;
}

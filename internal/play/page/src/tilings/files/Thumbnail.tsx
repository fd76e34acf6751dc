import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../../board/Board";
import { connected } from "../../server/connection";
import { Job } from "../../server/job";
import { about, withFile } from "../../server/problem";
import type { Answer, Request } from "../../server/protocol";
import { Figure } from "../../ui/Figure";
import { Icon } from "../../ui/Icon";
import { coloursFor } from "../editor/colours";
import type { Inventory } from "../model/inventory";
import { isTiling, type Puzzle, problemOf } from "../model/puzzle";

type File = Omit<Puzzle, "id">;

const maxArea = 2500;
const pictures = new Map<File["contents"], Promise<VNode | undefined>>();
let queue: Promise<unknown> = Promise.resolve();

async function finished<A>(request: Request): Promise<Job<A>> {
  const job = new Job<A>(request);
  await job.running.ended;
  return job;
}

/** Draws a small tiling puzzle, solved if that takes only a moment. */
async function draw(file: File): Promise<VNode | undefined> {
  const problem = problemOf(file);
  const known = (await finished<Inventory>(about(problem, "pieces", "--json", "--limit", "0"))).answer.value;
  if (!known || Number(known.board.area) > maxArea) {
    return undefined;
  }
  const solve = ["--json", "--seed", "1", "--threads", "1", "--timeout", "500ms"];
  if (known.grid || known.solid) {
    const svg = (await finished(withFile(about(problem, "solve", ...solve, "--svg", "small.svg"), "small.svg", null)))
      .file.value;
    return typeof svg === "string" ? <Figure svg={svg} label="" /> : undefined;
  }
  const { placements = [] } = (await finished<Answer>(about(problem, "solve", ...solve))).answer.value ?? {};
  return <Board label="" board={known.board} placements={placements} colourOf={coloursFor(placements)} />;
}

/** Thumbnails are drawn as they come into view, and one at a time, so they hold up no search. */
export function Thumbnail({ file }: { file: File }): VNode {
  const [picture, setPicture] = useState<VNode | undefined>(undefined);
  const box = useRef<HTMLDivElement>(null);
  const online = connected.value;
  useEffect(() => {
    const watcher = new IntersectionObserver(async (changes) => {
      if (changes.some((change) => change.isIntersecting)) {
        watcher.disconnect();
        const drawing = pictures.get(file.contents) ?? queue.then(() => draw(file));
        pictures.set(file.contents, drawing);
        queue = Promise.all([queue, drawing]);
        setPicture(await drawing);
      }
    });
    if (box.current && online && isTiling(file)) {
      watcher.observe(box.current);
    }
    return () => watcher.disconnect();
  }, [file, online]);
  return (
    <div ref={box} class="thumbnail" aria-hidden="true">
      {picture ?? <Icon name="file" />}
    </div>
  );
}

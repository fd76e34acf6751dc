import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../../board/Board";
import { connected } from "../../server/connection";
import { finished } from "../../server/job";
import { about, withSvg } from "../../server/problem";
import type { Contents, Inventory } from "../../server/protocol";
import { Figure } from "../../ui/Figure";
import { Icon } from "../../ui/Icon";
import { coloursFor } from "../editor/colours";
import { isTiling, type PuzzleFile, problemOf } from "../model/puzzle";

const maxArea = 2500;
const pictures = new Map<Contents, Promise<VNode | undefined>>();
let queue: Promise<unknown> = Promise.resolve();

/** Draws a small tiling puzzle, solved if that takes only a moment. */
async function draw(file: PuzzleFile): Promise<VNode | undefined> {
  const problem = problemOf(file);
  const known = (await finished<Inventory>(about(problem, "pieces", "--json", "--brief", "--limit", "0"))).answer.value;
  if (!known || Number(known.board.area) > maxArea) {
    return undefined;
  }
  const solve = about(problem, "solve", "--json", "--seed", "1", "--threads", "1", "--timeout", "500ms");
  if (known.grid || known.solid) {
    const svg = (await finished(withSvg(solve, "small.svg"))).svg.value;
    return svg ? <Figure svg={svg} label="" /> : undefined;
  }
  const { placements = [] } = (await finished(solve)).answer.value ?? {};
  return <Board label="" board={known.board} placements={placements} colourOf={coloursFor(placements)} />;
}

/** Thumbnails are drawn as they come into view, and one at a time, so they hold up no search. */
export function Thumbnail({ file }: { file: PuzzleFile }): VNode {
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

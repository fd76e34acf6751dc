import type { VNode } from "preact";
import { Button } from "../../ui/controls";
import { examples, summaryOf } from "../model/examples";
import { open, puzzle } from "../model/puzzle";
import { discard, openOwn, shelf } from "../model/shelf";
import { Thumbnail } from "./Thumbnail";

/** A strip of the user's earlier puzzles, and then the examples. */
export function Gallery(): VNode {
  const present = puzzle.now.value;
  return (
    <ul class="gallery" aria-label="Your puzzles, and examples">
      {shelf.value.map((file) => (
        <li key={file} class="own">
          <button type="button" title={file.name} onClick={() => openOwn(file)}>
            <Thumbnail file={file} />
            <span>{file.name}</span>
            <small>yours</small>
          </button>
          <Button
            kind="quiet"
            icon="close"
            label={`Forget ${file.name}`}
            onClick={() => confirm(`Forget your ${file.name}? This cannot be undone.`) && discard(file)}
          />
        </li>
      ))}
      {examples.map(({ title, file }) => (
        <li key={title}>
          <button
            type="button"
            title={summaryOf(file.contents)}
            aria-current={file.contents === present.contents}
            onClick={() => open(file)}
          >
            <Thumbnail file={file} />
            <span>{title}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

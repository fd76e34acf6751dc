import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Button, Message } from "../../ui/controls";
import { OpenAndSave } from "../../ui/FileControls";
import { readFile } from "../../ui/files";
import { blank, summaryOf } from "../model/examples";
import { open, puzzle } from "../model/puzzle";

const trouble = signal<{ id: string; text: string } | undefined>(undefined);

export async function openFromDisk(file: File): Promise<void> {
  const opened = await readFile(file);
  if (opened.contents === undefined) {
    trouble.value = { id: puzzle.now.peek().id, text: opened.trouble };
  } else {
    open({ name: file.name, contents: opened.contents, own: true });
  }
}

export function FileBar(): VNode {
  const { id, name, contents, own } = puzzle.now.value;
  const about = own ? undefined : summaryOf(contents);
  return (
    <>
      <div class="row file-bar">
        <h2 title={name}>{name}</h2>
        <p class="muted grow" title={about}>
          {about}
        </p>
        <Button kind="quiet" icon="plus" onClick={() => open(blank)}>
          New
        </Button>
        <OpenAndSave name={name} contents={contents} onOpen={openFromDisk} />
      </div>
      <Message text={trouble.value?.id === id ? trouble.value.text : undefined} />
    </>
  );
}

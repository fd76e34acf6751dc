import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { refuseSize } from "../../server/connection";
import { Button, Message } from "../../ui/controls";
import { contentsOf, download } from "../../ui/files";
import { blank, summaryOf } from "../model/examples";
import { open, puzzle } from "../model/puzzle";

const trouble = signal<{ id: string; text: string } | undefined>(undefined);

export async function openFromDisk(file: File | undefined): Promise<void> {
  if (!file) {
    return;
  }
  const tooLarge = refuseSize(file.size)?.error;
  const contents = tooLarge ? undefined : await contentsOf(file).catch(() => undefined);
  if (contents === undefined) {
    trouble.value = { id: puzzle.now.peek().id, text: `${file.name}: ${tooLarge ?? "It could not be read."}` };
  } else {
    open({ name: file.name, contents, own: true });
  }
}

export function FileBar(): VNode {
  const chooser = useRef<HTMLInputElement>(null);
  const { id, name, contents, own } = puzzle.now.value;
  const about = own ? undefined : summaryOf(contents);
  const chosen = async (input: HTMLInputElement): Promise<void> => {
    await openFromDisk(input.files?.[0]);
    input.value = ""; // so that the same file can be chosen again
  };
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
        <Button kind="quiet" icon="open" onClick={() => chooser.current?.click()}>
          Open
        </Button>
        <Button kind="quiet" icon="save" onClick={() => download(name, contents)}>
          Save
        </Button>
        <input ref={chooser} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
      </div>
      <Message text={trouble.value?.id === id ? trouble.value.text : undefined} />
    </>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Message } from "../ui/controls";
import { isEditable, OpenAndSave, TextField } from "../ui/FileControls";
import { readFile } from "../ui/files";
import type { Input } from "./contest";

interface InputCardProps {
  input: Input;
  /** Says what the numbers mean. */
  format: string;
  /** The command's message about the input. */
  error: string | undefined;
  onChange: (changes: Partial<Input>, field?: string) => void;
}

/** The contest's input, to paste, edit, open and save. */
export function InputCard({ input, format, error, onChange }: InputCardProps): VNode {
  const { name, contents } = input;
  const [trouble, setTrouble] = useState<{ input: Input; text: string }>();
  const open = async (file: File): Promise<void> => {
    const opened = await readFile(file);
    if (opened.contents === undefined) {
      setTrouble({ input, text: opened.trouble });
    } else {
      onChange({ name: file.name, contents: opened.contents, case: 1 });
    }
  };
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      event.stopPropagation(); // or the tab of tilings would take it
      open(file);
    }
  };
  return (
    <section class="card stack" aria-label="Input" onDrop={drop}>
      <div class="row tight">
        <h2 class="grow">Input</h2>
        <OpenAndSave name={name} contents={contents} onOpen={open} />
      </div>
      {isEditable(contents) ? (
        <TextField
          label="The contest's input"
          text={contents}
          invalid={error !== undefined}
          placeholder="Paste the contest's input here."
          onChange={(text) => onChange({ contents: text }, "text")}
        />
      ) : (
        <div class="row">
          <p class="muted grow">
            {name} is {typeof contents === "string" ? "too long to show" : "not plain text"}.
          </p>
          <Button onClick={() => onChange({ contents: "", case: 1 })}>Clear the input</Button>
        </div>
      )}
      <Message text={trouble?.input === input ? trouble.text : error} />
      <p class="muted">{format}</p>
    </section>
  );
}

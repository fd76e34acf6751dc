import type { VNode } from "preact";
import { openFromDisk, openingError } from "../open";
import { Button, Message } from "../ui/controls";
import { isEditable, OpenAndSave, TextField } from "../ui/FileControls";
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
  return (
    <section class="card stack" aria-label="Input">
      <div class="row tight">
        <h2 class="grow">Input</h2>
        <OpenAndSave name={name} contents={contents} onOpen={openFromDisk} />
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
            {name} is {typeof contents === "string" ? "too long to show" : "not UTF-8 text, so it cannot be shown"}.
          </p>
          <Button onClick={() => onChange({ contents: "", case: 1 })}>Clear the input</Button>
        </div>
      )}
      <Message text={openingError.value ?? error} />
      <p class="muted">{format}</p>
    </section>
  );
}

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { refuseSize } from "../server/connection";
import { Button, Message } from "../ui/controls";
import { contentsOf, download } from "../ui/files";
import type { Input } from "./contest";

/** A browser takes too long to lay out more than this. */
const maxLength = 100_000;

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
  const chooser = useRef<HTMLInputElement>(null);
  const [trouble, setTrouble] = useState<{ input: Input; text: string }>();
  const open = async (field: HTMLInputElement): Promise<void> => {
    const file = field.files?.[0];
    if (!file) {
      return;
    }
    const tooLarge = refuseSize(file.size)?.error;
    const opened = tooLarge ? undefined : await contentsOf(file).catch(() => undefined);
    field.value = ""; // so that the same file can be chosen again
    if (opened === undefined) {
      setTrouble({ input, text: `${file.name}: ${tooLarge ?? "It could not be read."}` });
    } else {
      onChange({ name: file.name, contents: opened, case: 1 });
    }
  };
  // A long paste never goes into the text area, which would stall on it.
  const paste = (event: ClipboardEvent): void => {
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length > maxLength) {
      event.preventDefault();
      onChange({ contents: value.slice(0, selectionStart) + pasted + value.slice(selectionEnd) });
    }
  };
  return (
    <section class="card stack" aria-label="Input">
      <div class="row tight">
        <h2 class="grow">Input</h2>
        <Button kind="quiet" icon="open" onClick={() => chooser.current?.click()}>
          Open
        </Button>
        <Button kind="quiet" icon="save" onClick={() => download(name, contents)}>
          Save
        </Button>
        <input ref={chooser} type="file" hidden onChange={(event) => open(event.currentTarget)} />
      </div>
      {typeof contents === "string" && contents.length <= maxLength ? (
        <textarea
          aria-label="The contest's input"
          aria-invalid={error !== undefined}
          placeholder="Paste the contest's input here."
          rows={9}
          wrap="off"
          spellcheck={false}
          value={contents}
          onPaste={paste}
          onInput={(event) => onChange({ contents: event.currentTarget.value }, "text")}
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

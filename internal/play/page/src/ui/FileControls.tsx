import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Contents } from "../server/protocol";
import { Button } from "./controls";
import { download } from "./files";

/** A browser takes too long to lay out more than this in a text area. */
const maxLength = 100_000;

export const isEditable = (contents: Contents): contents is string =>
  typeof contents === "string" && contents.length <= maxLength;

interface OpenAndSaveProps {
  name: string;
  contents: Contents;
  onOpen: (file: File) => Promise<void>;
}

export function OpenAndSave({ name, contents, onOpen }: OpenAndSaveProps): VNode {
  const chooser = useRef<HTMLInputElement>(null);
  const open = async (input: HTMLInputElement): Promise<void> => {
    if (input.files?.[0]) {
      await onOpen(input.files[0]);
    }
    input.value = ""; // so that the same file can be chosen again
  };
  return (
    <>
      <Button kind="quiet" icon="open" onClick={() => chooser.current?.click()}>
        Open
      </Button>
      <Button kind="quiet" icon="save" onClick={() => download(name, contents)}>
        Save
      </Button>
      <input ref={chooser} type="file" hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}

interface TextFieldProps {
  label: string;
  text: string;
  invalid: boolean;
  placeholder?: string;
  onChange: (text: string) => void;
}

/** Edits a file's text, and keeps its line endings. */
export function TextField({ label, text, invalid, placeholder, onChange }: TextFieldProps): VNode {
  const change = (value: string): void => onChange(text.includes("\r\n") ? value.replace(/\r?\n/g, "\r\n") : value);
  // A long paste never goes into the text area, which would stall on it.
  const paste = (event: ClipboardEvent): void => {
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length > maxLength) {
      event.preventDefault();
      change(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
    }
  };
  return (
    <textarea
      aria-label={label}
      aria-invalid={invalid}
      placeholder={placeholder}
      rows={11}
      wrap="off"
      spellcheck={false}
      value={text.replaceAll("\r\n", "\n")}
      onPaste={paste}
      onInput={(event) => change(event.currentTarget.value)}
    />
  );
}

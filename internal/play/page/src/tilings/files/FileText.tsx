import type { VNode } from "preact";
import { openFile } from "../../open";
import { Field, Message } from "../../ui/controls";
import { isEditable, TextField } from "../../ui/FileControls";
import { NumberInput } from "../../ui/NumberInput";
import { edit } from "../model/edits";
import { refusal, warnings } from "../model/inventory";
import { amend, hasCases, isTiling, puzzle } from "../model/puzzle";
import { counting, solutions } from "../model/results";
import { tables } from "../model/shapes";

const formats = "toml dlx json matrix sudoku square nim burrtools cover ec orlib scp cnf wcnf opb".split(" ");

/** The file itself: its name, its format and its text. */
export function FileText(): VNode {
  const file = puzzle.now.value;
  const { contents } = file;
  const searchError = solutions.value?.job.value?.error ?? counting.value?.error;
  const error = isTiling(file) ? refusal.value : searchError;
  const doubts = isTiling(file)
    ? warnings.value
    : ((solutions.value?.job.value ?? counting.value)?.warnings.value ?? []);
  const rename = (input: HTMLInputElement): void => {
    if (input.reportValidity()) {
      amend({ name: input.value.trim() });
    }
  };
  const readAs = (format: string): void =>
    format === "square" || format === "nim" ? openFile({ ...file, format }) : amend({ format: format || undefined });
  return (
    <section class="card stack" aria-label="The file">
      <h2>The file</h2>
      <div class="row bottom">
        <div class="grow">
          <Field label="Name">
            <input
              key={file.name}
              type="text"
              required
              pattern="[^\/]*[^\/\s][^\/]*"
              defaultValue={file.name}
              onChange={(event) => rename(event.currentTarget)}
            />
          </Field>
        </div>
        <Field label="Format (--from)">
          <select value={file.format ?? ""} onChange={(event) => readAs(event.currentTarget.value)}>
            <option value="">By its ending</option>
            {formats.map((format) => (
              <option key={format}>{format}</option>
            ))}
          </select>
        </Field>
        {hasCases(file) && (
          <Field label="Case">
            <NumberInput label="Case" value={file.case ?? 1} min={1} onChange={(number) => amend({ case: number })} />
          </Field>
        )}
      </div>
      {isEditable(contents) ? (
        <TextField
          label="Text of the file"
          text={contents}
          invalid={error !== undefined}
          onChange={(text) => edit("text", () => text, "text")}
        />
      ) : (
        <p class="muted">
          The file is{" "}
          {typeof contents === "string" ? "too long to show" : "not UTF-8 text, so it cannot be edited here"}. It can be
          solved and saved.
        </p>
      )}
      <Message text={tables.value?.pieces.length === 0 ? undefined : error} />
      {doubts.length > 0 && <p class="caveat">{doubts.join("\n")}</p>}
    </section>
  );
}

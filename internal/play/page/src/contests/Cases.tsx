import type { VNode } from "preact";
import type { Answer } from "../server/protocol";
import { Button } from "../ui/controls";
import { counted, grouped } from "../ui/format";
import { NumberInput } from "../ui/NumberInput";

export type Status = Answer["status"];

const pageSize = 10;
const words = { sat: "yes", unsat: "no", unknown: "?" };

interface CasesProps {
  /** Of each case that is known. */
  statuses: Status[];
  chosen: number;
  onChoose: (number: number) => void;
}

/** A button for each case with its verdict, a page of them at a time. A single case needs none. */
export function Cases({ statuses, chosen, onChoose }: CasesProps): VNode | null {
  if (statuses.length < 2 && chosen === 1) {
    return null;
  }
  const start = Math.floor((Math.min(chosen, Math.max(1, statuses.length)) - 1) / pageSize) * pageSize;
  const end = start + pageSize;
  const paged = statuses.length > pageSize;
  const tally = (status: Status): string => grouped(statuses.filter((one) => one === status).length);
  return (
    <fieldset class="row cases" aria-label="Cases">
      {paged && <Button icon="previous" label="Earlier cases" disabled={start === 0} onClick={() => onChoose(start)} />}
      {statuses.slice(start, end).map((status, k) => (
        <Button key={start + k} pressed={start + k + 1 === chosen} onClick={() => onChoose(start + k + 1)}>
          {start + k + 1} <span class={status}>{words[status]}</span>
        </Button>
      ))}
      {paged && (
        <Button icon="next" label="Later cases" disabled={end >= statuses.length} onClick={() => onChoose(end + 1)} />
      )}
      {paged && (
        <NumberInput
          label="Case"
          value={chosen}
          min={1}
          max={statuses.length}
          onChange={(number = 1) => onChoose(number)}
        />
      )}
      <span class="muted">
        {counted(statuses.length, "case")}: {tally("sat")} yes, {tally("unsat")} no
      </span>
    </fieldset>
  );
}

import type { VNode } from "preact";
import { grouped } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { inventory } from "../model/inventory";
import { tables } from "../model/shapes";
import { useLatest } from "../model/useLatest";

const amount = (area: string): string => area.replace(/^\d+/, grouped).replace(/^0\.5$|\.5$/, "½");

/** Says whether the board's area and the pieces' agree. */
export function Areas(): VNode {
  const known = useLatest(inventory.value);
  if (!known) {
    return (
      <p class="areas" role="status">
        {tables.value?.pieces.length === 0 ? "No pieces yet" : "Areas not known"}
      </p>
    );
  }
  const { board, least, most, agree } = known.areas;
  const open = least === "0" ? "unlimited" : `${amount(least)} or more`;
  const pieces = most === undefined ? open : most === least ? amount(least) : `${amount(least)} to ${amount(most)}`;
  return (
    <p
      class={`areas ${agree ? "good" : "bad"}`}
      role="status"
      aria-busy={!inventory.value}
      title={agree ? undefined : known.reason}
    >
      <Icon name={agree ? "check" : "warning"} />
      <span>
        <strong>
          {known.solid ? "Volumes" : "Areas"} {agree ? "agree" : "differ"}
        </strong>{" "}
        board {amount(board)}, pieces {agree || most === least ? pieces : "cannot make that"}
      </span>
    </p>
  );
}

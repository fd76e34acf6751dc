import type { VNode } from "preact";
import { counted } from "../../ui/format";
import type { Status } from "../Cases";
import type { Boards, Pairing } from "./boards";

interface VerdictProps {
  status: Status | undefined;
  /** Whether it is that of the input before the last edit. */
  outdated: boolean;
  assemble: boolean;
  /** These are undefined for input that is too long to draw. */
  boards: Boards | undefined;
  pairing: Pairing | undefined;
}

export function Verdict(props: VerdictProps): VNode | null {
  const { status } = props;
  return status === "sat" || status === "unsat" ? (
    <div class={status === "sat" ? "verdict yes" : "verdict"} role="status" aria-busy={props.outdated}>
      <h2>{status === "sat" ? "Yes" : "No"}</h2>
      <p>{status === "sat" ? agreement(props) : difference(props)}</p>
    </div>
  ) : null;
}

function agreement({ assemble, pairing }: VerdictProps): string {
  if (pairing?.pairs?.length === 0) {
    return "Two empty boards match. Add some points.";
  }
  if (assemble) {
    return "The first board's clusters fit together to make the second board.";
  }
  return `Every cluster has a partner${pairing?.pairs ? `, in ${counted(pairing.pairs.length, "pair")}` : ""}.`;
}

function difference({ assemble, boards, pairing }: VerdictProps): string {
  if (assemble) {
    return boards && boards.first.length !== boards.second.length
      ? "The boards have different numbers of points."
      : "The first board's clusters cannot be put together to make the second board.";
  }
  if (!pairing?.unpaired) {
    return "Some cluster has no partner.";
  }
  const spare = counted(pairing.unpaired.length, "cluster has", "clusters have");
  return `${spare} no partner. The rest make ${counted(pairing.pairs?.length ?? 0, "pair")}.`;
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./controls";

/** Quotes a word for a POSIX shell, if it needs that. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Shows the command that does the same. The page's own --json is left out. */
export function CommandLine({ args }: { args: string[] }): VNode {
  const line = ["dovetail", ...args.filter((word) => word !== "--json").map(quoted)].join(" ");
  const [copied, setCopied] = useState("");
  const copy = (): void => {
    navigator.clipboard.writeText(line).then(
      () => setCopied(line),
      () => setCopied(""),
    );
  };
  return (
    <div class="command">
      <code>{line}</code>
      <Button kind="quiet" icon={copied === line ? "check" : "copy"} label="Copy the command" onClick={copy} />
    </div>
  );
}

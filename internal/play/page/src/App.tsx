import type { ComponentChildren, VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { NimTab } from "./contests/nim/NimTab";
import { SquareTab } from "./contests/square/SquareTab";
import { connect, connected } from "./server/connection";
import { storageFailed } from "./store/storage";
import { clearWork, future, past, redo, tab, undo, work } from "./store/work";
import { TilingsTab } from "./tilings/TilingsTab";
import { Button, Message } from "./ui/controls";

const tabs = [
  { id: "tilings", title: "Tilings", Content: TilingsTab },
  { id: "square", title: "Square Puzzle", Content: SquareTab },
  { id: "nim", title: "2D-Nim", Content: NimTab },
] as const;

export function App(): VNode {
  const shown = tabs.find(({ id }) => id === tab.value) ?? tabs[0];
  return (
    <>
      <header class="masthead">
        <div>
          <h1>
            <img src="icon.svg" alt="" width={26} height={26} />
            Dovetail
          </h1>
          <nav>
            {tabs.map(({ id, title }) => (
              <button key={id} type="button" aria-current={id === shown.id} onClick={() => (tab.value = id)}>
                {title}
              </button>
            ))}
          </nav>
          <div>
            <Button kind="quiet" icon="undo" label="Undo" disabled={past.value.length === 0} onClick={undo} />
            <Button kind="quiet" icon="redo" label="Redo" disabled={future.value.length === 0} onClick={redo} />
          </div>
        </div>
      </header>
      <main class="stack">
        <Troubles />
        <Guard key={shown.id}>
          <shown.Content />
        </Guard>
      </main>
    </>
  );
}

/** Work that makes a tab fail would be back after a reload, so there must be a way past it. */
function Guard({ children }: { children: ComponentChildren }): VNode {
  const [failure, retry] = useErrorBoundary((error) => reportError(error));
  const now = work.value;
  useEffect(() => failure && retry(), [now]);
  if (!failure) {
    return <>{children}</>;
  }
  return (
    <div class="row">
      <div class="grow">
        <Message text={`The page cannot show this work (${failure}). Undo the last step, or begin anew.`} />
      </div>
      <Button onClick={clearWork}>Begin anew</Button>
    </div>
  );
}

function Troubles(): VNode {
  return (
    <>
      {!connected.value && (
        <div class="row lost">
          <div class="grow">
            <Message text="The connection to Dovetail is lost, so nothing can be solved. Your work is kept. If dovetail play has ended, start it again, and use the address that it prints." />
          </div>
          <Button onClick={connect}>Try again</Button>
        </div>
      )}
      {storageFailed.value && (
        <Message text="The browser cannot store your work, so a reload would lose it. Save it as a file." />
      )}
    </>
  );
}

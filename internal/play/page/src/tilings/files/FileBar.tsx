import type { VNode } from "preact";
import { openFromDisk, openingError } from "../../open";
import { Button, Message } from "../../ui/controls";
import { OpenAndSave } from "../../ui/FileControls";
import { blank, summaryOf } from "../model/examples";
import { open, puzzle } from "../model/puzzle";

export function FileBar(): VNode {
  const { name, contents, own } = puzzle.now.value;
  const about = own ? undefined : summaryOf(contents);
  return (
    <>
      <div class="row file-bar">
        <h2 title={name}>{name}</h2>
        <p class="muted grow" title={about}>
          {about}
        </p>
        <Button kind="quiet" icon="plus" onClick={() => open(blank)}>
          New
        </Button>
        <OpenAndSave name={name} contents={contents} onOpen={openFromDisk} />
      </div>
      <Message text={openingError.value} />
    </>
  );
}

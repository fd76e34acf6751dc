import type { VNode } from "preact";
import { RacePanel } from "../race/RacePanel";
import type { Problem } from "../server/problem";
import { Message } from "../ui/controls";
import { Exports } from "../ui/Exports";
import { Questions } from "./answers/Questions";
import { OptionsViewer, PiecesViewer, TilingViewer } from "./answers/Viewer";
import { BoardEditor } from "./editor/BoardEditor";
import { chosenTile } from "./editor/hand";
import { Rules } from "./editor/Rules";
import { Tray } from "./editor/Tray";
import { FileBar } from "./files/FileBar";
import { FileText } from "./files/FileText";
import { Gallery } from "./files/Gallery";
import { editedPlace } from "./model/edits";
import { lesson } from "./model/examples";
import { refusal } from "./model/inventory";
import { presentPicture } from "./model/picture";
import { isTiling, open, problem, puzzle } from "./model/puzzle";
import { board, boardPending, outdated, tables } from "./model/shapes";
import "./tilings.css";
import "./editor/editor.css";

function openLesson(): Problem {
  open(lesson);
  return problem.peek();
}

export function TilingsTab(): VNode {
  const tiling = isTiling(puzzle.now.value);
  const editable = board.value !== undefined || boardPending.value;
  const toldElsewhere =
    tables.value?.pieces.length === 0 || (chosenTile.value && editedPlace.value === chosenTile.value.table);
  return (
    <>
      <Gallery />
      <div class="workbench">
        <div>
          <section class="card stack puzzle" aria-label="The puzzle">
            <FileBar />
            {board.value && (
              <div class="stack" inert={outdated.value}>
                <BoardEditor board={board.value} />
              </div>
            )}
            {boardPending.value && <div class="stage" />}
            {!editable && (tiling ? <TilingViewer /> : <OptionsViewer />)}
            <Message text={toldElsewhere ? undefined : refusal.value} />
            <Questions />
          </section>
          <RacePanel problem={problem.value} openExample={openLesson} />
        </div>
        <div>
          {editable && (
            <div class="stack" inert={outdated.value}>
              <Tray />
              <Rules />
            </div>
          )}
          {!editable && tiling && <PiecesViewer />}
          <FileText />
          <Exports
            problem={problem.value}
            disabled={refusal.value !== undefined}
            picture={tiling ? presentPicture : undefined}
          />
        </div>
      </div>
    </>
  );
}

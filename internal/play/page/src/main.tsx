import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/answers.css";
import "./app.css";
import { render } from "preact";
import { App } from "./App";
import { openGivenFile, takeDroppedFiles } from "./open";
import { connect } from "./server/connection";
import { restore } from "./store/storage";
import { redo, undo } from "./store/work";
import { keepHand } from "./tilings/editor/hand";
import { keepInventory } from "./tilings/model/inventory";
import { keepResults } from "./tilings/model/results";
import { keepShelf } from "./tilings/model/shelf";

/** Ctrl-Z, Ctrl-Shift-Z and Ctrl-Y steer the page's history. A text field keeps its own. */
function steerHistory(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const typing = event.target instanceof Element && event.target.matches("textarea, input[type=text]");
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !typing) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
}

await Promise.all([restore(), connect()]);
await keepShelf();
openGivenFile();
keepInventory();
keepResults();
keepHand();
takeDroppedFiles();
addEventListener("keydown", steerHistory);
render(<App />, document.body);

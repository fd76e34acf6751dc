import { openNim } from "../contests/nim/work";
import { openSquare } from "../contests/square/work";
import { server } from "../server/connection";
import { givenAt } from "../store/storage";
import { tab } from "../store/work";
import { keepHand } from "./editor/hand";
import { openFromDisk } from "./files/FileBar";
import { keepInventory } from "./model/inventory";
import { open } from "./model/puzzle";
import { keepResults } from "./model/results";
import { keepShelf } from "./model/shelf";

/** Sets the tab going, once the stored work is back. */
export function startTilings(): void {
  keepShelf();
  openGivenFile();
  keepInventory();
  keepResults();
  keepHand();
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      tab.value = "tilings";
      openFromDisk(file);
    }
  });
}

/** Opens the FILE of the command line once. The page's path is new each time that the command starts. */
function openGivenFile(): void {
  const { file } = server.peek();
  if (file && givenAt.peek() !== location.pathname) {
    givenAt.value = location.pathname;
    if (file.format === "square" || file.format === "nim") {
      (file.format === "square" ? openSquare : openNim)(file.contents, file.name);
    } else {
      tab.value = "tilings";
      open({ ...file, own: true });
    }
  }
}

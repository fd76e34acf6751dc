// Takes a file to the tab that suits it, whether it comes from the command line, the Open button or a drop.
import { computed, signal } from "@preact/signals";
import { openNim } from "./contests/nim/work";
import { openSquare } from "./contests/square/work";
import { refuseSize, server } from "./server/connection";
import { givenAt } from "./store/storage";
import { tab, type Work, work } from "./store/work";
import { isTiling, type PuzzleFile } from "./tilings/model/puzzle";
import { openOwn } from "./tilings/model/shelf";
import { contentsOf } from "./ui/files";

const failure = signal<{ text: string; work: Work; tab: string } | undefined>(undefined);

/** Why the last file could not be opened, until the user moves on. */
export const openingError = computed(() =>
  failure.value?.work === work.value && failure.value.tab === tab.value ? failure.value.text : undefined,
);

export function openFile(file: PuzzleFile): void {
  if (file.format === "square") {
    openSquare(file.contents, file.name);
  } else if (file.format === "nim") {
    openNim(file.contents, file.name);
  } else {
    tab.value = "tilings";
    openOwn(file);
  }
}

/** On a contest's tab, the file is that contest's input, unless its ending says that it is a puzzle. */
export async function openFromDisk(chosen: File): Promise<void> {
  const tooLarge = refuseSize(chosen.size)?.error;
  const contents = tooLarge ? undefined : await contentsOf(chosen).catch(() => undefined);
  if (contents === undefined) {
    const text = `${chosen.name}: ${tooLarge ?? "It could not be read."}`;
    failure.value = { text, work: work.peek(), tab: tab.peek() };
    return;
  }
  const file = { name: chosen.name, contents };
  const contest = ["square", "nim"].find((id) => id === tab.peek());
  openFile({ ...file, format: isTiling(file) ? undefined : contest });
}

/** Opens the FILE of the command line once. The page's path is new each time that the command starts. */
export function openGivenFile(): void {
  const { file } = server.peek();
  if (file && givenAt.peek() !== location.pathname) {
    givenAt.value = location.pathname;
    openFile(file);
  }
}

export function takeDroppedFiles(): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      openFromDisk(file);
    }
  });
}

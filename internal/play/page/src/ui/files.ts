// Moves contents between the page and the user's disk.
import { refuseSize } from "../server/connection";
import type { Contents } from "../server/protocol";

export function download(name: string, ...parts: Contents[]): void {
  const bytes = parts.map((part) =>
    typeof part === "string" ? part : Uint8Array.from(atob(part.base64), (byte) => byte.charCodeAt(0)),
  );
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(bytes, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Returns a file's contents, or else a message. */
export async function readFile(file: File): Promise<{ contents?: Contents; trouble: string }> {
  const tooLarge = refuseSize(file.size)?.error;
  const contents = tooLarge ? undefined : await contentsOf(file).catch(() => undefined);
  return { contents, trouble: `${file.name}: ${tooLarge ?? "It could not be read."}` };
}

/** Returns a file's text if it is UTF-8, and otherwise its bytes. Either way no byte is lost. */
async function contentsOf(file: Blob): Promise<Contents> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const reader = new FileReader();
    await new Promise((loaded) => {
      reader.onloadend = loaded;
      reader.readAsDataURL(new Blob([bytes]));
    });
    return { base64: String(reader.result).split(",")[1] ?? "" };
  }
}

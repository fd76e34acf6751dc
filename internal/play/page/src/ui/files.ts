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

/** Returns a file's text if it is UTF-8, and otherwise its bytes. Either way no byte is lost. */
export async function contentsOf(file: Blob): Promise<Contents> {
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

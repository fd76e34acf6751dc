// Changes single keys of a puzzle file, and leaves the rest of its text as it is, with its comments.
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

/** The keys that the editor knows. Until the command has accepted the file, their values may be anything. */
export interface Table {
  [key: string]: unknown;
}

/** The top of the file, [board], or the index of a [[piece]]. */
export type Place = "top" | "board" | number;

export interface Tables {
  top: Table;
  board: Table;
  pieces: Table[];
}

interface Layout {
  top: AST.TOMLKeyValue[];
  board?: AST.TOMLTable;
  pieces: AST.TOMLTable[];
}

const nameOf = (node: AST.TOMLKeyValue | AST.TOMLTable): string => getStaticTOMLValue(node.key).join(".");

/** The parser takes a byte-order mark for a key, so it is shown a space. */
const nodesOf = (text: string): (AST.TOMLKeyValue | AST.TOMLTable)[] =>
  parseTOML(text.replace(/^\uFEFF/, " "), { tomlVersion: "1.1" }).body[0].body;

function layoutOf(text: string): Layout {
  const nodes = nodesOf(text);
  const tables = nodes.filter((node) => node.type === "TOMLTable");
  const board = tables.find((table) => nameOf(table) === "board" && table.kind === "standard");
  const pieces = tables.filter((table) => nameOf(table) === "piece" && table.kind === "array");
  if (tables.length > pieces.length + (board ? 1 : 0)) {
    throw new Error("the file has other tables");
  }
  return { top: nodes.filter((node) => node.type === "TOMLKeyValue"), board, pieces };
}

/** Returns the file's tables, or undefined if it cannot be edited. */
export function tablesOf(text: string): Tables | undefined {
  const values = (pairs: AST.TOMLKeyValue[]): Table =>
    Object.fromEntries(pairs.map((pair) => [nameOf(pair), getStaticTOMLValue(pair.value)]));
  try {
    const { top, board, pieces } = layoutOf(withHeaders(text));
    return board && { top: values(top), board: values(board.body), pieces: pieces.map((piece) => values(piece.body)) };
  } catch {
    return undefined; // the command will say what is wrong
  }
}

/** Rewrites `board.size = …`, `board = {…}` and `piece = [{…}]` as tables with headers. */
function withHeaders(text: string): string {
  const source = (from: AST.TOMLNode, to = from): string => text.slice(from.range[0], to.range[1]);
  const linesOf = (node: AST.TOMLNode): string[] => {
    if (node.type !== "TOMLInlineTable") {
      throw new Error("a table is missing");
    }
    return node.body.map((pair) => source(pair));
  };
  const board: string[] = [];
  const pieces: string[] = [];
  const moved = layoutOf(text).top.filter((pair) => /^(board(\.|$)|piece$)/.test(nameOf(pair)));
  for (const pair of moved) {
    const inner = pair.key.keys[1];
    if (nameOf(pair) === "piece") {
      const tables = pair.value.type === "TOMLArray" ? pair.value.elements : [pair];
      pieces.push(...tables.flatMap((table) => ["", "[[piece]]", ...linesOf(table)]));
    } else {
      board.push(...(inner ? [source(inner, pair)] : linesOf(pair.value)));
    }
  }
  const rest = moved.reduceRight((left, pair) => withoutLines(left, pair), text);
  return append(rest, [...(board.length > 0 ? ["", "[board]", ...board] : []), ...pieces]);
}

function spell(value: unknown): string {
  if (typeof value === "string" && /^[^"\\\p{Cc}]*(\n[^"\\\p{Cc}]*)+$/u.test(value)) {
    return `"""\n${value}"""`;
  }
  if (Array.isArray(value)) {
    const tables = value.some((item) => typeof item === "object" && !Array.isArray(item));
    return tables ? `[\n${value.map((item) => `  ${spell(item)},\n`).join("")}]` : `[${value.map(spell).join(", ")}]`;
  }
  if (typeof value === "object" && value) {
    return `{ ${spellTable(value as Table).join(", ")} }`;
  }
  return typeof value === "string" ? JSON.stringify(value.toWellFormed()).replaceAll("\x7f", "\\u007f") : String(value);
}

/** Returns a line for each key that has a value. */
export function spellTable(table: Table): string[] {
  return Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : [`${key} = ${spell(value)}`]));
}

/** Puts new text in place of a range, with the line endings that the file has. */
function splice(text: string, from: number, to: number, added: string): string {
  return text.slice(0, from) + added.replace(/\r?\n/g, text.includes("\r\n") ? "\r\n" : "\n") + text.slice(to);
}

const lineStart = (text: string, at: number): number =>
  text.lastIndexOf("\n", at) + 1 || (text[0] === "\uFEFF" ? 1 : 0);
const nextLine = (text: string, at: number): number => text.indexOf("\n", at) + 1 || text.length;

function withoutLines(text: string, { range }: AST.TOMLNode): string {
  return splice(text, lineStart(text, range[0]), nextLine(text, range[1]), "");
}

function insertLines(text: string, at: number, lines: string[]): string {
  const unfinished = at === text.length && !text.endsWith("\n");
  return splice(text, at, at, `${unfinished ? "\n" : ""}${lines.join("\n")}\n`);
}

const append = (text: string, lines: string[]): string =>
  lines.length > 0 ? insertLines(text, text.length, lines) : text;

function withKey(text: string, place: Place, key: string, value: unknown): string {
  const layout = layoutOf(text);
  const table = place === "top" ? undefined : place === "board" ? layout.board : layout.pieces[place];
  const pairs = table?.body ?? layout.top;
  const old = pairs.find((pair) => nameOf(pair) === key);
  if (value === undefined) {
    return old ? withoutLines(text, old) : text;
  }
  if (old) {
    return splice(text, ...old.value.range, spell(value));
  }
  const last = pairs.at(-1) ?? table;
  const line = spellTable({ [key]: value });
  if (last) {
    return insertLines(text, nextLine(text, last.range[1]), line);
  }
  return insertLines(text, lineStart(text, nodesOf(text)[0]?.range[0] ?? 0), [...line, ""]);
}

/** Sets some keys of a table. Those whose value is undefined are removed. */
export function withKeys(text: string, place: Place, changes: Table): string {
  const tables = tablesOf(text);
  const table = typeof place === "number" ? tables?.pieces[place] : tables?.[place];
  const changed = Object.entries(changes).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(table?.[key]),
  );
  return changed.reduce((edited, [key, value]) => withKey(withHeaders(edited), place, key, value), text);
}

export function withPiece(text: string, table: Table): string {
  return append(withHeaders(text), ["", "[[piece]]", ...spellTable(table)]);
}

export function withoutPiece(original: string, index: number): string {
  const text = withHeaders(original);
  const [from, to] = layoutOf(text).pieces[index]?.range ?? [];
  if (from === undefined || to === undefined) {
    return original;
  }
  const before = text.slice(0, lineStart(text, from)).replace(/(?<=\n)\r?\n$/, "");
  return before + text.slice(nextLine(text, to));
}

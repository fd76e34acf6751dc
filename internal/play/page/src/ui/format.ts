import type { Moves } from "../server/protocol";

/** Groups the digits of a whole number, which as a string may have any length. */
export function grouped(count: string | number): string {
  const digits = String(count);
  const head = digits.length % 3 || 3;
  return digits.slice(0, head) + digits.slice(head).replace(/\d{3}/g, ",$&");
}

/** Returns "1 piece" or "1,200 pieces". */
export function counted(count: string | number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${String(count) === "1" ? one : many}`;
}

export function duration(seconds: number): string {
  const units: [name: string, length: number][] = [
    ["years", 365.25 * 86400],
    ["days", 86400],
    ["h", 3600],
    ["min", 60],
  ];
  const [name, length] = units.find((unit) => seconds >= 2 * unit[1]) ?? (seconds < 0.9995 ? ["ms", 0.001] : ["s", 1]);
  const amount = seconds / length;
  const notation = amount < 1e9 ? "standard" : "scientific";
  return `${amount.toLocaleString("en", { maximumFractionDigits: amount < 0.1 ? 3 : amount < 10 ? 1 : 0, notation })} ${name}`;
}

/** Makes a sentence of one of the command's phrases. */
export function sentence(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1) + (phrase.endsWith(".") ? "" : ".");
}

export const moveNames: [Moves, string][] = [
  ["fixed", "Slide only"],
  ["rotate", "Turn"],
  ["flip", "Turn and flip"],
];

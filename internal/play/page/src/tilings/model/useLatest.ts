import { useRef } from "preact/hooks";
import { connected } from "../../server/connection";
import { refusal } from "./inventory";
import { puzzle } from "./puzzle";

/** Bridges the moment between an edit and the command's answer with the last answer, so that nothing flickers. */
export function useLatest<T>(value: T | undefined): T | undefined {
  const { id } = puzzle.now.value;
  const latest = useRef({ id, value });
  if (value !== undefined || refusal.value || !connected.value || latest.current.id !== id) {
    latest.current = { id, value };
  }
  return latest.current.value;
}

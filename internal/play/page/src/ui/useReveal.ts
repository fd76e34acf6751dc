import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Returns a ref for an element that scrolls into view whenever a new search is shown in it. */
export function useReveal<E extends Element>(search: object | undefined): RefObject<E | null> {
  const element = useRef<E>(null);
  const first = useRef(search);
  useLayoutEffect(() => {
    if (search && search !== first.current) {
      element.current?.scrollIntoView({ block: "nearest" });
    }
  }, [search]);
  return element;
}

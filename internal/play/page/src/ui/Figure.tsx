import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";

/** Shows one of the command's SVG files as an image, so that nothing in it can become part of the page. */
export function Figure({ svg, label }: { svg: string; label: string }): VNode {
  const address = useMemo(() => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class="figure" src={address} alt={label} />;
}

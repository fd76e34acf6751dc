import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";

const darkTheme = matchMedia("(prefers-color-scheme: dark)");
const dark = signal(darkTheme.matches);
darkTheme.addEventListener("change", () => (dark.value = darkTheme.matches));

/** Takes away a figure's white paper. The text that stood on it, which is all that is not centred, becomes light. */
function onDark(svg: string): string {
  return svg.replace('fill="white"', 'fill="none"').replace(/<text (?![^>]*text-anchor)/g, '<text fill="#e7e9ed" ');
}

/** Shows one of the command's SVG files as an image, so that nothing in it can become part of the page. */
export function Figure({ svg, label }: { svg: string; label: string }): VNode {
  const address = useMemo(
    () => URL.createObjectURL(new Blob([dark.value ? onDark(svg) : svg], { type: "image/svg+xml" })),
    [svg, dark.value],
  );
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img class="figure" src={address} alt={label} />;
}

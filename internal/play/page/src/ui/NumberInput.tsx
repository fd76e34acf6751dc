import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface NumberInputProps {
  label: string;
  value: number | undefined;
  min: number;
  max?: number;
  /** What an empty field means. Without it, the field may not be empty. */
  blank?: string;
  onChange: (value: number | undefined) => void;
}

/** A field for a whole number. It waits until the number is complete, so typing 12 does not pass through 1. */
export function NumberInput({ label, value, min, max = 1e9, blank, onChange }: NumberInputProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  // As a property, the value would overwrite what is being typed whenever the page is drawn.
  useLayoutEffect(() => {
    if (field.current) {
      field.current.value = String(value ?? "");
    }
  }, [value]);
  return (
    <input
      ref={field}
      type="number"
      aria-label={label}
      title={label}
      min={min}
      max={max}
      required={!blank}
      placeholder={blank}
      onChange={({ currentTarget: input }) =>
        input.reportValidity() && onChange(input.value === "" ? undefined : input.valueAsNumber)
      }
    />
  );
}

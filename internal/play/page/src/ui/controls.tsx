import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface ButtonProps {
  onClick: () => void;
  children?: ComponentChildren;
  icon?: IconName;
  /** What a button with only an icon is called. */
  label?: string;
  kind?: "primary" | "quiet";
  disabled?: boolean;
  pressed?: boolean;
}

/** A disabled button keeps the focus, so that stepping to the end of a list does not lose one's place. */
export function Button({ onClick, children, icon, label, kind, disabled, pressed }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""} ${children ? "" : "square"}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  /** An option that is shown as a picture needs a name. */
  options: [value: T, shown: ComponentChildren, name?: string][];
  onChange: (value: T) => void;
}

/** A row of radio buttons. */
export function Choice<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  const group = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, shown, name]) => (
        <label key={option} title={name}>
          <input
            type="radio"
            name={group}
            aria-label={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {shown}
        </label>
      ))}
    </div>
  );
}

/** Puts a caption over the one input, select or text area that is its child. */
export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** Shows what is wrong, if anything is. */
export function Message({ text }: { text: string | undefined }): VNode | null {
  return text ? (
    <p class="message" role="alert">
      <Icon name="warning" />
      <span>{text}</span>
    </p>
  ) : null;
}

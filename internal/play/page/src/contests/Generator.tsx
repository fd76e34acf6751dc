import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { refuseSize } from "../server/connection";
import { Job } from "../server/job";
import { Exit } from "../server/protocol";
import { CommandLine } from "../ui/CommandLine";
import { Button, Field, Message } from "../ui/controls";
import { grouped } from "../ui/format";
import { Working } from "../ui/Working";
import type { Family, Parameter } from "./families";

/** What has been typed or chosen, by the name of the parameter, with "size" and "seed". */
type Values = Record<string, string | undefined>;

function argsOf(family: Family, values: Values): string[] {
  const given = family.parameters.filter(({ name, choices }) => values[name] && values[name] !== choices?.[0]?.[0]);
  const settings = given.map(({ name }) => `${name}=${values[name]}`);
  return ["gen", family.name, values.size || String(family.size[1]), ...settings, `--seed=${values.seed || 1}`];
}

interface GeneratorProps {
  families: [Family, ...Family[]];
  onMade: (text: string, family: Family) => void;
}

/** A form for `dovetail gen`. */
export function Generator({ families, onMade }: GeneratorProps): VNode {
  const [family, setFamily] = useState(families[0]);
  const [values, setValues] = useState<Values>({});
  const [job, setJob] = useState<Job>();
  const [tooLarge, setTooLarge] = useState<string>();
  useEffect(() => job?.stop, [job]);

  const generate = async (wanted: Values): Promise<void> => {
    setValues(wanted);
    if (family.most && Number(wanted.size) > family.most) {
      setJob(undefined);
      return setTooLarge(`${family.size[0]}: the page goes up to ${grouped(family.most)}. The command goes further.`);
    }
    const started = new Job({ args: argsOf(family, wanted) });
    setJob(started);
    setTooLarge(undefined);
    const { exit } = await started.ended;
    const parts = started.text.splice(0);
    const refusal = refuseSize(parts.reduce((length, part) => length + part.length, 0));
    setTooLarge(refusal?.error);
    if (exit === Exit.answered && !refusal) {
      onMade(parts.join(""), family);
    }
  };
  const another = (): void => {
    const seed = /^\d+$/.test(values.seed ?? "") ? BigInt(values.seed ?? "") : 1n;
    generate({ ...values, seed: String(seed + 1n) });
  };
  const fields: Parameter[] = [
    { name: "size", label: family.size[0], blank: String(family.size[1]) },
    { name: "seed", label: "Seed", blank: "1" },
    ...family.parameters,
  ];
  return (
    <section class="card stack generator" aria-label="Generator">
      <h2>Generate</h2>
      <select
        aria-label="Kind of case"
        value={family.name}
        onChange={({ currentTarget }) => setFamily(families[currentTarget.selectedIndex] ?? families[0])}
      >
        {families.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <div class="settings">
        {fields.map((field) => (
          <Setting
            key={field.name}
            parameter={field}
            value={values[field.name]}
            onChange={(value) => setValues((now) => ({ ...now, [field.name]: value }))}
            onEnter={() => generate(values)}
          />
        ))}
      </div>
      <Message text={job?.error ?? tooLarge} />
      <div class="row">
        <Button kind="primary" onClick={() => generate(values)}>
          Generate
        </Button>
        <Button onClick={another}>Next seed</Button>
      </div>
      {job?.busy && <Working job={job} doing="Generating" />}
      <CommandLine args={argsOf(family, values)} />
    </section>
  );
}

interface SettingProps {
  parameter: Parameter;
  value: string | undefined;
  onChange: (value: string) => void;
  onEnter: () => void;
}

function Setting({ parameter: { label, choices, blank }, value, onChange, onEnter }: SettingProps): VNode {
  return (
    <Field label={label}>
      {choices ? (
        <select
          aria-label={label}
          value={value ?? choices[0]?.[0]}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {choices.map(([choice, shown]) => (
            <option key={choice} value={choice}>
              {shown}
            </option>
          ))}
        </select>
      ) : (
        <input
          type="text"
          inputMode="numeric"
          placeholder={blank}
          value={value ?? ""}
          onInput={(event) => onChange(event.currentTarget.value.trim())}
          onKeyDown={(event) => event.key === "Enter" && onEnter()}
        />
      )}
    </Field>
  );
}

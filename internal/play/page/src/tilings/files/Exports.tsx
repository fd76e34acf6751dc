import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connected } from "../../server/connection";
import { Job } from "../../server/job";
import { about, withFile } from "../../server/problem";
import { Exit, type Request } from "../../server/protocol";
import { CommandLine } from "../../ui/CommandLine";
import { Button, Message } from "../../ui/controls";
import { download } from "../../ui/files";
import { Working } from "../../ui/Working";
import { refusal } from "../model/inventory";
import { pictureRequest } from "../model/picture";
import { isTiling, problem, puzzle } from "../model/puzzle";
import { approaching, solutions } from "../model/results";

export function Exports(): VNode {
  const present = problem.value;
  const [last, setLast] = useState<{ problem: unknown; job?: Job; args: string[] } | undefined>(undefined);
  const { job, args } = last?.problem === present ? last : { job: undefined, args: undefined };
  useEffect(() => job?.stop, [job]);
  const stem = present.name.replace(/(?<=.)\.[^.]*$/, "");

  const save = async (name: string, request: Request, words: string[]): Promise<void> => {
    const started = new Job(request);
    setLast({ problem: present, job: started, args: words });
    if ((await started.running.ended).exit === Exit.answered) {
      download(name, ...(started.file.value ? [started.file.value] : started.text));
    }
    started.text.length = 0;
  };
  const encode = (format: string): void => {
    const request = about(present, "encode", "--to", format);
    save(`${stem}.${format}`, request, request.args);
  };
  const draw = (): void => {
    const name = `${stem.replace(/^-+/, "")}.svg`;
    const solve = about(present, "solve", "--json", "--svg", name);
    const packing = approaching.value?.file.value;
    if (packing) {
      setLast({ problem: present, args: about(present, "solve", "--closest", "--svg", name).args });
      download(name, packing);
    } else if (solutions.value?.shown) {
      save(name, pictureRequest(present, solutions.value.shown), solve.args);
    } else {
      save(name, withFile(solve, name, null), solve.args);
    }
  };

  const disabled = !connected.value || refusal.value !== undefined;
  return (
    <section class="card stack" aria-label="Export">
      <h2>Export</h2>
      <div class="row">
        {isTiling(puzzle.now.value) && (
          <Button icon="save" disabled={disabled} onClick={draw}>
            SVG
          </Button>
        )}
        <Button icon="save" disabled={disabled} onClick={() => encode("dlx")}>
          DLX text
        </Button>
        <Button icon="save" disabled={disabled} onClick={() => encode("cnf")}>
          CNF
        </Button>
      </div>
      {job?.busy && <Working job={job} doing="Writing" />}
      <Message text={job?.error} />
      {args && <CommandLine args={args} />}
    </section>
  );
}

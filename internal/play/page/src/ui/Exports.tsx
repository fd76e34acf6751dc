import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connected } from "../server/connection";
import { Job } from "../server/job";
import { about, type Problem } from "../server/problem";
import { Exit, type Request } from "../server/protocol";
import { CommandLine } from "./CommandLine";
import { Button, Message } from "./controls";
import { download } from "./files";
import { Working } from "./Working";

export interface Export {
  /** What is saved is the file that it writes, or else its output. */
  request: Request;
  /** The command line to show, if it is not the request's. */
  args?: string[];
  /** What to save, if that is already at hand. */
  svg?: string;
}

interface ExportsProps {
  problem: Problem;
  disabled?: boolean;
  /** Says how to make an SVG file of this name, if the problem has a picture. */
  picture?: (name: string) => Export;
}

/** A card that saves a problem as SVG, DLX text or CNF. */
export function Exports({ problem, disabled, picture }: ExportsProps): VNode {
  const [last, setLast] = useState<{ problem: Problem; job?: Job; args: string[] } | undefined>(undefined);
  const { job, args } = last?.problem === problem ? last : { job: undefined, args: undefined };
  useEffect(() => job?.stop, [job]);

  const save = async (ending: string, make: (name: string) => Export): Promise<void> => {
    const name = `${problem.name.replace(/^-+|(?<=.)\.[^.]*$/g, "")}.${ending}`;
    const { request, args = request.args, svg } = make(name);
    if (svg) {
      setLast({ problem, args });
      return download(name, svg);
    }
    const started = new Job(request);
    setLast({ problem, job: started, args });
    const { exit } = await started.ended;
    const text = started.text.splice(0);
    if (exit === Exit.answered) {
      download(name, ...(started.svg.value ? [started.svg.value] : text));
    }
  };
  const encoded = (format: string) => (): Export => ({ request: about(problem, "encode", "--to", format) });
  const kinds = [
    { title: "SVG", ending: "svg", make: picture },
    { title: "DLX text", ending: "dlx", make: encoded("dlx") },
    { title: "CNF", ending: "cnf", make: encoded("cnf") },
  ];
  return (
    <section class="card stack" aria-label="Export">
      <h2>Export</h2>
      <div class="row">
        {kinds.map(
          ({ title, ending, make }) =>
            make && (
              <Button
                key={title}
                icon="save"
                disabled={disabled || !connected.value}
                onClick={() => save(ending, make)}
              >
                {title}
              </Button>
            ),
        )}
      </div>
      {job?.busy && <Working job={job} doing="Writing" />}
      <Message text={job?.error} />
      {args && <CommandLine args={args} />}
    </section>
  );
}

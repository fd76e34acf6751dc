import { type Answer, type Contents, dataOf, type Request } from "./protocol";

/** A file, and how the command is to read it. A new object means a new problem, so keep one in a `computed`. */
export interface Problem {
  name: string;
  contents: Contents;
  /** Input flags, such as --from square --case 2. */
  flags: string[];
}

/** Returns the request for `dovetail COMMAND FILE REST… FLAGS…`. */
export function about(problem: Problem, command: string, ...rest: string[]): Request {
  const name = problem.name.replace(/^-/, "./-"); // or it would be a flag
  return { args: [command, name, ...rest, ...problem.flags], files: { [name]: problem.contents } };
}

/** Has a request draw its answer too. */
export function withSvg(request: Request, name: string): Request {
  return { ...request, args: [...request.args, "--svg", name], files: { ...request.files, [name]: null } };
}

/** Returns the request that draws this very solution, or without one the empty board. */
export function pictureRequest(problem: Problem, solution: Answer | undefined): Request {
  const { args, files } = about(problem, "decode", "solution.jsonl", "--json");
  const brief = solution?.options && { status: solution.status, options: solution.options };
  const line = JSON.stringify(brief ?? solution ?? { status: "unsat" });
  return withSvg({ args, files: { ...files, "solution.jsonl": line } }, "picture.svg");
}

/** Says whether something that was stored has a file's name and contents. */
export function isFile({ name, contents }: Partial<Problem>): boolean {
  return typeof name === "string" && typeof (contents && dataOf(contents)) === "string";
}

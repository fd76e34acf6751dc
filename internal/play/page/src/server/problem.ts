import type { Contents, Request } from "./protocol";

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

/** Adds a file that the request reads or, with null, writes. */
export function withFile(request: Request, name: string, contents: Contents | null): Request {
  return { ...request, files: { ...request.files, [name]: contents } };
}

import { about, type Problem, withFile } from "../../server/problem";
import type { Answer, Request } from "../../server/protocol";
import type { Export } from "../../ui/Exports";
import { problem as present } from "./puzzle";
import { inquest, solutions } from "./results";

/** Returns the request that draws a solution, or without one the empty board. */
export function pictureRequest(problem: Problem, solution: Answer | undefined): Request {
  const request = about(problem, "decode", "solution.jsonl", "--json", "--svg", "picture.svg");
  return withFile(
    withFile(request, "solution.jsonl", JSON.stringify(solution ?? { status: "unsat" })),
    "picture.svg",
    null,
  );
}

/** Returns how to export the answer that is on view. With none, the picture is that of any solution. */
export function presentPicture(name: string): Export {
  const solution = solutions.peek()?.shown;
  const packing = inquest.peek()?.closest.file.peek();
  const solve = about(present.peek(), "solve", ...(packing ? ["--closest"] : []), "--json", "--svg", name);
  const request = solution ? pictureRequest(present.peek(), solution) : withFile(solve, name, null);
  return { args: solve.args, request, contents: packing };
}

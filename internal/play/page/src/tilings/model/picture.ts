import { about, type Problem, withFile } from "../../server/problem";
import type { Answer, Request } from "../../server/protocol";

/** Returns the request that draws a solution, or without one the empty board. */
export function pictureRequest(problem: Problem, solution: Answer | undefined): Request {
  const request = about(problem, "decode", "solution.jsonl", "--json", "--svg", "picture.svg");
  return withFile(
    withFile(request, "solution.jsonl", JSON.stringify(solution ?? { status: "unsat" })),
    "picture.svg",
    null,
  );
}

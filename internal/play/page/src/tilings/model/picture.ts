import { about, pictureRequest, withSvg } from "../../server/problem";
import type { Export } from "../../ui/Exports";
import { problem } from "./puzzle";
import { carried, inquest, solutions } from "./results";

/** Returns how to export the answer that is on view. With none, the picture is that of any solution. */
export function presentPicture(name: string): Export {
  const drawn = carried.peek() ?? { problem: problem.peek(), answer: solutions.peek()?.shown };
  const packing = inquest.peek()?.closest.svg.peek();
  const search = about(problem.peek(), "solve", ...(packing ? ["--closest"] : []), "--json");
  const solve = withSvg(search, name);
  const request = drawn.answer ? pictureRequest(drawn.problem, drawn.answer) : solve;
  return { args: solve.args, request, svg: packing };
}

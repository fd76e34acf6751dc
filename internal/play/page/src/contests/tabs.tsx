import "./contests.css";

export { NimTab } from "./nim/NimTab";
export { openNim } from "./nim/work";
export { SquareTab } from "./square/SquareTab";
export { openSquare } from "./square/work";

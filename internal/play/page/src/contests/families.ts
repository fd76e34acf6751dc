// The families of `dovetail gen` that the page offers. The command checks every value.

export interface Parameter {
  name: string;
  label: string;
  /** The values to choose from, the default first. Without them, it is a number. */
  choices?: [value: string, shown: string][];
  /** What an empty number means. */
  blank?: string;
}

export interface Family {
  name: string;
  title: string;
  /** What the size counts, and the size to begin with. */
  size: [label: string, initial: number];
  /** A larger size would make lines so long that they stall the page. */
  most?: number;
  parameters: Parameter[];
  /** Its cases are for nim --assemble. */
  assemble?: boolean;
}

const cases: Parameter = { name: "cases", label: "Cases", blank: "1" };

const grown: Parameter[] = [
  { name: "side", label: "Side", blank: "to suit" },
  { name: "diagonals", label: "Cut cells, %", blank: "30" },
  {
    name: "style",
    label: "Shapes",
    choices: [
      ["compact", "compact"],
      ["ragged", "ragged"],
    ],
  },
  cases,
];

const cut: Parameter[] = [
  { name: "side", label: "Side", blank: "1000000" },
  {
    name: "kind",
    label: "Shapes",
    choices: [
      ["rectangles", "rectangles"],
      ["convex", "convex"],
      ["notched", "notched"],
    ],
  },
  cases,
];

const miss: Parameter = {
  name: "change",
  label: "One piece is",
  choices: [
    ["swap", "reshaped"],
    ["mirror", "mirrored"],
  ],
};

export const squareFamilies: [Family, ...Family[]] = [
  { name: "square", title: "A square, cut into pieces", size: ["Pieces", 8], parameters: grown },
  { name: "square-miss", title: "A near miss: one piece changed", size: ["Pieces", 8], parameters: [...grown, miss] },
  { name: "cuts", title: "A square with long sides", size: ["Pieces", 12], parameters: cut },
  { name: "cuts-miss", title: "A near miss with long sides", size: ["Pieces", 8], parameters: cut },
];

const answer: Parameter = {
  name: "answer",
  label: "They match",
  choices: [
    ["yes", "yes"],
    ["no", "no"],
  ],
};

export const nimFamilies: [Family, ...Family[]] = [
  {
    name: "nim",
    title: "Random clusters",
    size: ["Clusters", 8],
    most: 100_000,
    parameters: [answer, { name: "points", label: "Most points", blank: "6" }, cases],
  },
  {
    name: "nim-equal",
    title: "Equal clusters, hard for a search",
    size: ["Copies", 6],
    most: 50_000,
    parameters: [answer, cases],
  },
  {
    name: "nim-dense",
    title: "A crowded board",
    size: ["Side", 16],
    most: 1000,
    parameters: [answer, { name: "fill", label: "Filled, %", blank: "40" }, cases],
  },
  {
    name: "nim-assembly",
    title: "Clusters to assemble",
    size: ["Clusters", 6],
    assemble: true,
    parameters: [
      { name: "points", label: "Points each", blank: "8" },
      {
        name: "change",
        label: "Near miss",
        choices: [
          ["none", "no"],
          ["move", "yes"],
        ],
      },
      cases,
    ],
  },
];

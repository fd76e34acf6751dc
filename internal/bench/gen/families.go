package gen

// Families lists the families.
func Families() []Family {
	cases := Param{Name: "cases", Help: "cases in the file", Min: 1, Max: 1_000_000, Default: "1"}
	answer := Param{Name: "answer", Help: "whether the boards match", Choices: []string{"yes", "no"}}
	cutting := []Param{
		{Name: "side", Help: "side of the square (default: the least with 6 cells a piece)", Min: 1, Max: 1000},
		{Name: "style", Help: "pieces of like size with short outlines, or uneven ones", Choices: []string{"compact", "ragged"}},
		{Name: "diagonals", Help: "percentage of cells that start out cut in two", Max: 100, Percent: true, Default: "30"},
		cases,
	}
	long := []Param{
		{Name: "side", Help: "side of the square", Min: 1, Max: 1_000_000_000, Default: "1000000"},
		{Name: "kind", Help: "straight cuts, diagonal ones too, or some rectangles joined in pairs", Choices: []string{"rectangles", "convex", "notched"}},
		cases,
	}
	width := func(most int) Param {
		return Param{Name: "width", Help: "columns (default: as many as rows)", Min: 1, Max: most}
	}
	size := func(name string, least, most int) Param { return Param{Name: name, Min: least, Max: most} }

	return []Family{{
		Name: "square", Help: "A square cut into pieces.", Format: Square, Seeded: true,
		Size: size("pieces", 1, 100_000), Params: cutting, generate: cutSquares,
	}, {
		Name: "square-miss", Help: "A cut square with one piece changed and the area kept.", Format: Square, Seeded: true,
		Size: size("pieces", 2, 100_000), generate: nearMisses,
		Params: append([]Param{{Name: "change", Help: "another shape of the piece's area, or its mirror image", Choices: []string{"swap", "mirror"}}}, cutting...),
	}, {
		Name: "cuts", Help: "A square with a long side, cut along a few lines.", Format: Square, Seeded: true,
		Size: size("pieces", 1, 1000), Params: long, generate: longCuts,
	}, {
		Name: "cuts-miss", Help: "The same with one piece mirrored or stretched, and the area kept.", Format: Square, Seeded: true,
		Size: size("pieces", 2, 1000), Params: long, generate: longMisses,
	}, {
		Name: "nim", Help: "Random clusters, moved about on the second board.", Format: Nim, Seeded: true,
		Size: size("clusters", 1, 1_000_000), generate: scatteredBoards,
		Params: []Param{answer, {Name: "points", Help: "most points in a cluster", Min: 1, Max: 1_000_000, Default: "6"}, cases},
	}, {
		Name: "nim-equal", Help: "Many clusters of two shapes; with answer=no, all pairs is a pigeonhole problem.", Format: Nim, Seeded: true,
		Size: size("copies", 1, 1_000_000), Params: []Param{answer, cases}, generate: equalBoards,
	}, {
		Name: "nim-dense", Help: "A random square board, and its image under a symmetry.", Format: Nim, Seeded: true,
		Size: size("side", 1, 3000), generate: denseBoards,
		Params: []Param{answer, {Name: "fill", Help: "percentage of places that have a point", Max: 100, Percent: true, Default: "40"}, cases},
	}, {
		Name: "nim-assembly", Help: "A board cut into clusters, for nim --assemble.", Format: Nim, Seeded: true, Assembly: true,
		Size: size("clusters", 2, 1000), generate: cutBoards,
		Params: []Param{
			{Name: "change", Help: "none, or move one point of one cluster for a near miss", Choices: []string{"none", "move"}},
			{Name: "points", Help: "mean number of points in a cluster", Min: 3, Max: 30, Default: "8"},
			cases,
		},
	}, {
		Name: "queens", Help: "Queens that do not attack each other.", Format: DLX,
		Size: size("side", 1, 2000), generate: queens,
	}, {
		Name: "langford", Help: "Langford pairs; a sequence and its reverse are two solutions.", Format: DLX,
		Size: size("pairs", 1, 2000), generate: langford,
	}, {
		Name: "pigeonhole", Help: "Each pigeon in a hole of its own.", Format: DLX,
		Size: size("holes", 1, 3000), generate: pigeonhole,
		Params: []Param{{Name: "pigeons", Help: "pigeons (default: one more than holes)", Min: 1, Max: 3001}},
	}, {
		Name: "latin", Help: "Latin squares with the first row and column in order.", Format: DLX,
		Size: size("order", 1, 200), generate: reducedLatin,
	}, {
		Name: "latin-holes", Help: "A Latin square with cells to fill in again.", Format: DLX, Seeded: true,
		Size: size("order", 1, 200), generate: latinWithHoles,
		Params: []Param{{Name: "empty", Help: "percentage of cells to fill in", Max: 100, Percent: true, Default: "42"}},
	}, {
		Name: "edges", Help: "Square tiles whose touching edges must have one colour.", Format: DLX, Seeded: true,
		Size: size("rows", 1, 32), generate: edgeMatching,
		Params: []Param{width(32), {Name: "colors", Help: "colours besides the border's (default: as many as rows)", Min: 1, Max: 1000}},
	}, {
		Name: "dominoes", Help: "Dominoes on a rectangle.", Format: DLX,
		Size: size("rows", 1, 1000), Params: []Param{width(1000)}, generate: dominoes,
	}, {
		Name: "mutilated", Help: "Dominoes on a chessboard that lacks two opposite corners.", Format: DLX,
		Size: size("side", 2, 1000), generate: mutilated,
	}, {
		Name: "partridge", Help: "k squares of side k, for k up to the order, in one square.", Format: DLX,
		Size: size("order", 1, 16), generate: partridge,
	}, {
		Name: "pentominoes", Help: "The twelve pentominoes on a rectangle; cells past 60 are random holes.", Format: TOML, Seeded: true,
		Size: size("rows", 3, 20), generate: pentominoes,
		Params: []Param{{Name: "width", Help: "columns (default: the least that give 60 cells)", Min: 3, Max: 20}},
	}, {
		Name: "polyominoes", Help: "Any number of each polyomino of one area, on a rectangle with random holes.", Format: TOML, Seeded: true,
		Size: size("rows", 3, 1000), generate: polyominoes,
		Params: []Param{
			width(1000),
			{Name: "area", Help: "cells in a piece", Min: 3, Max: 6, Default: "4"},
			{Name: "holes", Help: "holes (default: the fewest that leave a multiple of the area)", Max: 1_000_000},
		},
	}, {
		Name: "rectangle", Help: "Any number of one polyomino on a rectangle.", Format: TOML,
		Size: size("rows", 1, 1000), generate: rectangle,
		Params: []Param{width(1000), {Name: "shape", Help: "its letter and area", Choices: []string{"T4", "L4", "I4", "L3", "V5", "Y5"}}},
	}, {
		Name: "aztec", Help: "Dominoes on an Aztec diamond.", Format: TOML,
		Size: size("order", 1, 500), generate: aztec,
	}, {
		Name: "sudoku", Help: "A Sudoku with boxes of this side; it may have many solutions.", Format: DLX, Seeded: true,
		Size: size("box", 2, 8), generate: sudoku,
		Params: []Param{{Name: "empty", Help: "percentage of cells to fill in", Max: 100, Percent: true, Default: "55"}},
	}, {
		Name: "coloring", Help: "Colour a random graph, so that no edge has one colour at both ends.", Format: DLX, Seeded: true,
		Size: size("vertices", 2, 100_000), generate: coloring,
		Params: []Param{
			{Name: "edges", Help: "edges (default: 2.3 for each vertex)", Min: 1, Max: maxEdges},
			{Name: "degree", Help: "mean degree, in place of edges; it may have decimals", Max: 1000, Decimal: true},
			{Name: "colors", Help: "colours", Min: 1, Max: 10, Default: "3"},
			{Name: "options", Help: "what an option colours", Choices: []string{"vertices", "edges"}},
		},
	}, {
		Name: "matchings", Help: "Perfect matchings of a random graph with about one degree.", Format: DLX, Seeded: true,
		Size: size("pairs", 1, 1_000_000), generate: matchings,
		Params: []Param{{Name: "degree", Help: "most edges at a vertex", Min: 1, Max: 10, Default: "3"}},
	}, {
		Name: "squares", Help: "Any number of smaller squares on a rectangle; the best tiling has the fewest.", Format: TOML,
		Size: size("rows", 2, 100), Params: []Param{width(100)}, generate: smallerSquares,
	}, {
		Name: "rooms", Help: "Dominoes on square rooms, which corridors join in a tree.", Format: DLX,
		Size: size("rooms", 1, 10_000), generate: rooms,
		Params: []Param{{Name: "side", Help: "of a room", Min: 2, Max: 20, Default: "6"}},
	}, {
		Name: "blobs", Help: "Perfect matchings of small random graphs that are loosely joined.", Format: DLX, Seeded: true,
		Size: size("graphs", 1, 10_000), generate: blobs,
		Params: []Param{
			{Name: "pairs", Help: "half the vertices of one graph", Min: 2, Max: 100, Default: "6"},
			{Name: "join", Help: "by pairs of edges along a tree, or by one item that reaches into all", Choices: []string{"tree", "hub"}},
		},
	}, {
		Name: "ktree", Help: "All matchings of a random graph of small treewidth.", Format: DLX, Seeded: true,
		Size: size("vertices", 1, 100_000), generate: partialKTree,
		Params: []Param{{Name: "width", Help: "the most that the treewidth is", Min: 1, Max: 20, Default: "3"}},
	}, {
		Name: "pairings", Help: "Flights to be split among crews at least cost.", Format: DLX, Seeded: true,
		Size: size("flights", 1, 10_000), generate: pairings,
		Params: []Param{{Name: "each", Help: "pairings that begin with each flight", Min: 1, Max: 1000, Default: "30"}},
	}}
}

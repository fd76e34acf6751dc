package view

import (
	"fmt"
	"slices"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/draw/picture"
)

// A Layout is a tiling, however it was found.
type Layout struct {
	Puzzle     *tiling.Puzzle
	Placements []tiling.Placement
	// Large says that polygons are shown by their vertices alone. The text is then a line
	// for each placement, in place of a picture.
	Large bool
}

// A Placement is a placed piece as JSON.
type Placement struct {
	Piece int    `json:"piece"`
	Name  string `json:"name,omitzero"`
	Region
}

// A Region is a shape as JSON.
type Region struct {
	Polygon [][2]int `json:"polygon,omitzero"`
	Cells   [][]int  `json:"cells,omitzero"`
	Halves  []half   `json:"halves,omitzero"`
}

type half struct {
	Cell   []int  `json:"cell"`
	Corner string `json:"corner"` // where the right angle is
}

// The halves of a cell, in JSON and in text.
var (
	corners = [...]string{
		tiling.LowerLeft: "lower-left", tiling.LowerRight: "lower-right",
		tiling.UpperLeft: "upper-left", tiling.UpperRight: "upper-right",
	}
	triangles = [...]string{tiling.LowerLeft: "◣", tiling.LowerRight: "◢", tiling.UpperLeft: "◤", tiling.UpperRight: "◥"}
)

// Outline returns a placement with its piece's number and its polygon alone.
func Outline(p tiling.Placement) Placement {
	return Placement{Piece: p.Piece, Region: Region{Polygon: pairs(p.Shape.Outline())}}
}

func pairs(vertices []tiling.Point) (list [][2]int) {
	for _, v := range vertices {
		list = append(list, [2]int{v.X, v.Y})
	}
	return list
}

func coordinates(c tiling.Cell, solid bool) []int {
	if solid {
		return []int{c.X, c.Y, c.Z}
	}
	return []int{c.X, c.Y}
}

func (r *Region) add(c tiling.Cell, solid bool) {
	if c.Part == tiling.Whole {
		r.Cells = append(r.Cells, coordinates(c, solid))
	} else {
		r.Halves = append(r.Halves, half{coordinates(c, solid), corners[c.Part]})
	}
}

// gridName is empty for squares.
func gridName(p *tiling.Puzzle) string {
	if p.Board.Grid() == tiling.SquareGrid {
		return ""
	}
	return p.Board.Grid().String()
}

// Describe adds the placements to an answer.
func (l Layout) Describe(a *Answer) {
	a.Grid = gridName(l.Puzzle)
	a.Placements = make([]Placement, len(l.Placements))
	for j, p := range l.Placements {
		a.Placements[j] = l.describe(p)
	}
}

func (l Layout) describe(p tiling.Placement) Placement {
	placed := Outline(p)
	placed.Name = l.Puzzle.Pieces[p.Piece].Name
	if l.Large && placed.Polygon != nil {
		return placed
	}
	placed.Cells = [][]int{}
	for c := range p.Shape.Cells() {
		placed.add(c, p.Shape.Solid())
	}
	return placed
}

// AppendText appends the tiling as whole lines.
func (l Layout) AppendText(b []byte, style Style) ([]byte, error) {
	polygons := slices.ContainsFunc(l.Placements, func(p tiling.Placement) bool { return p.Shape.Outline() != nil })
	if !l.Large || !polygons {
		drawing, err := picture.New(l.Puzzle, l.Placements).Text(style.Color)
		if err == nil {
			return append(b, drawing...), nil
		} else if !polygons || l.Puzzle.HasOutlines() != nil { // check could not read the lines
			return b, fmt.Errorf("%w; use --json", err)
		}
	}
	for _, p := range l.Placements {
		b = fmt.Appendf(b, "piece %d", p.Piece)
		if name := l.Puzzle.Pieces[p.Piece].Name; name != "" {
			b = fmt.Appendf(b, " %q", name)
		}
		b = AppendShape(append(b, ": "...), p.Shape)
	}
	return b, nil
}

// AppendShape appends a line with a flat shape's vertices, or else its cells.
func AppendShape(b []byte, s tiling.Shape) []byte {
	if s.Vertices() == nil {
		b = append(b, "cells"...)
		for c := range s.Cells() {
			b = fmt.Appendf(b, " (%d, %d)%s", c.X, c.Y, triangles[c.Part])
		}
		return append(b, '\n')
	}
	b = append(b, "polygon"...)
	for _, v := range s.Vertices() {
		b = fmt.Appendf(b, " (%d, %d)", v.X, v.Y)
	}
	return append(b, '\n')
}

package view

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/base/text"
)

// ArePlacements reports whether the claims give the placements of tilings, and neither options nor a picture.
func (c Claims) ArePlacements() bool {
	if c.Printed != nil {
		return c.Printed[0].Options == nil && c.Printed[0].Placements != nil
	}
	return slices.ContainsFunc(c.Lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "piece ") })
}

// Placements returns such claims as JSON would have them.
func (c Claims) Placements() (claims []Printed, _ error) {
	if c.Printed != nil {
		return c.Printed, nil
	}
	for _, part := range SplitAtCosts(c.Lines) {
		placements, err := parsePlacements(part.Lines)
		if err != nil {
			return nil, err
		}
		claims = append(claims, Printed{Status: "sat", Cost: part.Cost, Answer: Answer{Placements: placements}})
	}
	return claims, nil
}

// parsePlacements is the inverse of [Layout.AppendText], for a line to each placement.
func parsePlacements(lines []string) (placements []Placement, _ error) {
	const place = `\s*\(\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*\)([◣◢◤◥]?)`
	whole, each := regexp.MustCompile(`^piece (\d{1,9})(?: (".*"))?: (polygon|cells)((?:`+place+`)+)$`), regexp.MustCompile(place)
	for n, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		words := whole.FindStringSubmatch(line)
		if words == nil {
			return nil, fmt.Errorf("line %d, %s, is not a placement", n+1, text.Quote(line))
		}
		var p Placement
		p.Piece, _ = strconv.Atoi(words[1]) // the pattern has checked the numbers
		p.Name, _ = strconv.Unquote(words[2])
		for _, found := range each.FindAllStringSubmatch(words[4], -1) {
			x, _ := strconv.Atoi(found[1])
			y, _ := strconv.Atoi(found[2])
			switch {
			case found[3] != "":
				p.Halves = append(p.Halves, half{[]int{x, y}, corners[slices.Index(triangles[:], found[3])]})
			case words[3] == "polygon":
				p.Polygon = append(p.Polygon, [2]int{x, y})
			default:
				p.Cells = append(p.Cells, []int{x, y})
			}
		}
		placements = append(placements, p)
	}
	return placements, nil
}

// Tiling is the inverse of [Layout.Describe], on a flat board. The placements have yet to be checked.
func (a Answer) Tiling(puzzle *tiling.Puzzle) ([]tiling.Placement, error) {
	placements := make([]tiling.Placement, len(a.Placements))
	for i, p := range a.Placements {
		shape, err := p.shape(puzzle.Board.Grid())
		if p.Piece >= 0 && p.Piece < len(puzzle.Pieces) && p.Name != "" && p.Name != puzzle.Pieces[p.Piece].Name {
			err = cmp.Or(err, fmt.Errorf("piece %d is not called %s", p.Piece, text.Quote(p.Name)))
		}
		if err != nil {
			return nil, fmt.Errorf("placement %d: %w", i+1, err)
		}
		placements[i] = tiling.Placement{Piece: p.Piece, Shape: shape}
	}
	return placements, nil
}

// shape returns where a placement lies. If it has both a polygon and cells, they must agree.
func (p Placement) shape(g tiling.Grid) (tiling.Shape, error) {
	var cells []tiling.Cell
	parts := slices.Clone(p.Halves)
	for _, at := range p.Cells {
		parts = append(parts, half{Cell: at})
	}
	for _, h := range parts {
		part := slices.Index(corners[:], h.Corner)
		if len(h.Cell) != 2 || part < 0 {
			return tiling.Shape{}, errors.New("a cell is not like [x, y], or a half has an unknown corner")
		}
		cells = append(cells, tiling.Cell{X: h.Cell[0], Y: h.Cell[1], Part: tiling.Part(part)})
	}
	if p.Polygon == nil || g != tiling.SquareGrid {
		return g.FromCells(cells), nil
	}
	vertices := make([]tiling.Point, len(p.Polygon))
	for i, v := range p.Polygon {
		vertices[i] = tiling.Point{X: v[0], Y: v[1]}
	}
	polygon := tiling.Polygon(vertices)
	if cells != nil && polygon.Err() == nil && !hasJust(polygon, cells) {
		return polygon, errors.New("its cells are not those of its polygon")
	}
	return polygon, nil
}

func hasJust(s tiling.Shape, cells []tiling.Cell) bool {
	given, own := map[tiling.Cell]bool{}, 0
	for _, c := range cells {
		given[c] = true
	}
	for c := range s.Cells() {
		if !given[c] {
			return false
		}
		own++
	}
	return own == len(cells)
}

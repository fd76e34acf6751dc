package view

import (
	"fmt"
	"strconv"

	"github.com/dovetail/dovetail/encode/tiling"
)

// A Shortfall is how many more times an item should be covered, or a piece be placed.
type Shortfall struct {
	Name    string `json:"name"` // for a piece without one, its number
	Missing int    `json:"missing"`
}

// String returns the name as a sentence would have it, with the number unless that is 1.
func (s Shortfall) String() string {
	if s.Missing == 1 {
		return listed(s.Name)
	}
	return fmt.Sprintf("%s (%s)", listed(s.Name), times(s.Missing))
}

// LeftOut lists the pieces of which a packing has too few.
func LeftOut(p *tiling.Puzzle, packing []tiling.Placement) []Shortfall {
	placed := make([]int, len(p.Pieces))
	for _, placement := range packing {
		placed[placement.Piece]++
	}
	open := []Shortfall{}
	for i, piece := range p.Pieces {
		if least := piece.Least(); placed[i] < least {
			open = append(open, Shortfall{pieceName(p, i), least - placed[i]})
		}
	}
	return open
}

func pieceName(p *tiling.Puzzle, piece int) string {
	if name := p.Pieces[piece].Name; name != "" {
		return name
	}
	return strconv.Itoa(piece)
}

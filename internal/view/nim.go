package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/draw/nimboard"
	"github.com/dovetail/dovetail/internal/draw/svg"
	"github.com/dovetail/dovetail/internal/geometry/assembly"
)

// Nim is a case of 2D-Nim. As text a solution is its options, and as a picture its pairs.
type Nim struct {
	Options
	Case  nim.Case
	Moves nim.Moves
	// Just one of these is not nil.
	Matching *nim.Encoding
	Assembly *assembly.Encoding
}

// Pairs returns what a solution does with each cluster of the first board.
func (v Nim) Pairs(s cover.Solution) (pairs []nim.Pair, err error) {
	if v.Matching != nil {
		pairs, err = v.Matching.Decode(s)
	} else {
		pairs, err = v.Assembly.Decode(s)
	}
	return pairs, FalseSolution(err)
}

// Unmatched returns a cluster that has no partner. An assembly names none.
func (v Nim) Unmatched() (nim.Cluster, bool) {
	if v.Matching == nil {
		return nim.Cluster{}, false
	}
	return v.Matching.Unmatched()
}

// maxDrawn is the longest side of a cluster that is drawn as text.
const maxDrawn = 60

// Tell returns the shape of the unmatched cluster as text, or "" if it is too large, and in words
// why the boards do not match.
func (v Nim) Tell(spare nim.Cluster) (shape, words string) {
	boards, copies := [2]string{"first", "second"}, v.Matching.Copies(spare)
	own, other, at := spare.Board, 1-spare.Board, spare.Points[0]
	words = fmt.Sprintf("The %s board has more copies of its cluster at (%d, %d) than the %s has: %d against %d. "+
		"Let each weigh 1 on the %[1]s board and -1 on the %[4]s. Every pair of equal clusters weighs 0, but the two boards weigh %[7]d.",
		boards[own], at.X, at.Y, boards[other], copies[own], copies[other], copies[own]-copies[other])

	left, right, top := at.X, at.X, spare.Points[len(spare.Points)-1].Y
	for _, p := range spare.Points {
		left, right = min(left, p.X), max(right, p.X)
	}
	if max(right-left, top-at.Y) >= maxDrawn {
		return "", words
	}
	row := strings.Repeat(". ", right-left) + ".\n"
	picture := []byte(strings.Repeat(row, top-at.Y+1))
	for _, p := range spare.Points {
		picture[(top-p.Y)*len(row)+2*(p.X-left)] = '#'
	}
	return string(picture), words
}

// CasePanels draws the case, with its number and verdict. On boards that do not match, it marks every cluster
// with the shape of the unmatched one.
func (v Nim) CasePanels(ctx context.Context, number int, s cover.Solution, found bool) ([]svg.Panel, error) {
	d := nimboard.NewDrawing(v.Case)
	if found {
		pairs, err := v.Pairs(s)
		d.Pairs(pairs)
		return d.Panels([2]string{fmt.Sprintf("case %d: YES", number)}), err
	}
	e, err := nim.Encode(ctx, v.Case, nim.Config{Moves: v.Moves})
	if err != nil {
		return nil, err
	}
	spare, known := v.Unmatched()
	for _, cluster := range slices.Concat(e.Clusters()) {
		d.Unpaired(cluster, known && cluster.Shape == spare.Shape)
	}
	captions := [2]string{fmt.Sprintf("case %d: NO", number)}
	if known {
		copies := v.Matching.Copies(spare)
		captions[1] = fmt.Sprintf("copies of the red shape: %d and %d", copies[0], copies[1])
	}
	return d.Panels(captions), nil
}

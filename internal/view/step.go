package view

import (
	"fmt"
	"strconv"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/encode/tiling"
	"github.com/dovetail/dovetail/internal/search"
)

// A Step is a node of a search, in the terms of the input.
type Step struct {
	Number int `json:"step"`  // from 1
	Depth  int `json:"depth"` // its parent is the latest step of one less
	// Tried is nil at the first step, and where the parent's item is given no further option.
	Tried *Tried `json:"tried,omitzero"`
	// Item is the one that the search branches on next, or nil at a solution.
	Item *Item `json:"item,omitzero"`
	// Branches counts the ways to go on with the item. It is 0 at a dead end and at a solution.
	Branches int  `json:"branches"`
	Solved   bool `json:"solved,omitzero"`
}

// Tried is the option that led to a step.
type Tried struct {
	Option    int        `json:"option"`
	Line      string     `json:"line"`
	Placement *Placement `json:"placement,omitzero"` // of a puzzle
	First     [][2]int   `json:"first,omitzero"`     // of a Nim matching: the points that it takes on the first board
	Second    [][2]int   `json:"second,omitzero"`    // and, of an assembly too, on the second
}

// An Item is what a step branches on.
type Item struct {
	Name    string   `json:"name"`
	Words   string   `json:"words"`            // such as "cell (0,1)" or "piece X"
	Bounded bool     `json:"bounded,omitzero"` // it is not to be covered just once, so its branches are not simply its options
	Piece   *int     `json:"piece,omitzero"`   // of a puzzle
	Cell    []int    `json:"cell,omitzero"`    // of a puzzle's board
	Side    string   `json:"side,omitzero"`    // n, e, s or w, if the item is the quarter at that edge of the cell
	Span    int      `json:"span,omitzero"`    // the cell's side, if the puzzle was divided by that factor
	First   [][2]int `json:"first,omitzero"`   // a cluster of the first Nim board
	Second  [][2]int `json:"second,omitzero"`  // a cluster or a point of the second
}

// Text returns the step as a line without its end.
func (s Step) Text(style Style) string {
	move, outcome := "start", "solution"
	if s.Tried != nil {
		move = fmt.Sprintf("try %d [%s]", s.Tried.Option, style.Harmless(s.Tried.Line))
	} else if s.Depth > 0 {
		move = "take no more"
	}
	if s.Item != nil {
		ways := strconv.Itoa(s.Branches) + " branches"
		if s.Branches < 2 {
			ways = [...]string{"no branch: dead end", "1 branch"}[s.Branches]
		}
		outcome = s.Item.Words + " has " + ways
	}
	return fmt.Sprintf("%d. depth %d: %s; %s", s.Number, s.Depth, move, outcome)
}

// A Narrator describes the steps of one search, which it must be given in order.
type Narrator struct {
	view    View
	problem *cover.Problem // the view's, under any assumptions
	steps   int

	// Equal pieces share their options, so which of them a step places depends on those before.
	kinds  []int       // of the piece placed at each depth of the present path, or noKind
	placed map[int]int // how many of each kind that is
}

const noKind = -1

// NewNarrator returns the narrator of a search of p, which is v's problem or that with assumptions.
func NewNarrator(v View, p *cover.Problem) *Narrator {
	return &Narrator{view: v, problem: p, placed: map[int]int{}}
}

// Describe describes the next step.
func (n *Narrator) Describe(at search.Step) Step {
	for _, kind := range n.kinds[at.Depth:] {
		n.placed[kind]--
	}
	n.kinds = n.kinds[:at.Depth]
	n.steps++
	s := Step{Number: n.steps, Depth: at.Depth, Branches: at.Branches, Solved: at.Item == search.NoItem}
	kind := noKind
	if at.Option != search.NoOption {
		s.Tried, kind = n.tried(at.Option)
	}
	n.kinds = append(n.kinds, kind)
	n.placed[kind]++
	if !s.Solved {
		s.Item = n.item(int(at.Item))
	}
	return s
}

func (n *Narrator) tried(option int) (t *Tried, kind int) {
	t, kind = &Tried{Option: option, Line: n.view.Problem().OptionString(option)}, noKind
	switch v := n.view.(type) {
	case Tiling:
		kind = v.KindOf(option)
		l := v.layoutOf([]tiling.Placement{v.Place(option, n.placed[kind])})
		placed := l.describe(l.Placements[0])
		t.Placement = &placed
	case Nim:
		for e := range v.Of.Option(option) {
			first, second := v.pointsOf(int(e.Item))
			t.First, t.Second = append(t.First, first...), append(t.Second, second...)
		}
	case Options:
		t.Line = v.line(option)
	}
	return t, kind
}

func (n *Narrator) item(i int) *Item {
	name := n.problem.Item(i).Name
	if i >= n.view.Problem().NumItems() { // an assumption has added it
		return &Item{Name: name, Words: "item " + listed(name)}
	}
	noun, shown := itemName(n.view, i)
	if noun == "" {
		noun = "item"
	}
	bounds := n.problem.Item(i)
	item := &Item{Name: name, Words: noun + " " + shown, Bounded: bounds.Min != 1 || bounds.Max != 1}
	switch v := n.view.(type) {
	case Tiling:
		v.locate(i, item)
	case Nim:
		v.locate(i, item)
	}
	return item
}

// locate says which piece or cell an item stands for.
func (v Tiling) locate(i int, item *Item) {
	c, side, isCell := v.ItemCell(i)
	if !isCell {
		piece, _ := v.ItemPiece(i)
		item.Piece = &piece
		return
	}
	if v.Division != nil {
		c, item.Span = v.Division.Corner(c), v.Division.Factor
	}
	item.Cell = coordinates(c, v.Puzzle.Board.Solid())
	item.Words = fmt.Sprintf("cell (%d, %d)", c.X, c.Y)
	if v.Puzzle.Board.Solid() {
		item.Words = fmt.Sprintf("cell (%d, %d, %d)", c.X, c.Y, c.Z)
	}
	if side != 0 {
		item.Side = string(side)
		item.Words = "the " + quarters[side] + " of " + item.Words
	}
}

var quarters = map[byte]string{'n': "top", 'e': "right", 's': "bottom", 'w': "left"}

// locate says which cluster or point an item stands for, if any.
func (v Nim) locate(i int, item *Item) {
	item.First, item.Second = v.pointsOf(i)
	switch {
	case item.First != nil:
		item.Words = fmt.Sprintf("the first board's cluster at (%d, %d)", item.First[0][0], item.First[0][1])
	case item.Second != nil && v.Matching != nil:
		item.Words = fmt.Sprintf("the second board's cluster at (%d, %d)", item.Second[0][0], item.Second[0][1])
	case item.Second != nil:
		item.Words = fmt.Sprintf("point (%d, %d)", item.Second[0][0], item.Second[0][1])
	}
}

// pointsOf returns the points that an item stands for, which are all on one board.
func (v Nim) pointsOf(item int) (first, second [][2]int) {
	var c nim.Cluster
	if v.Matching != nil {
		c = v.Matching.ItemCluster(item)
	} else {
		c = v.Assembly.ItemCluster(item)
	}
	var boards [2][][2]int
	for _, p := range c.Points {
		boards[c.Board] = append(boards[c.Board], [2]int{p.X, p.Y})
	}
	return boards[0], boards[1]
}

package tiling_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/cover/dlx"
	"github.com/dovetail/dovetail/encode/tiling"
)

// someTilings returns up to so many, leaving out the empty one.
func someTilings(t *testing.T, p *tiling.Puzzle, limit int) (all [][]tiling.Placement) {
	t.Helper()
	e := encode(t, p)
	for s, err := range (dlx.Solver{}).All(t.Context(), e.Problem()) {
		if err != nil {
			t.Fatal(err)
		}
		placements, err := e.Decode(s)
		if err != nil {
			t.Fatal(err)
		}
		if len(placements) > 0 {
			all = append(all, placements)
		}
		if len(all) == limit {
			break
		}
	}
	return all
}

// asPins returns each tiling as the sorted pins that a file would have for its placements.
func asPins(t *testing.T, p *tiling.Puzzle) (all [][]string) {
	t.Helper()
	for _, placements := range someTilings(t, p, -1) {
		var pins []string
		for _, placed := range placements {
			var cells []string
			for c := range placed.Shape.Cells() {
				last := []string{"", ",'◣'", ",'◢'", ",'◤'", ",'◥'"}[c.Part]
				if p.Board.Solid() {
					last = fmt.Sprint(",", c.Z)
				}
				cells = append(cells, fmt.Sprintf("[%d,%d%s]", c.X, c.Y, last))
			}
			slices.Sort(cells)
			pins = append(pins, fmt.Sprintf("{member=%q,at=[%s]}", p.Pieces[placed.Piece].Member, strings.Join(cells, ",")))
		}
		slices.Sort(pins)
		all = append(all, pins)
	}
	slices.SortFunc(all, slices.Compare)
	return all
}

func TestPinsLeaveTheTilingsThatHaveThem(t *testing.T) {
	for _, file := range []string{
		"board.size=[4,3]\n[[piece]]\nsize=[2,1]\ncount=6",
		"board.size=[2,2]\n[[piece]]\ncells='◣'\ncount='any'",
		"board.size=[4,4]\n[[piece]]\nset='tangram'\nmoves='flip'",
		"board.size=[3,2]\ngaps=true\n[[piece]]\nset='trominoes'\nname='my'\ncount=[0,2]",
		"board.size=[4,3]\n[[piece]]\nset='tetrominoes'\none_sided=true\ncount=[0,2]\navoids=[]",
		"board.size=[2,2,2]\n[[piece]]\nsize=[2,1]\ncount=[1,'any']",
		"board={size=[2,3],wrap='xy'}\n[[piece]]\ncells='##'\ncount=3",
		"board={size=[1,2],wrap='x'}\n[[piece]]\ncells='◢◤'\ncount='any'",
		"board.cells='abab'\n[[piece]]\ncells='a#'\ncount=2",
		"grid='triangle'\nboard.hexagon=[1,2,2]\n[[piece]]\ncells='AV'\ncount='any'",
		"grid='hex'\nboard.size=[3,2]\n[[piece]]\ncells='# #'\ncount=3",
	} {
		all := asPins(t, parse(t, file))
		if len(all) == 0 {
			t.Fatalf("no tiling of %s", file)
		}
		for i, placements := range all {
			chosen := placements[i%len(placements):]
			chosen = chosen[:min(1+i%3, len(chosen))]
			want := slices.DeleteFunc(slices.Clone(all), func(other []string) bool {
				return slices.ContainsFunc(chosen, func(pin string) bool { return !slices.Contains(other, pin) })
			})
			pinned := file + "\npins=[" + strings.Join(chosen, ",") + "]"
			if got := asPins(t, parse(t, pinned)); !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s\nhas %v, want %v", pinned, got, want)
			}
		}
	}
}

func TestBadPins(t *testing.T) {
	const domino = "size=[2,1]\npins="
	for table, want := range map[string]string{
		domino + "[{at=[[0,0]]}]":                          "pin 1: the pin has the area 1, but the piece has 2",
		domino + "[{at=[[0,0],[0,0]]}]":                    "has the cell (0, 0) twice",
		domino + "[{at=[[0,0],[2,0]]}]":                    "pin: the board has no cell (2, 0)",
		domino + "[{at=[[0,0],[1,0]]},{at=[[0,0],[1,0]]}]": "pin 2: the count leaves no copy to pin",
		domino + "[{at=[[0,0],[1,0]]}]\ncount=0":           "pin 1: the count leaves no copy to pin",
		domino + "[{at=[[0,0],[1,0,'#']]}]":                "cell 2 must be like",
		domino + "[{at=[[0,0],[1]]}]":                      "cell 2 must be a pair",
		domino + "[{}]":                                    "at must be a list of cells",
		domino + "[{member='F',at=[[0,0],[1,0]]}]":         "member needs a set",
		domino + "[[0,0],[1,0]]":                           "pins must be a list such as",
		"set='trominoes'\npins=[{at=[[0,0]]}]":             `as in member = "I3"`,
		"set='trominoes'\npins=[{member='F',at=[[0,0]]}]":  `the table has no piece "F"`,
	} {
		p, err := tiling.ReadPuzzle(strings.NewReader("gaps=true\nboard.size=[2,2]\n[[piece]]\n" + table))
		if err == nil {
			_, err = p.Encode(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", table, err, want)
		}
	}
	askew := parse(t, "gaps=true\nboard.size=[2,2]\n[[piece]]\n"+domino+"[{at=[[0,0],[1,1]]}]")
	if reason := encode(t, askew).Impossible(); reason != `piece "#1" cannot lie where it is pinned` {
		t.Errorf("the reason is %q", reason)
	}
}

// A cell that is not pinned is cut along either diagonal.
func TestSymmetriesTurnAPinsHalves(t *testing.T) {
	const halves = "board.size=[2,2]\n[[piece]]\ncells='◣'\ncount='any'\npins="
	wantCounts(t, parse(t, halves+"[{at=[[0,0,'◢']]}]"), "8", "8")                  // the diagonal's mirror keeps the cell, but not the half
	wantCounts(t, parse(t, halves+"[{at=[[0,0,'◣']]}]"), "8", "6")                  // it keeps both, and 4 of the tilings
	wantCounts(t, parse(t, halves+"[{at=[[0,0,'◣']]},{at=[[1,0,'◢']]}]"), "4", "3") // a mirror exchanges the pins, and keeps 2
}

// The two cells in the middle of a row are free. A mirror may exchange them only if it keeps each piece's pins.
func TestSymmetriesKeepPinsWithTheirPiece(t *testing.T) {
	const row, piece = "board.size=[4,1]\n", "[[piece]]\nsize=[1,1]\ncount='any'\n"
	const left, right = "{at=[[0,0]]}", "{at=[[3,0]]}"
	wantCounts(t, parse(t, row+piece+"pins=["+left+","+right+"]\n"+piece), "4", "3")
	wantCounts(t, parse(t, row+piece+"pins=["+left+"]\n"+piece+"pins=["+right+"]"), "4", "4")

	// A piece and its mirror image may still be exchanged, with their pins. They leave four cells in a row.
	const chiral = "board.size=[6,2]\n" + piece + piece +
		"[[piece]]\ncells=[[0,0],[1,0],[2,0],[0,1]]\npins=[{at=[[0,0],[1,0],[2,0],[0,1]]}]\n" +
		"[[piece]]\ncells=[[0,0],[1,0],[2,0],[2,1]]\npins=[{at=[[3,0],[4,0],[5,0],[5,1]]}]\n"
	wantCounts(t, parse(t, chiral), "16", "10")
}

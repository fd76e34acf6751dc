package tiling

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/dovetail/dovetail/internal/base/text"
	"github.com/dovetail/dovetail/internal/base/tomlfile"
)

const maxFileBytes = 1 << 28

// ReadPuzzle reads a puzzle file, which is TOML:
//
//	moves = "flip"    # or "fixed", or "rotate", the default
//	gaps = false
//
//	[board]
//	size = [8, 8]     # or polygon, cells or layers
//
//	[[piece]]
//	set = "pentominoes"
//
//	[[piece]]
//	name = "square"
//	count = 1         # or [0, 2], [1, "any"] or "any"
//	cells = """
//	##
//	##
//	"""
//
// The repository's docs/puzzles.md has the whole format. An error names the
// line or the piece, and the cause.
func ReadPuzzle(r io.Reader) (*Puzzle, error) { return ReadSizedPuzzle(r, nil) }

// ReadSizedPuzzle is like [ReadPuzzle]. Unless sides is nil, the board is the [Grid.Sized] one
// with these sides, and the file needs no [board].
func ReadSizedPuzzle(r io.Reader, sides []int) (*Puzzle, error) {
	var file puzzleFile
	if err := tomlfile.Decode(r, maxFileBytes, &file); err != nil {
		return nil, reword(err)
	}
	if file.Board == nil && sides != nil { // any board of these dimensions will do to check the pieces
		file.Board = &boardTable{shapeTable: shapeTable{Size: slices.Repeat([]int{1}, len(sides))}}
	}
	p, err := file.puzzle()
	if err == nil && sides != nil {
		p.Board = p.Board.grid.Sized(sides...)
	}
	return p, err
}

// reword puts an error of the TOML decoder in the terms of a puzzle file.
func reword(err error) error {
	bad, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, _ := bad.Position()
	cause := strings.TrimPrefix(bad.Error(), "toml: ")
	// The decoder speaks of a wrong value in terms of Go's types.
	wrong, ok := errors.AsType[*tomlfile.ValueError](err)
	if ok && valueForms()[wrong.Key] != "" {
		cause = wrong.Key + " must be " + valueForms()[wrong.Key]
		if wrong.Text != "" {
			cause += ", not " + text.Quote(wrong.Text)
		}
	}
	if strings.ContainsFunc(cause, unicode.IsControl) { // it may repeat a key
		cause = text.Quote(cause)
	}
	return fmt.Errorf("line %d: %s", line, cause)
}

func valueForms() map[string]string {
	return map[string]string{
		"moves":   `"fixed", "rotate" or "flip"`,
		"gaps":    "true or false",
		"board":   "one table, headed [board]",
		"piece":   "tables, each headed [[piece]]",
		"size":    "[width, height] or [width, height, depth], in whole numbers",
		"polygon": "a list of vertices [x, y], in whole numbers",
		"cells":   "a picture in quotes, or a list of cells such as [[0, 0], [1, 0]]",
		"layers":  "a list of pictures in quotes",
		"set":     "a name in quotes",
		"name":    "in quotes",
		"cost":    "a whole number",

		"grid":      `"square", "hex" or "triangle"`,
		"wrap":      `"x", "y" or "xy"`,
		"mirrors":   `"apart", or left out`,
		"hexagon":   "its three sides [a, b, c], in whole numbers",
		"triangle":  "its side, a whole number",
		"covers":    "a list of cells, such as [[0, 0]]",
		"avoids":    "a list of cells, such as [[0, 0]]",
		"pins":      "a list such as [{ at = [[0, 0], [1, 0]] }]",
		"at":        "a list of cells, such as [[0, 0], [1, 0]]",
		"member":    "a name in quotes",
		"order":     "a whole number",
		"only":      `a list of names, such as ["F", "L"]`,
		"except":    `a list of names, such as ["F", "L"]`,
		"one_sided": "true or false",
	}
}

// In these tables nil stands for a key that is absent.
type (
	puzzleFile struct {
		Grid    *string      `toml:"grid"`
		Moves   movesWord    `toml:"moves"`
		Gaps    bool         `toml:"gaps"`
		Mirrors *string      `toml:"mirrors"`
		Board   *boardTable  `toml:"board"`
		Piece   []pieceTable `toml:"piece"`
	}
	boardTable struct {
		shapeTable
		Wrap *string `toml:"wrap"`
	}
	pieceTable struct {
		shapeTable
		setKeys
		Name   string     `toml:"name"`
		Moves  movesWord  `toml:"moves"`
		Count  any        `toml:"count"` // a number, a pair or a word
		Cost   *int64     `toml:"cost"`
		Covers [][]int    `toml:"covers"`
		Avoids [][]int    `toml:"avoids"`
		Pins   []pinTable `toml:"pins"`
	}
)

// oneOf returns the index of a key's value among some words, or 0 if it is absent.
func oneOf(key string, value *string, words ...string) (int, error) {
	if value == nil {
		return 0, nil
	}
	i := slices.Index(words, *value)
	if i >= 0 && *value != "" {
		return i, nil
	}
	return 0, fmt.Errorf("%s must be %s, not %s", key, valueForms()[key], text.Quote(*value))
}

// empty returns the puzzle without its pieces.
func (f *puzzleFile) empty() (*Puzzle, error) {
	g, badGrid := oneOf("grid", f.Grid, gridNames()...)
	apart, badMirrors := oneOf("mirrors", f.Mirrors, "", "apart")
	wrap, badWrap := oneOf("wrap", f.Board.Wrap, "", "x", "y", "xy")
	if err := cmp.Or(badGrid, badMirrors); err != nil {
		return nil, err
	}
	p := &Puzzle{Board: f.Board.shape(Grid(g)), Gaps: f.Gaps, Wrap: Wrap(wrap), MirrorsApart: apart == 1}
	err := cmp.Or(badWrap, p.Board.Err())
	if err == nil {
		err = p.Wrap.validate(p.Board)
	}
	if err != nil {
		return nil, fmt.Errorf("[board]: %w", err)
	}
	return p, nil
}

func (f *puzzleFile) puzzle() (*Puzzle, error) {
	switch {
	case f.Board == nil:
		return nil, errors.New("there is no [board]")
	case len(f.Piece) == 0:
		return nil, errors.New("there is no [[piece]]")
	case f.Board.given() != 1:
		return nil, errors.New("[board]: give exactly one of " + shapeKeys)
	}
	p, err := f.empty()
	if err != nil {
		return nil, err
	}
	sets := library{}
	for i, table := range f.Piece {
		where := fmt.Sprintf("[[piece]] number %d", i+1)
		if table.Name != "" {
			where += " (" + text.Quote(table.Name) + ")"
		}
		pieces, err := table.shapes(sets, f.Moves.moves, p.Board.grid)
		turnsOver := func(p Piece) bool { return strings.HasSuffix(p.Name, mirrorMark) && p.Moves != Fixed }
		if table.OneSided && p.Board.Solid() && slices.ContainsFunc(pieces, turnsOver) {
			err = errors.New("one_sided needs a flat board, since in three dimensions a flat piece can turn over")
		}
		if err == nil {
			pieces, err = table.withRules(pieces, p.Board)
		}
		if err == nil {
			pieces, err = table.withPins(pieces, p.Board)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", where, err)
		}
		for j := range pieces {
			pieces[j].Table = i + 1
			if pieces[j].Name == "" {
				pieces[j].Name = fmt.Sprintf("#%d", i+1)
			}
		}
		p.Pieces = append(p.Pieces, pieces...)
		if len(p.Pieces) > maxPieces {
			return nil, tooLarge("the number of pieces", maxPieces)
		}
	}
	return p, nil
}

// shapes returns the table's one piece, or those of its set, with names and moves.
func (t *pieceTable) shapes(sets library, moves Moves, g Grid) ([]Piece, error) {
	if t.Moves.given {
		moves = t.Moves.moves
	}
	switch {
	case t.Set == nil && t.narrowed():
		return nil, errors.New("order, only, except and one_sided need a set")
	case t.Set == nil && t.given() == 1:
		return []Piece{{Name: t.Name, Shape: t.shape(g), Moves: moves}}, nil
	case t.Set == nil || t.given() > 0:
		return nil, errors.New("give exactly one of set, " + shapeKeys)
	case t.OneSided && t.Moves.moves == Flip:
		return nil, errors.New(`one_sided pieces cannot have moves = "flip"`)
	case t.OneSided && moves == Flip:
		moves = Rotate
	}
	pieces, err := sets.choose(&t.setKeys, moves)
	for i := range pieces {
		pieces[i].Member = pieces[i].Name
		pieces[i].Name, pieces[i].Moves = strings.TrimSpace(t.Name+" "+pieces[i].Name), moves
	}
	return pieces, err
}

// withRules gives pieces the table's other keys. With a count of 0 it returns none.
func (t *pieceTable) withRules(pieces []Piece, board Shape) ([]Piece, error) {
	copies, badCount := t.copies()
	covers, badCovers := cellsOf("covers", t.Covers, board)
	avoids, badAvoids := cellsOf("avoids", t.Avoids, board)
	if err := cmp.Or(badCount, badCovers, badAvoids); err != nil {
		return nil, err
	}
	for i := range pieces {
		p := &pieces[i]
		inSet := p.copies().least // the count multiplies these
		p.Min, p.Max, p.Cost, p.Covers, p.Avoids = copies.least, copies.most, t.Cost, covers, avoids
		if err := p.validate(board); err != nil {
			return nil, err
		}
		for range inSet - 1 {
			total := p.copies().plus(copies)
			p.Min, p.Max = total.least, total.most
		}
	}
	if copies.most == 0 {
		return nil, nil
	}
	return pieces, nil
}

func cellsOf(key string, list [][]int, board Shape) (cells []Cell, _ error) {
	for i, c := range list {
		at, err := cellOf(c, board)
		if err != nil {
			return nil, fmt.Errorf("cell %d of %s %w", i+1, key, err)
		}
		cells = append(cells, at)
	}
	return cells, nil
}

func cellOf(c []int, board Shape) (Cell, error) {
	switch {
	case len(c) == 3 && board.solid:
		return Cell{X: c[0], Y: c[1], Z: c[2]}, nil
	case len(c) == 2 && board.size()[2] == 1:
		return Cell{X: c[0], Y: c[1], Z: board.low[2]}, nil
	case board.solid:
		return Cell{}, errors.New("must be [x, y, z], since the board has three dimensions")
	}
	return Cell{}, errors.New("must be a pair [x, y]")
}

func (t *pieceTable) copies() (bounds, error) {
	var copies bounds
	ok := false
	switch count := t.Count.(type) {
	case nil:
		copies, ok = bounds{1, 1}, true
	case string:
		copies, ok = bounds{0, Unlimited}, count == "any"
	case int64:
		copies, ok = bounds{int(count), int(count)}, true
	case []any:
		if len(count) == 2 {
			least, okLeast := count[0].(int64)
			most, okMost := count[1].(int64)
			if count[1] == "any" {
				most, okMost = Unlimited, true
			}
			copies, ok = bounds{int(least), int(most)}, okLeast && okMost
		}
	}
	if !ok {
		return bounds{}, errors.New(`count must be a whole number, a range like [0, 2] or [1, "any"], or "any"`)
	}
	return copies, nil
}

// A movesWord is parsed by the TOML decoder, so that a mistake gets its line.
type movesWord struct {
	moves Moves
	given bool
}

func (w *movesWord) UnmarshalText(word []byte) error {
	for _, m := range []Moves{Fixed, Rotate, Flip} {
		if string(word) == m.String() {
			*w = movesWord{m, true}
			return nil
		}
	}
	return fmt.Errorf("moves must be %s, not %s", valueForms()["moves"], text.Quote(word))
}

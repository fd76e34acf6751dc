package nim

// Moves says how a cluster may move onto its partner, besides by translation.
type Moves int

// The sets of moves. The zero value is the contest's rule.
const (
	Flip   Moves = iota // quarter turns and reflections
	Rotate              // quarter turns
	Fixed               // translation alone
)

// A Motion maps the plane onto itself in three steps, in the order of its
// fields.
type Motion struct {
	Flip  bool  // take (x, y) to (-x, y)
	Turns int   // then this many anticlockwise quarter turns, each taking (x, y) to (-y, x)
	Shift Point // then add this
}

// Apply returns the image of p.
func (m Motion) Apply(p Point) Point {
	if m.Flip {
		p.X = -p.X
	}
	if m.Turns&1 != 0 {
		p = Point{-p.Y, p.X}
	}
	if m.Turns&2 != 0 {
		p = Point{-p.X, -p.Y}
	}
	return Point{p.X + m.Shift.X, p.Y + m.Shift.Y}
}

// An orientation is one of the square's eight symmetries: 0 to 3 are that many
// turns, and 4 to 7 are a flip followed by 0 to 3 turns.
type orientation uint8

// orientations returns how many orientations, counted from 0, m allows.
func (m Moves) orientations() orientation { return [...]orientation{Flip: 8, Rotate: 4, Fixed: 1}[m] }

func (o orientation) motion() Motion { return Motion{Flip: o >= 4, Turns: int(o % 4)} }

// thenUndo returns the motion that applies o and then the inverse of other.
func (o orientation) thenUndo(other orientation) Motion {
	a, b := o.motion(), other.motion()
	turns := a.Turns - b.Turns
	if b.Flip {
		turns = -turns // a turn followed by a flip is a flip followed by the opposite turn
	}
	return Motion{Flip: a.Flip != b.Flip, Turns: turns & 3}
}

// landing returns m with the shift that puts the image of from at corner.
func (m Motion) landing(from box, corner Point) Motion {
	low := from.moved(m).low
	m.Shift = Point{m.Shift.X + corner.X - low.X, m.Shift.Y + corner.Y - low.Y}
	return m
}

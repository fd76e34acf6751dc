package tiling

// A motion is a turn or reflection of the grid that keeps the cell at the
// origin in place: coordinate i of the image is sign[i] times coordinate axis[i].
type motion struct{ axis, sign [3]int8 }

func identity() motion { return motion{[3]int8{0, 1, 2}, [3]int8{1, 1, 1}} }

// motions lists what the moves allow, the identity first.
func (m Moves) motions(solid bool) []motion {
	if m == Fixed {
		return []motion{identity()}
	}
	// Even and odd permutations of the axes alternate here.
	axes, signs := [][3]int8{{0, 1, 2}, {1, 0, 2}, {1, 2, 0}, {2, 1, 0}, {2, 0, 1}, {0, 2, 1}}, int8(8)
	if !solid {
		axes, signs = axes[:2], 4
	}
	var list []motion
	for i, axis := range axes {
		for bits := range signs {
			sign := [3]int8{1 - bits&1*2, 1 - bits>>1&1*2, 1 - bits>>2*2}
			if mirrors := (i%2 == 1) != (sign[0]*sign[1]*sign[2] < 0); m == Flip || !mirrors {
				list = append(list, motion{axis, sign})
			}
		}
	}
	return list
}

// motionTable holds the motions of each value of Moves.
type motionTable [Fixed + 1][]motion

func newMotionTable(solid bool) (t motionTable) {
	for m := range t {
		t[m] = Moves(m).motions(solid)
	}
	return t
}

func (m motion) vec(v vec) vec {
	return vec{int(m.sign[0]) * v[m.axis[0]], int(m.sign[1]) * v[m.axis[1]], int(m.sign[2]) * v[m.axis[2]]}
}

// size returns the sides of a box after the motion.
func (m motion) size(v vec) vec { return vec{v[m.axis[0]], v[m.axis[1]], v[m.axis[2]]} }

// cell moves c. A half-cell goes where its right angle goes.
func (m motion) cell(c cell) cell {
	if c.part != Whole {
		bits := int(c.part - LowerLeft) // 1 for right, 2 for upper
		corner := m.vec(vec{bits&1*2 - 1, bits&2 - 1})
		c.part = LowerLeft + Part((corner[0]+1)/2+corner[1]+1)
	}
	return cell{m.vec(c.at), c.part}
}

// point moves a corner of the grid. The fixed cell lies between 0 and 1, so a
// reversed axis takes x to 1 - x.
func (m motion) point(p Point) Point {
	v := m.vec(vec{p.X, p.Y})
	return Point{v[0] + int(1-m.sign[0])/2, v[1] + int(1-m.sign[1])/2}
}

// after returns the motion that does n and then m.
func (m motion) after(n motion) (r motion) {
	for i, a := range m.axis {
		r.axis[i], r.sign[i] = n.axis[a], m.sign[i]*n.sign[a]
	}
	return r
}

func (m motion) inverse() (r motion) {
	for i, a := range m.axis {
		r.axis[a], r.sign[a] = int8(i), m.sign[i]
	}
	return r
}

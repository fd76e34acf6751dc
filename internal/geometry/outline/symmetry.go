package outline

// A symmetry is a motion that turns every pose into another of its piece.
type symmetry struct {
	motion motion
	// images has each pose's image, and where the motion takes it if it lies at the origin.
	images []move
	// board is the shift after which the motion has put the board back in its place, if keepsBoard.
	board      Point
	keepsBoard bool
}

// apply returns the image of a move, under the motion and then a shift.
func (s *symmetry) apply(m move, shift Point) move {
	image := s.images[m.pose]
	image.shift = image.shift.plus(s.motion.apply(m.shift)).plus(shift)
	return image
}

// findSymmetries returns them all, with the identity first. A puzzle with a filter has none that we know of.
func (m *model) findSymmetries() (found []*symmetry) {
	if m.allows != nil {
		return nil
	}
	type name struct {
		piece int32
		key   string
	}
	poses := map[name]int32{}
	for i, p := range m.poses {
		poses[name{p.piece, string(p.edges.appendKey(nil))}] = int32(i)
	}
	for mo := range motions {
		s := &symmetry{motion: mo}
		for _, p := range m.poses {
			moved, shift := p.edges.moved(mo)
			image, ok := poses[name{p.piece, string(moved.appendKey(nil))}]
			if !ok {
				break
			}
			s.images = append(s.images, move{image, shift.times(-1)})
		}
		if len(s.images) == len(m.poses) {
			moved, shift := m.board.moved(mo)
			s.board, s.keepsBoard = shift, string(moved.appendKey(nil)) == string(m.board.appendKey(nil))
			found = append(found, s)
		}
	}
	return found
}

// keeping returns those of the symmetries that leave a move as it is.
func keeping(group []*symmetry, m move) (kept []*symmetry) {
	for _, s := range group {
		if s.apply(m, s.board) == m {
			kept = append(kept, s)
		}
	}
	return kept
}

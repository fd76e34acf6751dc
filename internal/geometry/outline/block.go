package outline

// A block is a piece, or two blocks that are joined. Once made it does not change.
type block struct {
	outside boundary // of all that the block leaves free
	hull    hull
	pieces  int
	base    *block // nil for a single piece
	joint   joint  // what was added to base
	poses   []blockPose
}

// A joint lays a block against another, which stays where it is.
type joint struct {
	added *block
	pose  *blockPose
	shift Point
	side  angle // the direction of the edge at which they meet
}

// likeness is 2 for a joint on the same side as another, plus 1 for the same pose.
func (with joint) likeness(old joint) (n int) {
	if with.side == old.side {
		n += 2
	}
	if with.pose.number == old.pose.number {
		n++
	}
	return n
}

// A blockPose is a block in one orientation.
type blockPose struct {
	shape
	// For a single piece, it is the model's pose of this number. For any other block, it is
	// the block's image under the symmetry of this number and then the shift.
	number int
	shift  Point
}

// vertices is the measure of how ragged a block is.
func (b *block) vertices() int { return len(b.outside) }

func (m *model) singleBlock(p *piece) *block {
	first := &m.poses[p.poses[0]]
	b := &block{outside: first.edges.complement(), hull: first.hull, pieces: 1}
	for _, number := range p.poses {
		b.poses = append(b.poses, blockPose{shape: m.poses[number].shape, number: int(number)})
	}
	return b
}

func (j *joiner) join(base *block, with joint) *block {
	outside := make(boundary, 0, base.vertices()+with.added.vertices())
	j.effort += 500 + 60*int64(cap(outside))
	return &block{
		outside: j.cutter.cut(outside, base.outside, &with.pose.shape, with.shift),
		hull:    base.hull.union(with.pose.hull.shifted(with.shift)),
		pieces:  base.pieces + with.added.pieces,
		base:    base,
		joint:   with,
	}
}

// posesOf returns a block's different orientations. They are worked out on demand, since most blocks only ever serve as a base.
func (j *joiner) posesOf(b *block) []blockPose {
	if b.poses != nil {
		return b.poses
	}
	edges, seen := b.outside.complement(), map[string]bool{}
	for number, s := range j.symmetries {
		image, shift := edges.moved(s.motion)
		j.effort += 400 * int64(len(edges))
		if key := string(image.appendKey(nil)); !seen[key] {
			seen[key] = true
			b.poses = append(b.poses, blockPose{newShape(image), number, shift})
		}
	}
	return b.poses
}

// moves returns those that lay a block's pieces, if it is in this pose and shifted.
func (j *joiner) moves(b *block, pose *blockPose, shift Point) (moves []move) {
	if b.base == nil {
		return []move{{int32(pose.number), shift}}
	}
	for ; b.base != nil; b = b.base {
		moves = append(moves, j.moves(b.joint.added, b.joint.pose, b.joint.shift)...)
	}
	moves = append(moves, move{pose: int32(b.poses[0].number)})
	for i, m := range moves {
		moves[i] = j.symmetries[pose.number].apply(m, pose.shift.plus(shift))
	}
	return moves
}

// eachJoint visits the ways to lay one block against another so that they share a whole edge, and
// could still go on the board together. Its gain is the number of vertices that a joint does away with.
func (j *joiner) eachJoint(base, added *block, visit func(with joint, gain int)) {
	var last joint // blocks that share many edges meet in the same way at each
	for i := range base.outside {
		e := &base.outside[i]
		j.spend(3 + added.vertices())
		if j.stopped || !added.outside.hasLength(e.length) {
			continue
		}
		poses := j.posesOf(added)
		for p := range poses {
			pose := &poses[p]
			for k := range pose.edges {
				f := &pose.edges[k]
				if f.length != e.length || f.dir != e.dir || f.first > e.first || f.last > e.last {
					continue
				}
				shift := e.from.minus(f.from)
				if pose == last.pose && shift == last.shift {
					continue
				}
				last = joint{added, pose, shift, e.dir}
				both := base.hull.union(pose.hull.shifted(shift))
				j.spend(60 * (base.vertices() + added.vertices()))
				if !j.stopped && j.mayGoOnBoard(&both) && pose.fits(base.outside, shift) {
					j.scratch = j.cutter.cut(j.scratch, base.outside, &pose.shape, shift)
					visit(last, base.vertices()+added.vertices()-len(j.scratch))
				}
			}
		}
	}
}

func (b boundary) hasLength(length int64) bool {
	for i := range b {
		if b[i].length == length {
			return true
		}
	}
	return false
}

// mayGoOnBoard reports whether a block is narrow enough for the board, as it is or after a quarter turn.
func (j *joiner) mayGoOnBoard(h *hull) bool {
	turned := hull{h[2], h[3], h[4], h[5], h[6], h[7], h[0], h[1]}
	return j.room.canHold(h) || j.room.canHold(&turned)
}

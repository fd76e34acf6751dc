package scaling

import "slices"

// A node is a point of the search, with the weights that scaling has left it.
type node struct {
	room []int32  // for each primary item, how many more options it can take
	out  []uint64 // the options that are ruled out
	rows []int32  // the rows' weights, which are shared and never changed

	// The rest follows from those, by settle.
	options []int32 // those that are not out
	weights []int32 // parallel to options
	targets []int32 // of the rows
	slack   int64
	entropy int64
}

// take makes n the child of a node that chooses option o. It leaves the weights alone.
func (s *system) take(n, parent *node, o int32) {
	n.room, n.out = append(n.room[:0], parent.room...), append(n.out[:0], parent.out...)
	s.strike(n.out, parent.room, o)
	for _, e := range s.Option(s.original[o]) {
		if e.Item < s.Primary {
			n.room[e.Item]--
		}
	}
}

// strike adds option o to a set, and those that it clashes with other than by a colour.
func (s *system) strike(out []uint64, room []int32, o int32) {
	insert(out, o)
	var full [4]int32 // four columns at a time spare most of the stores
	n := 0
	for _, e := range s.Option(s.original[o]) {
		if e.Color != 0 || e.Item < s.Primary && room[e.Item] > 1 {
			continue
		}
		for j := n % 4; j < 4; j++ {
			full[j] = e.Item
		}
		n++
		if n%4 == 0 {
			s.unite(out, full)
		}
	}
	if n%4 != 0 {
		s.unite(out, full)
	}
}

func (s *system) unite(set []uint64, items [4]int32) {
	n := len(set)
	a, b, c, d := s.column(items[0])[:n], s.column(items[1])[:n], s.column(items[2])[:n], s.column(items[3])[:n]
	for w := range set {
		set[w] |= a[w] | b[w] | c[w] | d[w]
	}
}

// allowance returns the most that a group can add to the weight of a solution, for each option that
// it needs, given the greatest weight in it.
func (g group) allowance(top int32) int64 {
	if g.whole {
		return int64(top)
	}
	return int64(max(top, 0))
}

func (g group) need(room []int32) int32 {
	if g.item == none {
		return 0 // its options have no weight
	}
	return room[g.item]
}

// settle works out the rest of a node, and reports whether it may have a solution. It rules out the
// options that are too light for one, and appends their numbers in the model to s.dropped.
func (s *searcher) settle(n *node) bool {
	n.targets, n.entropy = n.targets[:0], 0
	for r, row := range s.rows {
		n.targets = append(n.targets, row.target(n.room))
		n.entropy -= int64(n.targets[r]) * int64(n.rows[r])
	}
	n.options, n.weights = difference(n.options[:0], s.everything, n.out), n.weights[:0]
	tops := slices.Repeat([]int32{-absent}, len(s.groups))
	for _, o := range n.options {
		w := s.weight(o, n.rows)
		n.weights = append(n.weights, w)
		tops[s.groupOf[o]] = max(tops[s.groupOf[o]], w)
	}
	s.spend(settleCost * len(n.options))
	n.slack = n.entropy
	for j, g := range s.groups {
		n.slack += int64(g.need(n.room)) * g.allowance(tops[j])
	}
	if n.slack < 0 {
		return false
	}
	kept := 0
	for j, o := range n.options {
		g := s.groupOf[o]
		if s.groups[g].allowance(tops[g])-int64(n.weights[j]) > n.slack {
			insert(n.out, o)
			s.dropped = append(s.dropped, s.original[o])
			continue
		}
		n.options[kept], n.weights[kept] = o, n.weights[j]
		kept++
	}
	n.options, n.weights = n.options[:kept], n.weights[:kept]
	return true
}

package outline

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A joiner looks for one tiling from the inside out. It cannot show that there is none.
//
// When sides are long, two edges are seldom equally long by chance, so pieces that have such edges
// are likely neighbours. The joiner lays them together into blocks, and those into larger ones, and
// now and then gives the few blocks that are left to a short complete search.
//
// Some joints are wrong, and that shows only later, when a block stays ragged. So it anneals: it takes
// blocks apart and joins them again, and favours the changes that leave fewer vertices in all.
type joiner struct {
	*model
	symmetries []*symmetry
	room       hull // the board's
	rng        *rand.Rand
	pause      func() bool // lets others work, and returns false if the joiner should stop
	stopped    bool
	effort     int64
	nextPause  int64
	searched   int64 // the part of the effort that complete searches took
	fewest     int   // vertices that the blocks have ever had, or 0

	cutter  cutter
	scratch boundary
}

const (
	// mostBlocks is the most pieces to join, since each is compared with all others.
	mostBlocks = 2000
	// leastGain is the fewest vertices that a joint must do away with. Any two edges can lose two.
	leastGain = 3
	// shortSearch is the least effort that a complete search of the blocks gets.
	shortSearch = 2_000_000
	// firstPatience is how many steps for each piece may bring nothing, before the first new start.
	firstPatience = 30
	// temperature is in vertices.
	temperature = 0.7
)

// run returns a tiling, or nil once it is stopped or has nothing to try.
func (j *joiner) run() []move {
	var singles []*block
	for i := range j.pieces {
		if j.pieces[i].min > mostBlocks-len(singles) {
			return nil
		}
		for range j.pieces[i].min {
			singles = append(singles, j.singleBlock(&j.pieces[i]))
		}
	}
	// A start that goes well ends far sooner than a bad one is mended, so there are many, with growing patience.
	for patience := float64(firstPatience * len(singles)); !j.stopped; patience *= 1.1 {
		blocks := j.joinAll(nil, slices.Clone(singles))
		if len(blocks) == len(singles) {
			return nil
		}
		if tiling := j.anneal(blocks, len(singles), int(patience)); tiling != nil {
			return tiling
		}
	}
	return nil
}

// anneal changes the blocks, which have so many pieces, until they tile the board or have not improved for so many steps.
func (j *joiner) anneal(blocks []*block, pieces, patience int) []move {
	fewest := math.MaxInt
	for idle := 0; idle < patience && !j.stopped; idle++ {
		now := vertices(blocks)
		if now < fewest {
			fewest, idle = now, 0
		}
		record := j.fewest == 0 || now < j.fewest
		if record || j.searched < j.effort/6 {
			before := j.effort
			if tiling := j.search(blocks, max(shortSearch, j.effort/20)); tiling != nil {
				return tiling
			}
			j.searched += j.effort - before
			if record {
				j.fewest = now
			}
		}
		var kept, loose []*block
		if j.rng.IntN(5) > 0 {
			kept, loose = j.varyOne(slices.Clone(blocks), pieces)
		} else {
			kept, loose = j.takeApart(slices.Clone(blocks))
		}
		next := j.joinAll(kept, loose)
		if float64(vertices(next)-now) <= temperature*j.rng.ExpFloat64() { // the rule of Metropolis
			blocks = next
		}
	}
	return nil
}

// spend counts some effort, and pauses when that is due.
func (j *joiner) spend(effort int) {
	if j.effort += int64(effort); j.effort >= j.nextPause && !j.stopped {
		j.stopped, j.nextPause = !j.pause(), j.effort+pollEffort
	}
}

func vertices(blocks []*block) (n int) {
	for _, b := range blocks {
		n += b.vertices()
	}
	return n
}

// A choice keeps one of the joints with the highest score, at random.
type choice struct {
	base *block
	joint
	score, ties int
}

func (c *choice) offer(rng *rand.Rand, base *block, with joint, score int) {
	if score > c.score {
		c.score, c.ties = score, 0
	}
	if score == c.score {
		c.ties++
		if rng.IntN(c.ties) == 0 {
			c.base, c.joint = base, with
		}
	}
}

// joinAll gives each loose block its best joint with any other, until none has one, and returns the blocks that are left.
func (j *joiner) joinAll(kept, loose []*block) []*block {
	for len(loose) > 0 && !j.stopped {
		i := j.rng.IntN(len(loose))
		a := loose[i]
		loose = slices.Delete(loose, i, i+1)
		best := choice{score: leastGain}
		for _, b := range slices.Concat(kept, loose) {
			base, added := a, b
			if base.vertices() < added.vertices() {
				base, added = b, a
			}
			j.eachJoint(base, added, func(with joint, gain int) { best.offer(j.rng, base, with, gain) })
		}
		if best.base == nil {
			kept = append(kept, a)
		} else {
			used := func(b *block) bool { return b == best.base || b == best.added }
			kept, loose = slices.DeleteFunc(kept, used), append(slices.DeleteFunc(loose, used), j.join(best.base, best.joint))
		}
		j.spend(300)
	}
	return kept
}

// takeApart undoes the last few joints of up to three blocks.
func (j *joiner) takeApart(blocks []*block) (kept, loose []*block) {
	for range min(len(blocks), 1+j.rng.IntN(3)) {
		i := j.rng.IntN(len(blocks))
		b := blocks[i]
		blocks = slices.Delete(blocks, i, i+1)
		for more := true; more && b.base != nil; more = j.rng.IntN(5) > 0 {
			halves, side := [2]*block{b.base, b.joint.added}, j.rng.IntN(2)
			loose, b = append(loose, halves[side]), halves[1-side]
		}
		loose = append(loose, b)
	}
	return blocks, loose
}

// varyOne changes one joint, however early it was made. The blocks have so many pieces in all.
func (j *joiner) varyOne(blocks []*block, pieces int) (kept, loose []*block) {
	i := 0
	for at := j.rng.IntN(pieces); at >= blocks[i].pieces; i++ {
		at -= blocks[i].pieces
	}
	varied := j.vary(blocks[i], &loose)
	return slices.Delete(blocks, i, i+1), append(loose, varied)
}

// vary changes or undoes one of a block's joints, and makes the later ones again as like the old as
// it can, so that the choices that were right stay so. The parts that no longer fit come loose.
func (j *joiner) vary(b *block, loose *[]*block) *block {
	if b.base == nil {
		return b
	}
	base, added, old := b.base, b.joint.added, b.joint
	best := choice{score: 1}
	if at := j.rng.IntN(b.pieces - 1); at > 0 {
		if at < added.pieces {
			added = j.vary(added, loose)
		} else {
			base = j.vary(base, loose)
		}
		j.eachJoint(base, added, func(with joint, gain int) {
			if gain >= leastGain {
				best.offer(j.rng, base, with, 4*gain+with.likeness(old))
			}
		})
	} else if j.rng.IntN(4) > 0 {
		j.eachJoint(base, added, func(with joint, gain int) {
			if gain >= leastGain && with != old {
				best.offer(j.rng, base, with, 1)
			}
		})
	}
	if best.base == nil {
		*loose = append(*loose, added)
		return base
	}
	return j.join(base, best.joint)
}

// search gives some effort to the complete search, with the blocks and the optional pieces as its pieces.
func (j *joiner) search(blocks []*block, effort int64) (tiling []move) {
	m := newModel(j.board)
	var owners []*block
	var poses []*blockPose
	add := func(b *block, least, most int) {
		var shapes []shape
		for i := range j.posesOf(b) {
			shapes, owners, poses = append(shapes, b.poses[i].shape), append(owners, b), append(poses, &b.poses[i])
		}
		m.add(shapes, least, most)
		j.effort += 500 * int64(len(shapes)*b.vertices())
	}
	for _, b := range blocks {
		add(b, 1, 1)
	}
	for i, p := range j.pieces {
		if p.max > p.min && len(p.poses) > 0 {
			add(j.singleBlock(&j.pieces[i]), 0, p.max-p.min)
		}
	}
	if !m.finish() {
		return nil
	}
	s, before := &search{model: m, memo: memo{room: 1 << 20}}, j.effort
	s.poll = func() bool {
		j.spend(int(before + s.effort - j.effort))
		return !j.stopped && s.effort < effort
	}
	s.found = func(moves []move) bool {
		for _, outer := range moves {
			tiling = append(tiling, j.moves(owners[outer.pose], poses[outer.pose], outer.shift)...)
		}
		return false
	}
	s.run(nil)
	j.effort = before + s.effort
	return tiling
}

package outline

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/cover"
)

// A search is one thread's depth-first search of a model.
type search struct {
	*model
	goal goal
	// found is told of each tiling that is reached, and poll is called now and then. Either ends the search by returning false.
	found func([]move) bool
	poll  func() bool
	// claim, unless nil, says whether this thread is the first to reach the subtree below these moves.
	claim func([]move) bool
	// width is how many subtrees there should be to claim.
	width float64

	stock      []stock
	supplies   []supply
	stockHash  uint64
	free, due  int64 // the area that is left, and that of the copies that must still be used
	path       []move
	levels     []*level
	levelBytes int
	// barred lists, for each pose, shifts that are in no tiling with the moves so far. barredPoses is the order in which they were added.
	barred      [][]Point
	barredPoses []int32
	memo        memo
	cutter      cutter
	inVain      int   // nodes since another corner was last far better than the narrowest
	sharpest    angle // of the pieces in stock

	// This is memory to use again.
	moves      []move
	cornerList []corner
	loops      []int64
	seen       []bool
	areas      sums
	scratch    sumsScratch

	nodes            uint64
	effort, nextPoll int64
	stopped          bool
	err              error
}

type goal int

const (
	finding goal = iota
	counting
	listing
)

// A stock is how many copies of a piece may still be used, and how many must be.
type stock struct{ left, due int }

// A level is the memory of one depth of the search.
type level struct {
	free  boundary
	moves []move
	// The moves are at the start of this edge. Those with anchors from resume on have yet to be listed.
	edge, resume int
	shared       bool        // all threads come here
	tried        int         // of the moves
	sums         *lengthSums // ownSums, or those of a level above
	hull         hull        // of the free region
	ownSums      lengthSums
}

// bytes is about what a level takes, with its part of the stack.
func (l *level) bytes() int {
	words := cap(l.ownSums[0].list) + cap(l.ownSums[0].bits) + cap(l.ownSums[1].list) + cap(l.ownSums[1].bits)
	return 2000 + 120*cap(l.free) + 24*cap(l.moves) + 8*words
}

const (
	pollEffort = 500_000
	// memoEffort is the least that a subtree must have taken to be worth remembering.
	memoEffort = 20_000
	// levelBytes is the most that the levels may take.
	levelBytes = 512 << 20
)

var one = big.NewInt(1)

// run searches the whole model, and returns the number of tilings that this thread saw, where nil is 0.
// The group is the symmetries of the board, without the identity.
func (s *search) run(group []*symmetry) *big.Int {
	s.free, s.due, s.barred = s.area, s.dueArea, make([][]Point, len(s.poses))
	for _, p := range s.pieces {
		s.stock = append(s.stock, stock{p.max, p.min})
	}
	s.supplies = make([]supply, len(s.byArea))
	for _, i := range s.byArea {
		s.restock(i)
	}
	s.levels = []*level{{free: s.board}}
	return s.explore(group, s.width)
}

// explore returns the number of tilings that begin with the path. The group is the symmetries that keep each of its moves.
//
// While width is positive, all threads come here, and they all see the same moves. It is divided at each
// branching, and where it reaches 1 the subtrees go to whoever claims them. Above there, a count is only this thread's share.
func (s *search) explore(group []*symmetry, width float64) (count *big.Int) {
	if s.free == 0 {
		s.stopped = !s.found(s.path)
		return one
	}
	here, before, shared := s.levels[len(s.path)], s.effort, width > 0
	s.nodes++
	s.spend(500 + 60*len(here.free))
	if !s.cornersFillable(here.free) || !s.valleysFillable(here.free) {
		return nil
	}
	hash := s.hash(here.free)
	if count, known := s.recall(hash, here.free); known && !shared {
		return count
	}
	here.shared = shared
	s.branch(here)
	if len(s.levels) == len(s.path)+1 {
		s.deepen(here)
	}
	if len(group) > 0 {
		// Small pieces go first here. They soon fail, and their bars then cut down the large subtrees.
		slices.Reverse(here.moves)
	}
	width /= float64(len(here.moves))
	barred := len(s.barredPoses)
	for here.tried = 0; !s.stopped && (here.tried < len(here.moves) || s.nextBatch(here)); here.tried++ {
		m := here.moves[here.tried]
		if below := s.try(m, group, width); below != nil {
			count = sum(count, below)
		} else if !shared || s.goal == finding {
			s.bar(m, group)
		}
	}
	s.unbar(barred)
	if !s.stopped && !shared && s.effort-before >= memoEffort && (count == nil || s.goal == counting) {
		s.remember(hash, here.free, count)
	}
	return count
}

// spend counts some effort, and polls when that is due.
func (s *search) spend(effort int) {
	if s.effort += int64(effort); s.effort >= s.nextPoll && !s.stopped {
		s.stopped, s.nextPoll = !s.poll(), s.effort+pollEffort
	}
}

// deepen adds a level below the last, or stops the search if there is no room.
func (s *search) deepen(last *level) {
	s.levels, s.levelBytes = append(s.levels, new(level)), s.levelBytes+last.bytes()
	if s.levelBytes > levelBytes {
		s.stopped = true
		s.err = fmt.Errorf("%w: the search on outlines has laid %d pieces, and has no room for more", cover.ErrTooLarge, len(s.path))
	}
}

// progress estimates the part of the tree that has been searched, as if each move had an equal subtree.
func (s *search) progress() (done float64) {
	part := 1.0
	for _, l := range s.levels[:min(len(s.path), 8)] {
		part /= float64(max(len(l.moves), 1))
		done += part * float64(l.tried)
	}
	return done
}

func sum(a, b *big.Int) *big.Int {
	if a == nil {
		return b
	}
	return new(big.Int).Add(a, b)
}

// try makes a move, explores below it, and takes it back.
func (s *search) try(m move, group []*symmetry, width float64) (count *big.Int) {
	if slices.Contains(s.barred[m.pose], m.shift) {
		return nil
	}
	depth, pose := len(s.path), &s.poses[m.pose]
	s.path = append(s.path, m)
	last := width <= 1 || s.free == s.pieces[pose.piece].area
	if width == 0 || !last || s.claim(s.path) {
		if last {
			width = 0
		}
		next := s.levels[depth+1]
		next.sums = s.levels[depth].sums
		next.free = s.cutter.cut(next.free, s.levels[depth].free, &pose.shape, m.shift)
		stock, hash, free, due := s.stock[pose.piece], s.stockHash, s.free, s.due
		s.take(pose.piece)
		count = s.explore(keeping(group, m), width)
		s.stock[pose.piece], s.stockHash, s.free, s.due = stock, hash, free, due
		s.restock(pose.piece)
	}
	s.path = s.path[:depth]
	return count
}

// take uses up a copy of a piece.
func (s *search) take(piece int32) {
	st, area := &s.stock[piece], s.pieces[piece].area
	before := *st
	s.free -= area
	if st.due > 0 {
		st.due--
		s.due -= area
	}
	if st.left != math.MaxInt {
		st.left--
	}
	if *st != before {
		s.restock(piece)
		s.stockHash += Point{int64(piece), -1}.hash()
	}
}

// bar rules out the images of a move that leads to no tiling.
//
// In a search for one tiling, a move that other threads have claimed is barred at once. If it does lead to
// a tiling, then the first such move in the order of the search has only true bars before it, and is searched in full.
func (s *search) bar(m move, group []*symmetry) {
	for _, sym := range group {
		image := sym.apply(m, sym.board)
		s.barred[image.pose] = append(s.barred[image.pose], image.shift)
		s.barredPoses = append(s.barredPoses, image.pose)
	}
}

// unbar keeps only the first n bars.
func (s *search) unbar(n int) {
	for _, pose := range s.barredPoses[n:] {
		s.barred[pose] = s.barred[pose][:len(s.barred[pose])-1]
	}
	s.barredPoses = s.barredPoses[:n]
}

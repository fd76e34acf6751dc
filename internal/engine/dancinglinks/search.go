package dancinglinks

import (
	"context"
	"math"
	"math/big"

	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Plan readies m for Dancing Links. Each thread builds its own links when it starts.
func Plan(ctx context.Context, m *model.Model) (*search.Plan, error) {
	return &search.Plan{Model: m, Name: "dlx", Method: "dancing links", NewSearcher: func() (search.Searcher, error) {
		l, err := newLinks(ctx, m)
		return &searcher{links: l, model: m, pollEvery: int(float64(search.PollEvery(m)) / updateCost(m))}, err
	}}, ctx.Err()
}

const (
	noItem = search.NoItem

	// Two shortcuts keep a long run of forced moves linear in time. Once an item
	// with a single branch is known, only lookahead more are examined for a dead
	// end. And beyond manyItems, the last option's neighbours are examined first.
	lookahead = 64
	manyItems = 5000
)

// A level is one branching of the search. The levels are an explicit stack,
// because a solution may have millions of options.
type level struct {
	item int32
	node int32 // the branch in progress; the item's header for "no option"

	// An item that needs just one more option is covered for the whole level,
	// as in Algorithm X. Any other stays, and its options are withdrawn one by
	// one, as in Algorithm M; they are withdrawn[base:].
	last bool
	base int
}

type searcher struct {
	links
	model     *model.Model
	pollEvery int // updates
	levels    []level
	chosen    []int32 // options
	withdrawn []int32 // nodes
}

func (s *searcher) Search(t *search.Task) search.Result {
	with, without, ok := s.model.Admit(t.With, t.Without)
	if !ok {
		return search.Result{}
	}
	for _, o := range without {
		s.withdraw(s.first[o])
	}
	for _, o := range with {
		s.withdraw(s.first[o])
		s.commit(o, noItem)
	}
	s.chosen = append(s.chosen[:0], with...)
	replay := float64(s.updates+len(with)+len(without)) * updateCost(s.model)
	r := s.run(t)
	if t.Expand {
		r.Overhead = replay
	} else {
		r.Effort += replay
	}
	if r.Signal == search.Quit {
		return r
	}
	for len(s.levels) > 0 {
		s.leaveBranch()
		s.leaveLevel()
	}
	for j := len(with) - 1; j >= 0; j-- {
		s.uncommit(with[j], noItem)
		s.restore(s.first[with[j]])
	}
	for j := len(without) - 1; j >= 0; j-- {
		s.restore(s.first[without[j]])
	}
	return r
}

func (s *searcher) run(t *search.Task) (r search.Result) {
	var count uint64
	given := len(s.chosen) // a pause must wait for a choice, or it might hand back the task itself
	s.updates = 0
	defer func() {
		s.spend(&r)
		r.Count = new(big.Int).SetUint64(count)
	}()
	for {
		if (s.updates >= s.pollEvery || t.Expand) && len(s.chosen) > given {
			r.Signal = s.poll(t)
			s.spend(&r)
			if r.Signal == search.Pause {
				r.Path = s.path(t.Listed())
			}
			if r.Signal != search.Continue {
				return r
			}
		}
		r.Nodes++
		i, branches := int32(0), int32(0)
		if t.Visit == nil || !t.Visit(s.chosen) {
			i, branches = s.choose()
		}
		if i == noItem {
			count++
			if t.Emit != nil && !s.emit(t) {
				r.Signal = search.Quit
				return r
			}
		} else if branches > 0 {
			s.enterLevel(i)
			s.enterBranch()
			continue
		}
		for {
			if len(s.levels) == 0 {
				return r
			}
			s.leaveBranch()
			if s.enterBranch() {
				break
			}
			s.leaveLevel()
		}
	}
}

// poll calls Poll once for each PollEffort of work. A limit on effort goes by those calls,
// and with very many items a single node is worth dozens.
func (s *searcher) poll(t *search.Task) search.Signal {
	signal := t.Poll()
	owed := int(float64(s.updates)*updateCost(s.model)/search.PollEffort) - 1
	for ; owed > 0 && signal == search.Continue; owed-- {
		signal = t.Poll()
	}
	return signal
}

// emit reports whether more solutions are wanted.
func (s *searcher) emit(t *search.Task) bool {
	s.updates += int(float64(search.EmitEffort*(len(s.chosen)+len(s.model.Forced))) / updateCost(s.model))
	return t.Emit(s.chosen)
}

// spend moves the updates since the last poll to the result's effort.
func (s *searcher) spend(r *search.Result) {
	r.Effort += float64(s.updates) * updateCost(s.model)
	s.updates = 0
}

// updateCost returns the effort to hide an option and bring it back.
func updateCost(m *model.Model) float64 {
	perNode := 3.0
	if m.Entries() > 1<<18 { // the links no longer fit in the cache
		perNode = min(24, float64(m.Entries()>>15))
	}
	return 4 + perNode*float64(m.Entries())/float64(max(1, m.Options()))
}

// NodeCost guesses at the effort of a node near the root.
func NodeCost(m *model.Model) float64 {
	entries := float64(m.Entries())
	hidden := entries / float64(max(1, m.Options())) * entries / float64(max(1, m.Items))
	return (hidden + float64(m.Primary)/8) * updateCost(m)
}

// branches returns how many ways there are to go on with item i: the first
// option it takes must leave enough after it, and it may take none if it needs
// none.
func (s *searcher) branches(i int32) int32 {
	return s.nodes[i].item + 1 - max(0, s.items[i].room-s.items[i].slack)
}

// choose returns the item with the fewest branches, or noItem at a solution.
func (s *searcher) choose() (best, fewest int32) {
	if s.primary > manyItems && len(s.chosen) > 0 {
		if i := s.forcedNear(s.chosen[len(s.chosen)-1]); i != noItem {
			return i, s.branches(i)
		}
	}
	best, fewest = noItem, math.MaxInt32
	seen, limit := 0, math.MaxInt
	for i := s.items[s.primary].next; i != s.primary && seen < limit; i = s.items[i].next {
		seen++
		if n := s.branches(i); n < fewest {
			best, fewest = i, n
			if n <= 0 {
				break
			} else if n == 1 {
				limit = seen + lookahead
			}
		}
	}
	s.updates += seen / 8
	return best, fewest
}

// Look implements [search.Plain].
func (s *searcher) Look() search.Choice {
	updates := s.updates
	item, branches := s.choose()
	s.updates = updates
	if item == noItem {
		branches = 0
	}
	return search.Choice{Depth: len(s.levels), Item: item, Branches: int(max(0, branches))}
}

// forcedNear returns an item with at most one branch among those that lost an
// option to option o, or noItem. It costs about what choosing o did.
func (s *searcher) forcedNear(o int32) int32 {
	for _, e := range s.model.Option(o) {
		if e.Item >= s.primary || s.open(e.Item) {
			continue
		}
		for x := s.nodes[e.Item].down; x != e.Item; x = s.nodes[x].down {
			for _, near := range s.model.Option(s.option(x)) {
				if near.Item < s.primary && s.open(near.Item) && s.branches(near.Item) <= 1 {
					return near.Item
				}
			}
		}
	}
	return noItem
}

func (s *searcher) open(i int32) bool { return s.items[s.items[i].prev].next == i }

func (s *searcher) enterLevel(i int32) {
	l := level{item: i, node: noItem, last: s.items[i].room == 1 && s.items[i].slack == 0, base: len(s.withdrawn)}
	if l.last {
		s.cover(i)
		l.node = i
	}
	s.levels = append(s.levels, l)
}

func (s *searcher) leaveLevel() {
	l := s.levels[len(s.levels)-1]
	s.levels = s.levels[:len(s.levels)-1]
	if l.last {
		s.uncover(l.item)
	}
	for j := len(s.withdrawn) - 1; j >= l.base; j-- {
		s.restore(s.withdrawn[j])
	}
	s.withdrawn = s.withdrawn[:l.base]
}

// enterBranch starts the next branch of the deepest level, if there is one.
func (s *searcher) enterBranch() bool {
	l := &s.levels[len(s.levels)-1]
	skip := int32(noItem)
	s.updates++
	if l.last {
		l.node = s.nodes[l.node].down
		if l.node == l.item {
			return false
		}
		skip = l.item
	} else {
		if l.node == l.item || s.branches(l.item) <= 0 {
			return false
		}
		l.node = s.nodes[l.item].down
		if l.node == l.item {
			s.cover(l.item)
			return true
		}
		s.withdraw(l.node)
		s.withdrawn = append(s.withdrawn, l.node)
	}
	o := s.option(l.node)
	s.commit(o, skip)
	s.chosen = append(s.chosen, o)
	return true
}

func (s *searcher) leaveBranch() {
	l := s.levels[len(s.levels)-1]
	if l.node == l.item {
		s.uncover(l.item)
		return
	}
	skip := int32(noItem)
	if l.last {
		skip = l.item
	}
	s.uncommit(s.chosen[len(s.chosen)-1], skip)
	s.chosen = s.chosen[:len(s.chosen)-1]
}

// path unwinds the search and describes each level as it passes.
func (s *searcher) path(listed int) []search.Fork {
	path := make([]search.Fork, len(s.levels))
	for d := len(path) - 1; d >= 0; d-- {
		l := s.levels[d]
		s.leaveBranch()
		s.leaveLevel()
		f := search.Fork{Bounded: !l.last, Optional: s.items[l.item].room <= s.items[l.item].slack}
		f.At = int(s.nodes[l.item].item)
		for x := s.nodes[l.item].down; x != l.item; x = s.nodes[x].down {
			if f.Bounded && len(f.Options) > max(f.At, listed) {
				f.More = int(s.nodes[l.item].item) - len(f.Options)
				break
			}
			if x == l.node {
				f.At = len(f.Options)
			}
			f.Options = append(f.Options, s.option(x))
		}
		path[d] = f
	}
	return path
}

package closest

import (
	"cmp"
	"slices"

	"github.com/dovetail/dovetail/encode/tiling"
)

// A selection says how many copies to place from each supply.
type selection struct {
	copies []int
	unmet  int64
}

const (
	maxSelections = 64      // to try
	maxWork       = 1 << 22 // to list them
)

// selections lists the fullest selections that are not too large for the wanted area, in order. No other leaves less than
// beyond unmet. If the puzzle has been refuted, those that would solve it are passed over.
func selections(p *tiling.Packing, refuted bool) (list []selection, beyond int64) {
	if p.Supplies == nil {
		return nil, 0
	}
	// Doubling the unmet area that is allowed finds the fullest without meeting very many others.
	for most := int64(0); beyond <= p.Wanted && len(list) < maxSelections; most = 2*most + 1 {
		l := lister{supplies: p.Supplies, refuted: refuted, most: most, copies: make([]int, len(p.Supplies))}
		rest := int64(0)
		for _, s := range p.Supplies {
			rest += s.Area * int64(s.Most)
		}
		l.extend(0, p.Wanted, rest)
		if l.work > maxWork {
			break
		}
		list, beyond = l.list, most+1
	}
	slices.SortStableFunc(list, func(a, b selection) int { return cmp.Compare(a.unmet, b.unmet) })
	if len(list) > maxSelections {
		return list[:maxSelections], list[maxSelections].unmet
	}
	return list, beyond
}

type lister struct {
	supplies []tiling.Supply
	refuted  bool
	most     int64 // unmet
	copies   []int
	list     []selection
	work     int
}

// extend chooses the copies from supply j on. Those supplies have the area rest.
func (l *lister) extend(j int, unmet, rest int64) {
	l.work++
	if j == len(l.supplies) {
		if unmet <= l.most && (unmet > 0 || !l.refuted || l.leavesOut()) {
			l.list = append(l.list, selection{slices.Clone(l.copies), unmet})
			l.work += 16 + j
		}
		return
	}
	s := l.supplies[j]
	rest -= s.Area * int64(s.Most)
	for n := min(int64(s.Most), unmet/s.Area); n >= int64(s.Kept) && unmet-n*s.Area-rest <= l.most && l.work <= maxWork; n-- {
		l.copies[j] = int(n)
		l.extend(j+1, unmet-n*s.Area, rest)
	}
}

// leavesOut reports whether the selection lacks a copy that the puzzle asks for.
func (l *lister) leavesOut() bool {
	for j, s := range l.supplies {
		if l.copies[j] < s.Least {
			return true
		}
	}
	return false
}

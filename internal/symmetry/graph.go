// Package symmetry finds the symmetries of a model, and uses them to restate a
// search as a smaller one with weights.
//
// A symmetry permutes items, the colours of each item, and options, so that
// options map to options and bounds are kept. It maps solutions to solutions.
package symmetry

import (
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/model"
)

// A graph joins each option to its atoms. Atom i is item i; the atoms from Items
// up are pairs of an item and a colour, each joined to its item as well.
type graph struct {
	*model.Model
	atoms  model.Lists // of each option
	itemOf []int32     // for each atom
	byHash []int32     // the options, sorted by hash
	hashes []uint64    // of each option's atoms
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32 + 0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93
	return (x ^ x>>32) * 0xd6e8feb86659fd93
}

func newGraph(m *model.Model) *graph {
	g := &graph{Model: m, itemOf: identity(int(m.Items)), atoms: model.Lists{Starts: []int32{0}}}
	g.atoms.Values = make([]int32, 0, m.Entries())
	colored := map[cover.Entry]int32{}
	for o := range m.Options() {
		for _, e := range m.Option(o) {
			a := e.Item
			if e.Color != 0 {
				if a = colored[e]; a == 0 {
					a = int32(len(g.itemOf))
					colored[e], g.itemOf = a, append(g.itemOf, e.Item)
				}
			}
			g.atoms.Values = append(g.atoms.Values, a)
		}
		g.atoms.Starts = append(g.atoms.Starts, int32(len(g.atoms.Values)))
	}
	return g
}

// kind returns what any symmetry must preserve of atom a.
func (g *graph) kind(a int32) uint64 {
	switch {
	case a < g.Primary:
		return uint64(g.Min[a])<<32 | uint64(g.Max[a])
	case a < g.Items:
		return 0
	}
	return 1 << 63
}

// check returns the symmetry that maps each atom a to to[a], or nil if there is
// none. Nothing is trusted that has not passed here: hashes only suggest where
// an option's image is, and the atoms are then compared.
func (g *graph) check(to []int32) perm {
	taken := make([]bool, max(len(to), int(g.Options())))
	for a, b := range to {
		if taken[b] || g.kind(int32(a)) != g.kind(b) || to[g.itemOf[a]] != g.itemOf[b] {
			return nil
		}
		taken[b] = true
	}
	clear(taken)
	g.index()
	p := append(make(perm, 0, g.Items+g.Options()), to[:g.Items]...)
	inImage := make([]int32, len(to)) // 1 + the last option whose image has the atom
	for o := range g.Options() {
		hash := uint64(0)
		for _, a := range g.atoms.At(o) {
			hash += mix(uint64(to[a]))
			inImage[to[a]] = o + 1
		}
		j, _ := slices.BinarySearch(g.hashes, hash)
		for ; ; j++ {
			if j == len(g.hashes) || g.hashes[j] != hash {
				return nil
			}
			atoms := g.atoms.At(g.byHash[j])
			if !taken[j] && len(atoms) == len(g.atoms.At(o)) && !slices.ContainsFunc(atoms, func(a int32) bool { return inImage[a] != o+1 }) {
				break
			}
		}
		taken[j] = true
		p = append(p, g.Items+g.byHash[j])
	}
	return p
}

func (g *graph) index() {
	if g.byHash != nil {
		return
	}
	hashes := make([]uint64, g.Options())
	for o := range g.Options() {
		for _, a := range g.atoms.At(o) {
			hashes[o] += mix(uint64(a))
		}
	}
	g.byHash = sortedBy(hashes)
	slices.Sort(hashes)
	g.hashes = hashes
}

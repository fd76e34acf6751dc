package symmetry

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dovetail/dovetail/internal/base/lists"
	"github.com/dovetail/dovetail/internal/base/unionfind"
	"github.com/dovetail/dovetail/internal/search"
	"github.com/dovetail/dovetail/internal/search/model"
)

// A Fold is a smaller problem whose solutions are those of a model that some of its
// symmetries leave unchanged (the method of Earl Kramer and Dale Mesner). Its items
// stand for orbits of items, and its options for orbits of options. The model may well
// have solutions though a fold has none.
type Fold struct {
	*model.Model
	orbits lists.Flat // of options of the whole model, by the fold's ID
}

// Unfold returns the solution of the whole model that one of the fold stands for.
func (f Fold) Unfold(options []int32) (whole []int32) {
	for _, id := range search.Solution(f.Model, options) {
		whole = append(whole, f.orbits.At(int32(id))...)
	}
	return whole
}

// foldTries is how many random subgroups are tried.
const foldTries = 24

// Folds returns some folds of the model, presolved and smallest first, leaving out those that
// plainly have no solution. It tells spend of its effort, and stops if that says so.
func (g *Symmetries) Folds(ctx context.Context, spend func(effort int) bool) ([]Fold, error) {
	if g.trivial() {
		return nil, nil
	}
	m, generators, meter := g.model, g.generators, &meter{ctx: ctx, left: search.Huge, pace: spend}
	var folds []Fold
	random, walk := rand.New(rand.NewPCG(1, 1)), perm(identity(len(generators[0])))
	seen := map[[2]int32]bool{{m.Items, m.Options()}: true} // conjugate subgroups fold alike
	for try := 0; try < foldTries && meter.spend(10*len(walk)*(len(generators)+2)); try++ {
		orbits := unionfind.New(len(walk))
		for range 1 + try%2 {
			for range len(generators) + random.IntN(2) {
				walk.then(generators[random.IntN(len(generators))])
			}
			for point, image := range walk {
				orbits.Join(int32(point), image)
			}
		}
		size := [2]int32{}
		for point := range int32(len(walk)) {
			if orbits.Root(point) == point {
				size[min(1, point/m.Items)]++
			}
		}
		if seen[size] {
			continue
		}
		seen[size] = true
		f := fold(m, orbits)
		reduced, err := f.Reduce(ctx, nil, nil)
		if err != nil {
			return nil, err
		}
		f.Model = reduced
		meter.spend(60 * m.Entries())
		if f.Options() > 0 || f.Solves(nil) {
			folds = append(folds, f)
		}
	}
	slices.SortStableFunc(folds, func(a, b Fold) int { return a.Entries() - b.Entries() })
	return folds, ctx.Err()
}

// fold keeps one item of each orbit, since symmetric options treat all its items alike.
func fold(m *model.Model, orbits unionfind.Forest) Fold {
	f := Fold{orbits: lists.Group(m.Options(), func(add func(list, value int32)) {
		for o := range m.Options() {
			add(orbits.Root(m.Items+o)-m.Items, o)
		}
	})}
	f.Model = m.Merge(f.orbits, func(i int32) bool { return orbits.Root(i) == i })
	return f
}

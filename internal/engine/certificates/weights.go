// Package certificates refutes a problem by a colouring argument: weights for the items
// that every option respects, and that the problem as a whole does not.
//
// A solution is a vector x of 0s and 1s, one for each option, that meets a linear
// equation or range for each item. If those cannot be met even in integers modulo a
// prime power (modular.go), or in non-negative reals (real.go), then some weighted
// sum of them is a contradiction. Those weights are a [cover.Certificate]. For the reals
// that is Gyula Farkas's lemma, and for tilings it generalises the chessboard colourings of
// Solomon Golomb's "Polyominoes".
//
// Nothing here is trusted: weights refute a problem only once exact arithmetic has checked them.
package certificates

import (
	"math"
	"math/big"
	"slices"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/search/model"
)

// Weights are a certificate in a model's terms. Nothing has checked them yet.
type Weights struct {
	Modulus int64
	Of      []int64 // for each item
}

// Certificate names the weights. name gives that of an item of the model.
func (w *Weights) Certificate(name func(item int32) string) cover.Certificate {
	c := cover.Certificate{Modulus: big.NewInt(w.Modulus), Weights: map[string]*big.Int{}}
	for i, weight := range w.Of {
		if weight != 0 {
			c.Weights[name(int32(i))] = big.NewInt(weight)
		}
	}
	return c
}

// ByArea returns weights if the demand is for more cells than there are, or else nil.
func ByArea(d model.Demand) *Weights {
	if d.Spare >= 0 {
		return nil
	}
	w := &Weights{Of: slices.Clone(d.Area)}
	for i, cell := range d.Cell {
		if cell {
			w.Of[i] = -1
		}
	}
	return w
}

// maxSimplified is the largest modulus whose every multiplier is tried.
const maxSimplified = 64

// Simplify makes modular weights easier to read. It multiplies them by whatever
// leaves them smallest, and drops the modulus if they need none.
func (w *Weights) Simplify(m *model.Model) {
	given, least := slices.Clone(w.Of), int64(math.MaxInt64)
	for factor := int64(1); factor < w.Modulus && w.Modulus <= maxSimplified; factor++ {
		if gcd(factor, w.Modulus) != 1 {
			continue
		}
		scaled, size := make([]int64, len(given)), int64(0)
		for i, weight := range given {
			scaled[i] = (weight + w.Modulus) * factor % w.Modulus
			if 2*scaled[i] > w.Modulus {
				scaled[i] -= w.Modulus
			}
			size += scaled[i] * scaled[i]
		}
		plain := (Weights{Of: scaled})
		if plain.balanced(m) && plain.total(m).Sign() > 0 {
			*w = plain
		} else if size < least {
			w.Of, least = scaled, size
		}
	}
}

// balanced reports whether every option's sum is 0.
func (w *Weights) balanced(m *model.Model) bool {
	for o := range m.Options() {
		sum := int64(0)
		for _, e := range m.Option(o) {
			sum += w.Of[e.Item]
		}
		if sum != 0 {
			return false
		}
	}
	return true
}

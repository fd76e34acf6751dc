package model

import "slices"

// dropRedundant settles the items that can rule nothing out: those with no
// options left, secondary ones on which no two options clash, and those that
// always occur together with an exact item.
func (r *reducer) dropRedundant() {
	exact := map[uint64]int32{} // by a hash of the column
	var column, twin []int32
	for i := range r.Items {
		if r.settled[i] || r.ctx.Err() != nil {
			continue
		}
		column = r.liveColumn(column[:0], i)
		if len(column) == 0 || i >= r.Primary && !r.clashes(i, column) {
			r.settled[i] = true
			continue
		}
		hash := hashColumn(column)
		if j, seen := exact[hash]; seen {
			// The twin is covered exactly once, so this item is too.
			twin = r.liveColumn(twin[:0], j)
			r.settled[i] = (i >= r.Primary || r.min[i] <= 1) && slices.Equal(column, twin)
		} else if i < r.Exact {
			exact[hash] = i
		}
	}
}

func hashColumn(column []int32) (hash uint64) {
	for _, o := range column {
		hash = (hash + uint64(o) + 1) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	return hash
}

func (r *reducer) liveColumn(dst []int32, i int32) []int32 {
	for _, o := range r.columns.At(i) {
		if r.fate[o] == undecided {
			dst = append(dst, o)
		}
	}
	return dst
}

// clashes reports whether secondary item i keeps any two of its options apart.
func (r *reducer) clashes(i int32, column []int32) bool {
	color := r.Color(column[0], i)
	return slices.ContainsFunc(column[1:], func(o int32) bool { return color == 0 || r.Color(o, i) != color })
}

// optional reports whether primary item i may as well be secondary, which the
// engines handle faster: it is covered at most once and need not be, and each of
// its options has an exact item to be chosen by.
func (r *reducer) optional(i int32) bool {
	return r.min[i] <= 0 && r.max[i] == 1 && !slices.ContainsFunc(r.columns.At(i), func(o int32) bool {
		return r.fate[o] == undecided && r.Option(o)[0].Item >= r.Exact
	})
}

package lists

import "slices"

// Numbers returns 0 to n - 1.
func Numbers(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Sized returns n elements, in s's array if it is large enough. They are not cleared.
func Sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

package factoring

import (
	"slices"

	"github.com/dovetail/dovetail/internal/search/order"
)

// graph returns each variable's neighbours, or nil if spend stops it. A clause too long for any
// narrow decomposition links each variable only to the next, so that the graph stays small.
func (f *formula) graph(spend func(effort int) bool) [][]int32 {
	neighbors := make([][]int32, f.vars())
	for _, clause := range f.clauses {
		reach := len(clause)
		if reach > order.MaxDegree {
			reach = 1
		}
		for j, l := range clause {
			for _, m := range clause[max(0, j-reach):j] {
				neighbors[variable(l)] = append(neighbors[variable(l)], variable(m))
				neighbors[variable(m)] = append(neighbors[variable(m)], variable(l))
			}
		}
		if !spend(10 * reach * len(clause)) {
			return nil
		}
	}
	for v, near := range neighbors {
		slices.Sort(near)
		neighbors[v] = slices.Compact(near)
		if !spend(20 * len(near)) {
			return nil
		}
	}
	return neighbors
}

// levels says how early each variable should be chosen, from 0, or returns nil if spend stops it.
//
// In a tree decomposition, the variables of one node part those on its sides. The node in the middle
// of the tree has level 0, those in the middles of its sides have level 1, and so on (Tuukka Korhonen
// and Matti Järvisalo). What is too wide to decompose is a single node, the root.
func (f *formula) levels(spend func(effort int) bool) []int32 {
	neighbors := f.graph(spend)
	if neighbors == nil {
		return nil
	}
	eliminated, _ := order.Eliminate(neighbors, 0, spend)
	root := int32(len(eliminated)) // the nodes are numbered by their turns
	turn := slices.Repeat([]int32{root}, len(neighbors))
	for t, v := range eliminated {
		turn[v] = int32(t)
	}
	bags, parent := make([][]int32, root+1), make([]int32, root+1)
	for v, t := range turn {
		bags[t] = append(bags[t], int32(v))
	}
	for t, v := range eliminated {
		bags[t], parent[t] = append(bags[t], neighbors[v]...), root
		for _, w := range neighbors[v] {
			parent[t] = min(parent[t], turn[w])
		}
	}
	levels := slices.Repeat([]int32{-1}, len(neighbors))
	removed := make([]bool, root+1)
	for level := int32(0); slices.Contains(removed, false); level++ {
		for _, node := range middles(parent, removed) {
			removed[node] = true
			for _, v := range bags[node] {
				if levels[v] < 0 {
					levels[v] = level
				}
			}
		}
		if !spend(20 * len(bags)) {
			return nil
		}
	}
	return levels
}

// middles returns, for each tree that is left of one, a node that leaves at most half of it on
// any side. A node's parent comes after it, and the last is the root.
func middles(parent []int32, removed []bool) (nodes []int32) {
	root := len(parent) - 1
	below, top := make([]int, len(parent)), make([]int, len(parent))
	for node := range parent {
		if removed[node] {
			continue
		}
		below[node]++
		if node < root {
			below[parent[node]] += below[node]
		}
	}
	for node := root; node >= 0; node-- {
		top[node] = node
		if node < root && !removed[parent[node]] {
			top[node] = top[parent[node]]
		}
	}
	found := make([]bool, len(parent)) // by a tree's top
	for node, t := range top {
		if !removed[node] && !found[t] && 2*below[node] > below[t] {
			found[t], nodes = true, append(nodes, int32(node))
		}
	}
	return nodes
}

// Package localsearch finds solutions, and cheap ones, by local search with item weights. It cannot
// show that there is none.
//
// It keeps a set of options that do not clash on any exact or secondary item. An item is broken if
// that set covers it too seldom or too often. Each step takes a broken item, and makes the move for it
// that mends the most weight of items: it puts an option in, throwing out whatever is in the way,
// or takes one out (moves.go). Broken items get heavier, which drives the search out of a dead end
// (Paul Morris's breakout method, which Luteberget and Sartor's Feasibility Jump takes to any
// bounds). An option that has just moved may not move straight back (Fred Glover's tabu search).
//
// A step costs the same however large the problem is, and an early mistake is mended where it
// lies. So where solutions are plentiful, as with matchings or queens, this takes about linear
// time, while a tree search may never get back to its mistake.
//
// With costs, the set must also stay cheaper than the best solution so far. Whenever it does not,
// a step gives up the option that loses the least weight for what it saves (budget.go). On a covering
// problem that is the row weighting of Gao, Yao, Weise and Li. An [Optimizer] runs such searches in
// turn, some of them on just the options that prices single out (optimizer.go).
package localsearch

// Package frontier counts solutions by dynamic programming over a decomposition.
//
// It deals with the items one at a time. Dealing with an item means deciding all its
// options that are still undecided, and then forgetting it. What has been decided
// matters to the rest only through the frontier: the items that some decided option
// holds, but that have not been dealt with. A state says how each of those is covered,
// and a table has, for each state, the number of ways to reach it.
//
// Take dominoes on a board of two rows, with the cells a b on the left and c d next.
// Cell a may pair with b or with c, so the table is then {b: 1, c: 1}. In the first of
// those states b is covered already, and in the second it must pair with d, so after b
// the table is {nothing: 1, c d: 1}. Further on, different ways reach the same state and
// their counts add up, which is the whole saving. The last table has one state, whose
// count is the answer.
//
// A sweep has a single table. In a tree decomposition several grow apart, and two are
// joined when an item that both hold is dealt with. A [Plan] lists the steps (plan.go),
// for an order that is chosen from the problem's structure alone (choose.go, improve.go).
// A step merges sorted streams if it can (merge.go), and otherwise hashes (hash.go,
// join.go) and forgets what it can on the way (fold.go). A count with no upper bound stops
// at its lower one (move.go). A pass backwards through the tables (history.go) finds solutions by their ranks,
// and each option's count (trace.go). With the least penalty in place of the count, the
// same steps find the cheapest solutions (least.go, cheapest.go). For a plain count,
// package buckets is a rival (count.go), and a table that does not fit is taken in halves (park.go).
package frontier

// Package bitsets is a depth-first search that keeps its sets of options as bits.
// It is the engine of package cover/bitset, and the usual one of cover/auto.
//
// An option is live if it clashes with nothing chosen so far, and an exact item
// is open if nothing chosen covers it. Each atom, which is an item or an item
// with a colour, has a column: the set of options that clash with it. Choosing
// an option removes its atoms' columns from the live set. Each depth has its own
// copy of that set, so there is nothing to undo.
//
// # One node, from start to end
//
// Take the items a, b, c and the options 0 = ab, 1 = ac, 2 = c and 3 = bc. The
// columns are a = {0, 1}, b = {0, 3} and c = {1, 2, 3}, and all four options are
// live. The search enters this node in searcher.node.
//
//  1. It picks an item to branch on (choose.go). The parent's call of the kernel
//     has already found the open item with the fewest live options, here a. Other
//     rules take the first open item, or one that has often run out of options.
//  2. It asks the memo (recall.go). The key is the node's state (state.go), a few
//     words that say what the chosen options have used up. On a hit it adds the
//     stored count and returns. A gate at each depth stops asking where hits are
//     too rare to pay.
//  3. It judges the size of the subtree by earlier nodes with about as many live
//     options (descend.go). Above a large subtree it first drops the options that
//     would fail at once (prune.go), and prefers an item whose branches have ruled
//     out much (impact.go). If few options are left, it renumbers them from 0 in a
//     new frame, so that every bitset below is shorter (renumber.go, frame.go). A
//     small subtree is counted breadth first, which keeps the vector kernel busy;
//     the code calls that a flood (flood.go).
//  4. Otherwise it sifts the item's live options, the candidates, in one call of
//     the kernel. For each, the kernel works out the live set that it would leave
//     and counts every open item's options in that set. Candidate 0 leaves {2},
//     where c has one option. Candidate 1 leaves nothing for b, so it is dead and
//     costs no node of its own. With AVX2 these counts are rough, and a node with
//     a large subtree counts again (fold.go).
//  5. It enters each surviving child, here {2}, which leads to the solution
//     {0, 2}. Then it offers the subtree's count to the memo.
//
// Where several items are down to one option, those are all taken at once (force.go).
// An item that takes several options has counters (counters.go), and is branched on in
// another way (bounded.go). In a covering problem, options that cover too little are
// dropped after step 1 (quotas.go, ration.go).
// Fit tables (fit.go) replace steps 1, 3 and 4 by look-ups on the state alone.
//
// The searcher counts its work (effort.go), and polls its task at intervals. When
// told to pause it returns from each node in turn, and notes there which branch
// was in progress. Package search turns that path into subproblems.
package bitsets

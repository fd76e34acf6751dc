// Package scaling is a depth-first search that prunes with a linear program at every node. It suits
// puzzles of many different pieces that have few solutions or none.
//
// Give each item a weight, and each option the sum of its items' weights. Since a solution covers every
// item a known number of times, all solutions have one known weight. If the pieces' heaviest options
// together weigh less than that, there is no solution: this is Gyula Farkas's lemma. What they weigh beyond it
// is the slack. An option that is lighter than its piece's heaviest by more than the slack is in no solution.
//
// That holds for any weights, and is worked out in exact integers. Good weights come from iterative
// scaling (Edwards Deming and Frederick Stephan; Richard Sinkhorn; Lev Bregman). Let an option's value be 2 to the
// power of its weight. For each item in turn, scale the values of its options so that they add up
// to what it needs. If a fractional cover exists, the values tend to the one of the greatest entropy.
// If none does, the entropy and the slack fall without end. Each step first repeats the move of the
// last, as in Yurii Nesterov's method, until that raises the entropy.
//
// # One node, from start to end
//
//  1. It has the weights that its parent found for it, and drops the options that are too light (node.go).
//  2. It picks an item to branch on (choose.go). That is usually a piece with hundreds of options.
//  3. It tries each of them: a trial scales the child, from the node's weights, until the slack is
//     negative or has ceased to fall (trial.go). Most take only a few steps. The children are alike
//     but for the options that they lack, so the kernel scales eight at once (step.go).
//  4. It enters the few children that are left, those with the most entropy first.
//
// Only the items that need a fixed number of options have equations (system.go), and colours are
// ignored. So once every exact item is covered, another search finishes the node. It is that search
// which finds and counts every solution; this one only rules options out.
package scaling

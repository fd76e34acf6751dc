// Package learning solves exact-cover problems by conflict-driven clause learning
// (João Marques-Silva and Karem Sakallah), on the problem's own lists.
//
// A variable says whether an option is chosen, or whether an item has a certain
// colour. The search guesses at one variable and propagates what follows. When that
// ends in a conflict, it traces the conflict back to a few earlier assignments,
// learns the clause that forbids them together, and jumps back to where that clause
// first forces something.
//
// A SAT solver would need a clause for each pair of options that clash, or helper
// variables to stand in for them. Here an item is just the list of its options:
//
//   - Choosing an option walks each of its items' lists and rules the others out.
//     The reason for each is the chosen option itself, which is one word.
//   - An item that must be covered is one clause, of which two literals are watched.
//   - An item with multiplicities is a counter. The reason for what it forces is
//     gathered only if a conflict asks for it.
//
// The variables are numbered along a sweep of the model (load.go). The guesses start in
// that order, and either go on to follow the conflicts or keep to it (choose.go).
//
// The invariant is that every assignment on the trail is a guess, or is forced by
// one constraint together with assignments before it.
package learning

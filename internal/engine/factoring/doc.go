// Package factoring counts the models of a formula by a search that splits it into components.
//
// It gives a variable each value in turn, and propagates what that forces. What is left often
// falls into components, whose counts multiply (Roberto Bayardo and Joseph Pehoushek). The same
// component comes up on many branches, so each count is kept in a memo (Fahiem Bacchus, Shannon
// Dalmao and Toniann Pitassi).
//
// Take "a needs r, b needs r, c needs b". If r is false then all are, which is one model. If r is
// true then a is free, and b and c are a component with three models. So there are 1 + 2 × 3.
//
// Dynamic programming needs a formula to be narrow whatever the values are. This needs it to be narrow
// only once they have been propagated, which is how a product's features or a configuration's
// switches behave: one that is off takes all that depends on it along.
//
// The model is first written as clauses (clauses.go), and those are simplified in ways that keep
// their count (simplify.go, gates.go). A tree decomposition says which variables cut the formula in
// the middle (levels.go). The search (search.go) prefers those, and finds the components
// after each choice (components.go).
package factoring

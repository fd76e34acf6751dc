package factoring

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/memory"
	"github.com/dovetail/dovetail/internal/search/model"
)

// The ways in which a count can fail.
var (
	ErrUnsuited = errors.New("the problem cannot be written as few clauses")
	ErrStopped  = errors.New("the count was stopped")
	ErrTooLarge = fmt.Errorf("the formula is %w for the memory budget", cover.ErrTooLarge)
)

// A Counter counts the solutions of one model.
type Counter struct {
	Memory *memory.Budget // what it takes is given back only when this is closed
	Spend  func(effort int) bool
	Nodes  uint64 // the components that it has branched on

	*splitter
	memo    memo
	depth   int
	stacked int64 // the bytes that are charged for the stacks
	err     error
}

const (
	maxGrowth       = 30  // the most literals for each entry of the model
	bytesPerLiteral = 150 // in all the forms of a formula, with room for the collector

	// The search branches on the variable that is left in the most clauses, less so many for each level.
	levelWeight = 50
)

// Count returns the number of solutions.
func (c *Counter) Count(ctx context.Context, m *model.Model) (*big.Int, error) {
	columns, err := m.Columns(ctx)
	if err != nil {
		return nil, err
	}
	size, ok := sizeAsClauses(m, columns)
	if !ok || size > maxGrowth*int64(m.Entries()) {
		return nil, ErrUnsuited
	}
	if !c.Memory.Take(bytesPerLiteral * size) {
		return nil, ErrTooLarge
	}
	f := clausesOf(m, columns, c.Spend)
	if f == nil {
		return nil, ErrStopped
	}
	f.simplify(c.Spend)
	return c.countFormula(f)
}

func (c *Counter) countFormula(f *formula) (*big.Int, error) {
	levels := f.levels(c.Spend)
	if !c.Spend(0) {
		return nil, ErrStopped
	}
	c.splitter = newSplitter(f)
	if c.refuted {
		return new(big.Int), nil
	}
	c.memo = memo{young: map[string]*big.Int{}, budget: c.Memory}
	for v, level := range levels {
		c.bonus = append(c.bonus, -levelWeight*level)
		if !f.gone[v] {
			c.vars = append(c.vars, int32(v))
		}
	}
	n := c.product(span{0, len(c.vars)})
	if c.err != nil {
		return nil, c.err
	}
	return n, nil
}

// product returns a new number: the ways to give values to those of some variables that have none.
// After an error it means nothing.
func (c *Counter) product(among span) *big.Int {
	components, vars, keys := len(c.components), len(c.vars), len(c.keys)
	freeVars := c.split(among)
	product := big.NewInt(1)
	for j := components; j < len(c.components) && product.Sign() != 0 && c.err == nil; j++ {
		product.Mul(product, c.count(c.components[j]))
		c.effort += 100 + 2*len(product.Bits())
	}
	c.components, c.vars, c.keys = c.components[:components], c.vars[:vars], c.keys[:keys]
	return product.Lsh(product, freeVars)
}

// count returns that of a component, which the caller must not change.
func (c *Counter) count(part component) *big.Int {
	sum := c.memo.find(c.keys[part.key.from:part.key.to])
	if sum != nil {
		return sum
	}
	sum = new(big.Int)
	if !c.enter() {
		return sum
	}
	for sign := range lit(2) {
		before := len(c.trail)
		if c.err == nil && c.assume(positive(part.choice)|sign) {
			sum.Add(sum, c.product(part.vars))
		}
		c.undo(before)
	}
	c.depth--
	if c.err == nil {
		c.memo.store(c.keys[part.key.from:part.key.to], sum)
	}
	return sum
}

// enter accounts for a node, and reports whether the search may go on.
func (c *Counter) enter() bool {
	const nodeEffort, frameBytes, maxDepth = 600, 600, 1 << 18
	c.Nodes++
	c.depth++
	c.effort += nodeEffort
	more := 2*int64(4*cap(c.vars)+cap(c.keys)+frameBytes*c.depth) - c.stacked
	if more > 0 {
		c.stacked += more
		c.reserve(more)
	}
	if c.depth > maxDepth {
		c.err = ErrTooLarge
	}
	if !c.report(c.Spend) {
		c.err = ErrStopped
	}
	return c.err == nil
}

// reserve charges for the stacks, at the memo's expense if need be.
func (c *Counter) reserve(bytes int64) {
	for !c.Memory.Take(bytes) {
		if c.memo.youngBytes+c.memo.oldBytes == 0 {
			c.err = ErrTooLarge
			return
		}
		c.memo.age()
	}
}

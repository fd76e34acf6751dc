package main

import (
	"context"
	"math/big"

	"github.com/dovetail/dovetail/encode/nim"
	"github.com/dovetail/dovetail/internal/base/abandon"
)

type nimCmd struct {
	Rules   nimFlags `embed:""`
	Count   bool     `help:"Print the number of matchings, or of assemblies, in place of YES or NO."`
	Closest bool     `help:"After a NO, pair as many clusters as can be paired."`
	ContestFlags
	Certificate string `group:"Output" placeholder:"FILE" help:"If the answer is NO, say why, and write weights that prove it there. It takes one case."`
}

// A nimAnswer is the outcome of one case.
type nimAnswer struct {
	number    int       // from 1
	boards    *nim.Case // with --closest
	found     bool
	count     *big.Int      // with --count
	pairs     []nim.Pair    // of a YES, or with --closest of a NO too
	unpaired  []nim.Cluster // of a NO, with --closest
	unmatched *nim.Cluster  // of a NO, without --assemble
}

func (c *nimCmd) Run(ctx context.Context, con *console) error {
	if err := con.checkDestination("--certificate", c.Certificate, c.File); err != nil {
		return err
	}
	if c.Closest && (c.Count || c.Rules.Assemble) {
		return usagef("--closest cannot go with --count or --assemble")
	}
	if c.Certificate != "" {
		c.aboutOne = "--certificate"
	}
	// A certificate is checked against the problem that encode writes.
	c.Rules.reduce = c.Rules.Assemble && c.Certificate == ""
	return c.run(ctx, con, inputFlags{From: "nim", Nim: c.Rules}, c.decide)
}

func (c *nimCmd) decide(ctx context.Context, in *instance) (_ []byte, err error) {
	a := &nimAnswer{number: in.Case()}
	if c.Closest {
		a.boards = in.Nim()
	}
	if c.Count {
		a.count, err = in.CountPairings(ctx, c.Search.options(in.con))
	}
	if err != nil {
		return nil, err
	}
	if c.Count && c.SVG == "" && c.Certificate == "" && (!c.Search.Form.JSON || a.count.Sign() == 0) { // no solution is needed
		a.unmatched, err = in.Unmatched(ctx)
		return c.line(a), err
	}
	s, found, err := c.solve(ctx, in)
	if err == nil && c.Certificate != "" {
		solve := solveCmd{QuestionFlags: QuestionFlags{Search: c.Search}, Certificate: c.Certificate}
		_, err = solve.argue(ctx, in.con, outcome{instance: in, found: found})
	}
	if err != nil {
		return nil, err
	}
	return abandon.Value(ctx, func() (_ []byte, err error) {
		a.found = found
		if found {
			a.pairs, err = s.Pairs()
		} else {
			a.unmatched, err = in.Unmatched(ctx)
		}
		if c.Closest && !found && err == nil {
			a.pairs, a.unpaired, err = in.ClosestPairs(ctx)
		}
		return c.line(a), err
	})
}

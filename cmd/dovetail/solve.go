package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/dovetail/dovetail"
	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/solvers"
)

type solveCmd struct {
	File    string `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input). Each of its cases is answered."`
	Closest bool   `help:"If there is no solution, print the options that leave the least demand unmet, or a puzzle's fullest packing."`
	Seed    uint64 `placeholder:"N" help:"Search in another order, for another solution. On one thread the same seed gives the same one."`
	QuestionFlags
	SVG         string `group:"Output" placeholder:"FILE" help:"Draw a puzzle's solution there, or the colouring that rules one out."`
	Certificate string `group:"Output" placeholder:"FILE" help:"If a colouring argument shows that there is no solution, write its weights there."`
}

// An outcome is an instance that has been solved.
type outcome struct {
	*instance
	solution dovetail.Solution
	found    bool
	stats    cover.Stats
}

func (c *solveCmd) Run(ctx context.Context, con *console) error {
	err := cmp.Or(
		con.checkDestination("--svg", c.SVG, c.File),
		con.checkDestination("--certificate", c.Certificate, c.File),
		c.Search.Engine.checkProof(con, c.File))
	if err != nil {
		return err
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	cases, err := c.Input.readCases(ctx, con, c.File)
	if err != nil {
		return unknownIfCut(con, c.Search.Form.JSON, err)
	}
	if c.Closest {
		return c.closestCases(ctx, con, cases)
	}
	if len(cases) != 1 {
		return c.solveCases(ctx, con, cases)
	}
	o, text, err := c.solve(ctx, &cases[0])
	if err != nil {
		return unknownIfCut(con, c.Search.Form.JSON, err)
	}
	_, _ = con.Write(text)
	if err := con.Flush(); err != nil { // the answer need not wait for its proof
		return err
	}
	return c.illustrate(ctx, con, o)
}

func (c *solveCmd) options(con *console) dovetail.Options {
	o := c.QuestionFlags.options(con)
	o.Seed = c.Seed
	return o
}

// solve also returns what is to be printed.
func (c *solveCmd) solve(ctx context.Context, in *instance) (o outcome, text []byte, err error) {
	if err := in.introduce(c.SVG); err != nil {
		return o, nil, err
	}
	o.instance = in
	measured, options := c.Search.measure(ctx, in), c.options(in.con)
	searching, done := in.con.watch(cover.WithStats(ctx, func(s cover.Stats) {
		o.stats = s
		cover.ReportStats(measured, s)
	}), &options)
	o.solution, o.found, err = in.Solve(searching, options)
	done()
	if err != nil {
		return o, nil, err
	}
	text, err = in.verdict(ctx, o.solution, o.found, c.Search.Form)
	return o, text, err
}

// solveCases answers a file of several cases. Answers that may take several lines have a
// blank one after them.
func (c *solveCmd) solveCases(ctx context.Context, con *console, cases []instance) error {
	if c.Certificate != "" || c.Search.Engine.Proof != "" || len(c.Assume.With)+len(c.Assume.Without) > 0 {
		return errManyCases(c.File, cases, "--certificate", "--proof", "--with", "--without")
	}
	var picture dovetail.Picture
	err := answerCases(con, cases, c.Search.Form.unknown, func(in *instance) ([]byte, error) {
		o, text, err := c.solve(ctx, in)
		if err == nil && c.SVG != "" {
			err = picture.AddCase(ctx, in.Instance, o.solution, o.found)
		}
		if !c.Search.Form.JSON && in.Format() != "sudoku" {
			text = append(text, '\n')
		}
		return text, err
	})
	if err != nil || c.SVG == "" {
		return err
	}
	return con.writeSVG(ctx, c.SVG, &picture)
}

// illustrate follows the answer with its argument and its picture.
func (c *solveCmd) illustrate(ctx context.Context, con *console, o outcome) error {
	argument, err := c.argue(ctx, con, o)
	switch {
	case err != nil || c.SVG == "":
		return err
	case argument != nil && argument.Words != "" && o.Puzzle() != nil:
		picture, err := argument.Draw(ctx)
		if err != nil {
			return err
		}
		return con.writeSVG(ctx, c.SVG, picture)
	case o.found:
		return o.draw(ctx, c.SVG, []dovetail.Solution{o.solution})
	}
	return o.draw(ctx, c.SVG, nil)
}

// argue follows "no" with a colouring argument, if there is one, and writes its certificate
// if that was asked for. A puzzle gets one unasked, unless a named solver may be being timed.
func (c *solveCmd) argue(ctx context.Context, con *console, o outcome) (*dovetail.Argument, error) {
	wanted := c.Certificate != ""
	if o.found && wanted {
		con.notef("there is a solution, so no certificate was written")
	}
	if o.found {
		return nil, nil
	}
	reason, err := o.Impossible(ctx)
	offered := o.Puzzle() != nil && reason == "" && c.Search.Solver == solvers.Default
	if err != nil || !wanted && !offered {
		return nil, err
	}
	after := &o.stats
	if wanted {
		after = nil
	}
	argument, err := o.Certify(ctx, c.options(con), after)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && !wanted: // the answer stands
		return nil, nil
	case err != nil:
		return nil, err
	case argument == nil && wanted:
		con.notef("no certificate was written: the search shows that there is no solution, but no colouring argument was found")
	case argument != nil:
		err = c.tell(ctx, con, argument)
	}
	return argument, err
}

func (c *solveCmd) tell(ctx context.Context, con *console, a *dovetail.Argument) error {
	if c.Certificate != "" {
		line, err := jsonLine(a.Certificate)
		if err == nil {
			err = con.writeResult(ctx, "--certificate", c.Certificate, line)
		}
		if err != nil {
			return err
		}
	}
	con.remarkf("%s", a.Board)
	if a.Words != "" && a.Board == "" {
		con.notef("%s (The board is too large to draw here; use --svg.)", a.Words)
	} else if a.Words != "" {
		con.notef("%s", a.Words)
	}
	return nil
}

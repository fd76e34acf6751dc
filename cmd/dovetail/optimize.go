package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/dovetail/dovetail"
)

type optimizeCmd struct {
	File     string `arg:"" optional:"" help:"A problem or a puzzle (default: DLX text on standard input)."`
	Maximize bool   `help:"Find the dearest solution instead."`
	Top      int    `default:"1" placeholder:"K" help:"Print the K best solutions, best first (default: 1)."`
	QuestionFlags
	SVG string `group:"Output" placeholder:"FILE" help:"Draw a puzzle's solutions there."`
}

func (*optimizeCmd) Help() string {
	return "In DLX text, a word such as |7 is an option's cost. A puzzle's piece costs 1 unless it has a cost, so the " +
		"best tiling has the fewest pieces, or with --maximize the most."
}

func (c *optimizeCmd) Run(ctx context.Context, con *console) error {
	switch {
	case c.Top < 1 || c.Top > dovetail.MaxTop:
		return usagef("--top must be between 1 and %d", dovetail.MaxTop)
	case c.SVG != "" && c.Top > dovetail.MaxDrawn:
		return usagef("--svg draws at most %d solutions", dovetail.MaxDrawn)
	}
	ctx, stop := c.Search.Limit.limit(ctx)
	defer stop()
	in, err := c.Input.loadFor(ctx, con, c.File, c.SVG)
	if err != nil {
		return unknownIfCut(con, c.Search.Form.JSON, err)
	}
	if in.Puzzle() == nil && in.lacksCosts(ctx) {
		example := ""
		if in.Format() == "dlx" {
			example = ", such as |7"
		}
		con.warnf("%s: no option has a cost%s, so every solution costs 0", in.Name(), example)
	}
	o := c.options(con)
	o.Maximize, o.Top = c.Maximize, c.Top
	best, stopped := watched(c.Search.measure(ctx, in), con, o, in.Rank)
	if best == nil {
		return unknownIfCut(con, c.Search.Form.JSON, stopped)
	}
	kept, err := c.print(ctx, con, in, best)
	if err == nil && c.SVG != "" && (best.Proven || len(kept) > 0) {
		err = in.drawSoFar(ctx, c.SVG, kept, costLines(kept, best))
	}
	return cmp.Or(err, stopped)
}

// print gives the best solution however late it is, and the others while there is time.
// It keeps those that are to be drawn.
func (c *optimizeCmd) print(ctx context.Context, con *console, in *instance, best *dovetail.Ranking) (kept []dovetail.Solution, _ error) {
	regardless, printed := context.WithoutCancel(ctx), 0
	for s, err := range best.Solutions {
		if dovetail.CutShort(err) {
			con.notef("there was time to print only the first %d solutions", printed)
		}
		var text []byte
		if err == nil {
			text, err = in.appendSolution(regardless, nil, s, c.Search.Form, ranked(s, best))
		}
		switch {
		case err != nil:
			return nil, err
		case c.Search.Form.JSON:
			con.printf("%s", text)
		case printed == 0:
			con.printf("%s%s\n", text, costLine(s, best))
		default:
			con.printf("\n%s%s\n", text, costLine(s, best))
		}
		printed++
		if c.SVG != "" {
			kept = append(kept, s)
		}
	}
	switch {
	case printed == 0 && best.Proven:
		return nil, in.printVerdict(regardless, dovetail.Solution{}, false, c.Search.Form)
	case printed == 0 && c.Search.Form.JSON:
		return nil, con.json(answer{Status: statusUnknown, Bound: strconv.FormatInt(best.Bound, 10), Proven: &best.Proven})
	case printed == 0:
		con.notef("no solution was found; the bound is %d", best.Bound)
		con.printf("%s\n", statusUnknown)
	case best.Proven && printed < c.Top:
		con.notef("there is no further solution")
	}
	return kept, nil
}

// ranked returns what --json says beside one of the best solutions.
func ranked(s dovetail.Solution, best *dovetail.Ranking) answer {
	a := answer{Status: statusSat, Cost: strconv.FormatInt(s.Cost, 10), Proven: &best.Proven}
	a.Bound = a.Cost
	if !best.Proven {
		a.Status, a.Bound = statusUnknown, strconv.FormatInt(best.Bound, 10)
	}
	return a
}

func costLine(s dovetail.Solution, best *dovetail.Ranking) string {
	if best.Proven {
		return fmt.Sprintf("cost %d", s.Cost)
	}
	return fmt.Sprintf("cost %d, not proven; bound %d", s.Cost, best.Bound)
}

func costLines(solutions []dovetail.Solution, best *dovetail.Ranking) (lines []string) {
	for _, s := range solutions {
		lines = append(lines, costLine(s, best))
	}
	return lines
}

func (in *instance) lacksCosts(ctx context.Context) bool {
	began := time.Now()
	p, err := in.Problem(ctx)
	in.took += time.Since(began)
	return err == nil && !p.HasCosts()
}

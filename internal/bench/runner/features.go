package runner

import (
	"context"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/bench/record"
)

// A feature is a part of DLX text that not every program reads.
type feature struct {
	name   string
	sample string // has the feature, and one solution
	isIn   func(*cover.Problem) bool
	copies bool // a puzzle may lose it if its copies are apart
}

func features() []feature {
	hasItem := func(like func(cover.Item) bool) func(*cover.Problem) bool {
		return func(p *cover.Problem) bool {
			for i := range p.NumItems() {
				if like(p.Item(i)) {
					return true
				}
			}
			return false
		}
	}
	bounded := func(item cover.Item) bool { return !item.Secondary && (item.Min != 1 || item.Max != 1) }
	return []feature{
		{"secondary items", "a b | x\na x\nb x\nb", hasItem(func(item cover.Item) bool { return item.Secondary }), false},
		{"multiplicities", "2|a 0:1|b c\na c\na b", hasItem(bounded), true},
		{"colours", "a b | x\na x:1\nb x:1\nb x:2", hasColors, false},
	}
}

func hasColors(p *cover.Problem) bool {
	for k := range p.NumOptions() {
		for e := range p.Option(k) {
			if e.Color != 0 {
				return true
			}
		}
	}
	return false
}

// A trait is what one solver makes of one feature, in one task.
type trait struct {
	solver, feature string
	task            record.Task
}

// explainFailure tells a DLX program that cannot take a problem from one that has crashed, whatever
// it printed. It cannot take the problem if it solves a plain one, but fails on a tiny sample of
// some feature that this one has.
func (b *benchmark) explainFailure(ctx context.Context, dir string, s *subject, result *record.Result) error {
	failed := result.Status == record.Crash || result.Status == record.Unsupported
	if !failed || result.Settings.Engine != record.External || result.Startup.Wall == 0 {
		return nil
	}
	for _, f := range features() {
		if !f.isIn(s.problem) {
			continue
		}
		key := trait{result.Solver, f.name, result.Task}
		if _, tried := b.lacks[key]; !tried {
			sample, err := cover.ReadDLX(strings.NewReader(f.sample))
			if err != nil {
				return err
			}
			run, err := b.try(ctx, dir, sample, *result)
			if err != nil {
				return err
			}
			b.lacks[key] = run.Status != record.Timeout && (run.Status != record.Sat || run.Count != "" && run.Count != "1")
		}
		if b.lacks[key] {
			result.Status, result.Detail = record.Unsupported, "it does not take "+f.name
			if f.copies && s.Puzzle() != nil && !s.Puzzle().CopiesApart {
				result.Detail += `; try copies = "apart"`
			}
			break
		}
	}
	return nil
}

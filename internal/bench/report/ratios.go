package report

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
)

// minInstances is the fewest whose mean is given a confidence interval.
const minInstances = 5

// ratio is the time of a over that of b. A solution that was not shown has no time that counts.
func ratio(a, b *outcome) span {
	if a.IsUnshown() || b.IsUnshown() {
		return atLeast(0)
	}
	return a.time.over(b.time)
}

// capped returns the outcome with the limit as its time, if it is not solved.
func (o *outcome) capped() *outcome {
	if o.Status.Solved() {
		return o
	}
	return &outcome{Result: o.Result, time: exactly(o.Limits.Seconds())}
}

// A comparison gathers the ratios of two times over some trials.
type comparison struct {
	// all leaves no trial out. So one of which nothing is known, such as a skipped run or a
	// time-out on both sides, leaves its mean unknown.
	all          ratios
	capped       ratios // also has every trial, and is known where all is not
	both         ratios // the trials in which both runs are solved
	onlyA, onlyB int    // trials that just one solved
}

// add takes the trials of one instance together.
func (c *comparison) add(a, b *outcome) {
	c.all.add(a.Instance, ratio(a, b))
	c.capped.add(a.Instance, ratio(a.capped(), b.capped()))
	switch {
	case a.Status.Solved() && b.Status.Solved():
		c.both.add(a.Instance, ratio(a, b))
	case a.Status.Solved():
		c.onlyA++
	case b.Status.Solved():
		c.onlyB++
	}
}

// comparisonHead names the columns of a comparison.
func comparisonHead(noun string) []string {
	return []string{noun + ", all", noun + ", capped", "both solved", noun + ", both", "95% interval"}
}

// needsCap reports whether the capped mean tells something, and that of all nothing.
func (c *comparison) needsCap() bool {
	return c.all.total.mean().unknown() && !c.capped.total.mean().unknown()
}

// withCapIf explains the column of capped means if some row needs it, and else drops it.
func (t table) withCapIf(needed bool, noun string) table {
	if !needed {
		return t.without(noun + ", capped")
	}
	t.Note = sentences(t.Note, "The capped mean is of all the instances, with the time limit for each run that is unsolved or skipped, so it depends on that limit.")
	return t
}

func (c *comparison) columns() []string {
	interval := blank
	if low, high, ok := c.both.interval(); ok {
		interval = significant(low, ratioDigits(low)) + " to " + significant(high, ratioDigits(high))
	}
	return []string{c.all.String(), c.capped.String(), strconv.Itoa(c.both.total.n), c.both.String(), interval}
}

// ratios are kept as sums of logarithms.
type ratios struct {
	total     logs
	instances []logs
	last      string // the instance in hand
}

type logs struct {
	lo, hi float64
	n      int
}

func (l *logs) add(m logs) { l.lo, l.hi, l.n = l.lo+m.lo, l.hi+m.hi, l.n+m.n }

// mean is the geometric one.
func (l *logs) mean() span { return span{math.Exp(l.lo / float64(l.n)), math.Exp(l.hi / float64(l.n))} }

func (s *ratios) add(instance string, ratio span) {
	if len(s.instances) == 0 || instance != s.last {
		s.instances, s.last = append(s.instances, logs{}), instance
	}
	one := logs{math.Log(ratio.lo), math.Log(ratio.hi), 1}
	s.instances[len(s.instances)-1].add(one)
	s.total.add(one)
}

func (s *ratios) String() string {
	if s.total.n == 0 {
		return blank
	}
	return factor(s.total.mean())
}

// interval is the 95% confidence interval of a mean that is exact, by Bradley Efron's percentile
// bootstrap. It draws whole instances, since the shuffles of one are not independent. The seed
// is fixed so that a report can be made again.
func (s *ratios) interval() (low, high float64, ok bool) {
	n := len(s.instances)
	if n < minInstances || !s.total.mean().exact() {
		return 0, 0, false
	}
	random, means := rand.New(rand.NewPCG(1, 1)), make([]float64, min(4000, max(400, 4_000_000/n)))
	for j := range means {
		var sample logs
		for range n {
			sample.add(s.instances[random.IntN(n)])
		}
		means[j] = sample.mean().lo
	}
	slices.Sort(means)
	return means[len(means)/40], means[len(means)-1-len(means)/40], true
}

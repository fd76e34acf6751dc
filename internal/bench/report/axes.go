package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// A scale is the range of a logarithmic axis for the measure.
type scale struct {
	least, most float64 // of the values above zero
	zero        bool    // some value is zero, which has a place of its own below 1
	format      func(float64) string
}

const zeroLevel = 0.25

func (r *Report) newScale() *scale {
	s := &scale{least: math.Inf(1), format: compact}
	if r.measure == Time {
		s.format = duration
	}
	return s
}

// level makes room for a value, and returns where it is drawn.
func (s *scale) level(v float64) float64 {
	if v == 0 {
		s.zero, v = true, zeroLevel
	}
	s.least, s.most = min(s.least, v), max(s.most, v)
	return v
}

func (s *scale) empty() bool { return s.most == 0 }

// apply leaves room for an arrow beyond the extremes. Call it after adding the data.
func (s *scale) apply(axis *plot.Axis, mostTicks int) {
	least, most := s.least, s.most
	if s.empty() {
		least, most = 1, 1
	}
	room := max(math.Pow(most/least, 0.075), math.Sqrt(5*least/most))
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, least/room, most*room
	var ticks plot.ConstantTicks
	if s.zero {
		ticks = append(ticks, plot.Tick{Value: zeroLevel, Label: "0"})
	}
	for _, v := range roundValues(axis.Min, axis.Max, mostTicks) {
		if !s.zero || v >= 1 && math.Log(v/zeroLevel) > math.Log(axis.Max/axis.Min)/12 {
			ticks = append(ticks, plot.Tick{Value: v, Label: s.format(v)})
		}
	}
	axis.Tick.Marker = alike(ticks)
}

// labelEdge names the upper end of a logarithmic axis, where marks stand that have no value.
// It drops the ticks beside that, lest one be read as their value.
func labelEdge(axis *plot.Axis, label string) {
	const gap = 0.16 // of the axis's length
	ticks := filter(axis.Tick.Marker.Ticks(0, 0), func(t plot.Tick) bool { return axis.Norm(t.Value) < 1-gap })
	axis.Tick.Marker = plot.ConstantTicks(append(ticks, plot.Tick{Value: axis.Max, Label: label}))
	axis.Max *= math.Pow(axis.Max/axis.Min, 0.02)
}

// roundValues returns at most so many round numbers, evenly spread on a logarithmic axis.
func roundValues(least, most float64, n int) []float64 {
	within := func(every int, multiples ...float64) (values []float64) {
		for e := int(math.Floor(math.Log10(least))); math.Pow10(e) <= most; e++ {
			for _, m := range multiples {
				if v := m * math.Pow10(e); e%every == 0 && least <= v && v <= most {
					values = append(values, v)
				}
			}
		}
		return values
	}
	values := within(1, 1, 2, 5)
	if len(values) > n && len(within(1, 1)) < 3 {
		values = within(1, 1, 3)
	}
	for every := 1; len(values) > n; every++ {
		values = within(every, 1)
	}
	return values
}

// compact writes a large round number with an exponent.
func compact(v float64) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', -1, 64), "e+")
	if v < 1e4 || len(mantissa) > len("1.5") {
		return significant(v, 12)
	}
	return only(mantissa != "1", mantissa+"×") + powerOfTen(strings.TrimPrefix(exponent, "0"))
}

func powerOfTen(exponent string) string {
	return "10" + strings.Map(func(d rune) rune { return []rune(raisedDigits)[d-'0'] }, exponent)
}

// alike gives every label an exponent, if one has and all are powers of ten.
func alike(ticks []plot.Tick) plot.ConstantTicks {
	exponent := func(t plot.Tick) int { return int(math.Round(math.Log10(t.Value))) }
	powers := filter(ticks, func(t plot.Tick) bool { return t.Label != "0" })
	if !slices.ContainsFunc(powers, func(t plot.Tick) bool { return strings.ContainsAny(t.Label, raisedDigits) }) ||
		slices.ContainsFunc(powers, func(t plot.Tick) bool { return t.Value < 1 || t.Value != math.Pow10(exponent(t)) }) {
		return ticks
	}
	for i, t := range ticks {
		if t.Value >= 100 {
			ticks[i].Label = powerOfTen(strconv.Itoa(exponent(t)))
		}
	}
	return ticks
}

// dataWidth is about that of a plot within its axes.
const dataWidth = chartWidth - 60

// stopsAxis marks the values that were run, or round ones if those are many or crowded. It is
// logarithmic if they span a factor of five and would crowd at the low end.
func stopsAxis(axis *plot.Axis, c curve) {
	first, last := c.stops[0].x, c.stops[len(c.stops)-1].x
	room := max(0.07, 0.5*float64(count(c.axis.words))/float64(len(c.stops)-1))
	logarithmic := first > 0 && last >= 5*first && c.stops[(len(c.stops)-1)/2].x-first < (last-first)/3
	width := max(last-first, 1e-9*math.Abs(last), 1e-9)
	axis.Min, axis.Max = first-room*width, last+room*width
	if logarithmic {
		axis.Scale, axis.Min, axis.Max = plot.LogScale{}, first/math.Pow(last/first, room), last*math.Pow(last/first, room)
	}
	var ticks []plot.Tick
	for _, s := range c.stops {
		label := compact(s.x)
		if c.axis.words {
			label = fitted(s.value, tickSize, max(30, dataWidth/vg.Length(len(c.stops))-margin))
		}
		ticks = append(ticks, plot.Tick{Value: s.x, Label: label})
	}
	if kept := uncrowded(axis, ticks); c.axis.words || len(kept) == len(ticks) {
		axis.Tick.Marker = kept
	} else {
		roundTicks(axis, logarithmic)
	}
}

func roundTicks(axis *plot.Axis, logarithmic bool) {
	const most = 7
	var values []float64
	if logarithmic {
		values = roundValues(axis.Min, axis.Max, most+2)
	} else {
		width := axis.Max - axis.Min
		step := roundValues(width/most, width, math.MaxInt)[0]
		for i := range most + 1 {
			values = append(values, (math.Ceil(axis.Min/step)+float64(i))*step)
		}
	}
	var ticks []plot.Tick
	for _, v := range values {
		if v <= axis.Max {
			ticks = append(ticks, plot.Tick{Value: v, Label: compact(v)})
		}
	}
	axis.Tick.Marker = uncrowded(axis, ticks)
}

// uncrowded keeps every tick, or every second, and so on, until no labels touch.
func uncrowded(axis *plot.Axis, ticks []plot.Tick) plot.ConstantTicks {
	ticks = alike(ticks)
	touch := func(a, b plot.Tick) bool {
		gap := dataWidth * vg.Length(axis.Norm(b.Value)-axis.Norm(a.Value))
		return gap < (axis.Tick.Label.Width(a.Label)+axis.Tick.Label.Width(b.Label))/2+margin
	}
	for every := 1; ; every++ {
		var kept plot.ConstantTicks
		crowded := false
		for group := range slices.Chunk(ticks, every) {
			if crowded = len(kept) > 0 && touch(kept[len(kept)-1], group[0]); crowded {
				break
			}
			kept = append(kept, group[0])
		}
		if !crowded {
			return kept
		}
	}
}

package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A style tells one series from the others. Colour, shape and dashes all vary, for print in grey.
type style struct {
	color  color.Color
	shape  draw.GlyphDrawer // nil for a line alone
	dashes []vg.Length
}

// styleOf uses the colours of Masataka Okabe and Kei Ito, which readers with
// colour blindness can tell apart. Four more follow, so that a large field does not share
// its first solver's colour.
func styleOf(i int) style {
	colors := []color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0x00, 0x00, 0x00, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
		{0x88, 0x22, 0x55, 0xff}, {0x99, 0x99, 0x33, 0xff}, {0x9b, 0x5d, 0xe5, 0xff}, {0x7a, 0x4a, 0x1e, 0xff},
	}
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.BoxGlyph{}, draw.TriangleGlyph{}, diamond{true}, diamond{false},
	}
	dashes := [][]vg.Length{nil, {4, 1.5}, {1, 1.2}, {5, 1.2, 1, 1.2}, {2.2, 2.2}}
	return style{colors[i%len(colors)], shapes[i%len(shapes)], dashes[i%len(dashes)]}
}

// guide is the style of a line that is not a solver's.
func guide() style { return style{color: color.Gray{0x90}} }

type diamond struct{ filled bool }

func (d diamond) DrawGlyph(c *draw.Canvas, s draw.GlyphStyle, at vg.Point) {
	r := 1.15 * s.Radius
	corners := []vg.Point{{X: at.X - r, Y: at.Y}, {X: at.X, Y: at.Y + r}, {X: at.X + r, Y: at.Y}, {X: at.X, Y: at.Y - r}, {X: at.X - r, Y: at.Y}}
	if d.filled {
		c.FillPolygon(s.Color, corners)
	} else {
		c.StrokeLines(draw.LineStyle{Color: s.Color, Width: 0.5}, corners)
	}
}

const markRadius = 2.3

func (s style) line() draw.LineStyle {
	return draw.LineStyle{Color: s.color, Width: 0.9, Dashes: s.dashes}
}
func (s style) thin() draw.LineStyle { return draw.LineStyle{Color: s.color, Width: 0.6} }

func (s style) glyph(c draw.Canvas, at vg.Point, radius vg.Length) {
	if s.shape != nil {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: s.color, Radius: radius, Shape: s.shape}, at)
	}
}

// sample draws a key of the legend.
func (s style) sample(c draw.Canvas, at vg.Point) {
	c.StrokeLine2(s.line(), at.X-9, at.Y, at.X+9, at.Y)
	s.glyph(c, at, markRadius)
}

// arrow points up from a place if direction is 1, and down if it is -1.
func (s style) arrow(c draw.Canvas, from vg.Point, direction vg.Length) {
	tip := from.Y + 7.5*direction
	barb := tip - 2.6*direction
	c.StrokeLines(s.thin(), []vg.Point{from, {X: from.X, Y: tip}}, []vg.Point{{X: from.X - 1.6, Y: barb}, {X: from.X, Y: tip}, {X: from.X + 1.6, Y: barb}})
}

// A mark is a point of a series, in the units of its axes.
type mark struct {
	x, y      float64
	bound     vg.Length // 1 if the true value is at least y, and -1 if it is at most y
	low, high float64   // a bar, if they differ
	open      bool      // the bar's true end is at least high
	failed    bool      // there is no value, so a cross stands at the top
	apart     bool      // the line does not lead here
}

// A series is one solver's marks, or those of one kind of instance.
type series struct {
	style
	marks   []mark
	joined  bool
	radius  vg.Length
	spacing vg.Length // shapes closer than this to one already drawn are left out
	shift   vg.Length // sideways, so that the bars of several series can be told apart
}

// Plot draws the series. What would not be seen is left out, so the size of a file
// depends on the area of its plot, and not on the number of runs.
func (s series) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	type place struct {
		x, y  int
		bound vg.Length
	}
	taken := map[place]bool{}
	var line []vg.Point
	for i, m := range s.marks {
		at := vg.Point{X: toX(m.x) + s.shift, Y: c.Max.Y - markRadius}
		if m.apart || m.failed {
			c.StrokeLines(s.line(), line)
			line = nil
		}
		if !m.failed {
			at.Y = toY(m.y)
			if s.joined && (len(line) == 0 || i == len(s.marks)-1 || distance(at, line[len(line)-1]) > 0.7) {
				line = append(line, at)
			}
		}
		cell := place{int(at.X / max(1, s.spacing)), int(at.Y / max(1, s.spacing)), m.bound}
		if taken[cell] && i < len(s.marks)-1 {
			continue
		}
		taken[cell] = true
		s.draw(c, m, at, toY)
	}
	c.StrokeLines(s.line(), line)
}

func (s series) draw(c draw.Canvas, m mark, at vg.Point, toY func(float64) vg.Length) {
	if m.failed {
		style{color: s.color, shape: draw.CrossGlyph{}}.glyph(c, at, 1.3*markRadius)
		return
	}
	top := at
	if m.low < m.high {
		top.Y = toY(m.high)
		c.StrokeLine2(s.thin(), at.X, toY(m.low), at.X, top.Y)
	}
	if m.open || m.bound > 0 {
		s.arrow(c, top, 1)
	}
	if m.bound < 0 {
		s.arrow(c, at, -1)
	}
	s.glyph(c, at, s.radius)
}

func distance(a, b vg.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

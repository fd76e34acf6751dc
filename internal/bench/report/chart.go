package report

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A chart is a plot under its title, with its legend and a note below it, where they hide no data.
// It is as wide as a column of a paper, so its text keeps its size there. It may be lifted
// out of its report, so it says for itself what it shows.
type chart struct {
	*plot.Plot
	title, subtitle, note string
	xLabel, yLabel        string // drawn here, since gonum leaves a gap beside one on a logarithmic axis
	keys                  []key
	shares                []mark // if any, a strip above the plot shows these percentages
}

// A key is an entry of the legend.
type key struct {
	name string
	draw func(c draw.Canvas, middle vg.Point)
}

// Lengths in points.
const (
	chartWidth, plotHeight, stripHeight = 246, 165, 52
	margin                              = 4
	textWidth                           = chartWidth - 2*margin
	keyWidth                            = 22 // of the sample in a key

	titleSize, labelSize, tickSize, noteSize = 9.5, 8.5, 8, 7
	leading                                  = 1.25
)

func sans(size vg.Length) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return text.Style{Color: color.Black, Font: face, Handler: plot.DefaultTextHandler}
}

func newChart(title, subtitle, x, y string) *chart {
	c := &chart{Plot: plot.New(), title: title, subtitle: subtitle, xLabel: fitted(x, labelSize, dataWidth), yLabel: fitted(y, labelSize, plotHeight)}
	c.BackgroundColor = nil
	c.X.Tick.Label.YAlign = 1.15 * text.YTop // room for an exponent
	for _, axis := range []*plot.Axis{&c.X, &c.Y} {
		axis.Tick.Label.Font, axis.Tick.Length, axis.Padding = sans(tickSize).Font, 3, 0
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xe4}, color.Gray{0xe4}
	c.Add(grid)
	return c
}

// fitted makes users' text fit to draw. It cuts from the middle, since names often differ at their ends.
func fitted(s string, size, width vg.Length) string {
	s = Printable(s)
	runes := []rune(s)
	for keep := min(len(runes)/2, int(width)); keep > 0 && sans(size).Width(s) > width; keep-- {
		s = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return s
}

// lines breaks text at spaces, to the width of a chart.
func lines(s string, size vg.Length) []string {
	var all []string
	for word := range strings.FieldsSeq(Printable(s)) {
		if last := len(all) - 1; last >= 0 && sans(size).Width(all[last]+" "+word) <= textWidth {
			all[last] += " " + word
		} else {
			all = append(all, fitted(word, size, textWidth))
		}
	}
	return all
}

func (c *chart) addKey(name string, sample func(draw.Canvas, vg.Point)) {
	c.keys = append(c.keys, key{fitted(name, tickSize, textWidth-keyWidth), sample})
}

// A band is a part of a chart from side to side.
type band struct {
	height vg.Length
	draw   func(draw.Canvas)
}

func (c *chart) bands() []band {
	bands := []band{{margin, func(draw.Canvas) {}}}
	write := func(s string, size vg.Length, align text.XAlignment) {
		style := sans(size)
		style.XAlign, style.YAlign = align, text.YTop
		for _, line := range lines(s, size) {
			bands = append(bands, band{leading * size, func(area draw.Canvas) {
				area.FillText(style, vg.Point{X: area.X(-float64(align)), Y: area.Max.Y}, line)
			}})
		}
	}
	write(fitted(c.title, titleSize, 2*textWidth), titleSize, text.XCenter)
	write(c.subtitle, labelSize, text.XCenter)
	bands = append(bands, band{plotHeight + 2*margin + stripHeight*vg.Length(count(c.shares != nil)), c.drawPlot}, c.legend())
	write(c.note, noteSize, text.XLeft)
	return append(bands, bands[0])
}

func (c *chart) height() (total vg.Length) {
	for _, b := range c.bands() {
		total += b.height
	}
	return total
}

func (c *chart) drawOn(canvas vg.CanvasSizer) {
	whole := draw.New(exponents{canvas})
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	area := draw.Crop(whole, margin, -margin, 0, 0)
	for _, b := range c.bands() {
		area.Min.Y = area.Max.Y - b.height
		b.draw(area)
		area.Max.Y = area.Min.Y
	}
}

// legend has as many columns as fit.
func (c *chart) legend() band {
	style, pitch := sans(tickSize), vg.Length(keyWidth)
	style.YAlign = text.YCenter
	for _, k := range c.keys {
		pitch = max(pitch, keyWidth+style.Width(k.name)+margin)
	}
	columns := max(1, min(int(textWidth/pitch), len(c.keys)))
	rows := (len(c.keys) + columns - 1) / columns
	const rowHeight = leading * tickSize
	return band{vg.Length(rows)*rowHeight + margin/2, func(area draw.Canvas) {
		for i, k := range c.keys {
			at := vg.Point{X: area.X(float64(i%columns) / float64(columns)), Y: area.Max.Y - (vg.Length(i/columns)+0.5)*rowHeight}
			k.draw(area, at.Add(vg.Point{X: keyWidth/2 - 1}))
			area.FillText(style, at.Add(vg.Point{X: keyWidth}), k.name)
		}
	}}
}

func (c *chart) drawPlot(area draw.Canvas) {
	main := draw.Crop(area, leading*labelSize+1, 0, margin, 0)
	main.Min.Y, main.Max.Y = main.Min.Y+leading*labelSize+2, main.Min.Y+plotHeight
	if c.shares != nil { // the strip's labels may be wider than the axis's
		main.Min.X += max(0, c.Y.Tick.Label.Width("100%")+2*margin-(c.DataCanvas(main).Min.X-main.Min.X))
	}
	c.Draw(main)
	data := c.DataCanvas(main)
	upright := func(label string, beside draw.Canvas) {
		style := sans(labelSize)
		style.Rotation, style.XAlign, style.YAlign = math.Pi/2, text.XCenter, text.YTop
		area.FillText(style, vg.Point{X: area.Min.X - 1, Y: beside.Center().Y}, label)
	}
	upright(c.yLabel, data)
	level := sans(labelSize)
	level.XAlign = text.XCenter
	area.FillText(level, vg.Point{X: data.Center().X, Y: area.Min.Y + margin}, c.xLabel)
	if c.shares != nil {
		strip := data
		strip.Min.Y, strip.Max.Y = main.Max.Y+2.5*margin, area.Max.Y-1.5*margin
		upright("solvable", strip)
		c.drawShares(strip)
	}
}

// drawShares draws the strip. A share that is not exact is a bar over all that it can be.
func (c *chart) drawShares(strip draw.Canvas) {
	label := c.Y.Tick.Label
	for _, percent := range []float64{0, 50, 100} {
		y := strip.Y(percent / 100)
		strip.StrokeLine2(draw.LineStyle{Color: color.Gray{0xd0}, Width: 0.5}, strip.Min.X, y, strip.Max.X, y)
		strip.FillText(label, vg.Point{X: strip.Min.X - margin, Y: y}, number(percent)+"%")
	}
	strip.StrokeLine2(c.Y.LineStyle, strip.Min.X, strip.Min.Y, strip.Min.X, strip.Max.Y)
	black := style{color: color.Black, shape: draw.CircleGlyph{}}
	var line []vg.Point
	for _, m := range c.shares {
		x := strip.X(c.X.Norm(m.x))
		low, high := vg.Point{X: x, Y: strip.Y(m.low / 100)}, vg.Point{X: x, Y: strip.Y(m.high / 100)}
		if low == high {
			black.glyph(strip, low, 1.6)
		} else {
			strip.StrokeLines(draw.LineStyle{Color: color.Gray{0x80}, Width: 3}, []vg.Point{low, high})
		}
		if m.apart || low != high {
			strip.StrokeLines(black.line(), line)
			line = nil
		}
		if low == high {
			line = append(line, low)
		}
	}
	strip.StrokeLines(black.line(), line)
}

package report

import (
	"bytes"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A style marks one series. Colour and shape both vary, for print in grey.
type style struct {
	color color.RGBA
	shape draw.GlyphDrawer
}

// styleOf uses the colours of Masataka Okabe and Kei Ito, which readers with
// colour blindness can tell apart.
func styleOf(i int) style {
	colors := []color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff},
	}
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{},
	}
	return style{colors[i%len(colors)], shapes[i%len(shapes)]}
}

func (r *Report) solverStyle(solver string) style { return styleOf(slices.Index(r.solvers, solver)) }

func (s style) points(xys plotter.XYs, radius vg.Length) *plotter.Scatter {
	return &plotter.Scatter{XYs: xys, GlyphStyle: draw.GlyphStyle{Color: s.color, Radius: radius, Shape: s.shape}}
}

func (s style) line(xys plotter.XYs) *plotter.Line {
	return &plotter.Line{XYs: xys, LineStyle: draw.LineStyle{Color: s.color, Width: 1.3}}
}

// guide is a grey dashed line.
func guide(xys ...plotter.XY) *plotter.Line {
	return &plotter.Line{XYs: xys, LineStyle: draw.LineStyle{Color: color.Gray{0x70}, Width: 0.8, Dashes: []vg.Length{3, 2}}}
}

// A chart is a plot with its legend beside it, where it hides no data.
type chart struct {
	*plot.Plot
	legend plot.Legend
}

func newChart(title, x, y string) *chart {
	c := &chart{plot.New(), plot.NewLegend()}
	sans := func(size vg.Length) font.Font { return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size} }
	c.Title.Text, c.X.Label.Text, c.Y.Label.Text = label(title, 56), label(x, 32), label(y, 32)
	c.Title.TextStyle.Font, c.Title.Padding = sans(11), 6
	for _, axis := range []*plot.Axis{&c.X, &c.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(10), sans(9)
		axis.Label.Padding, axis.Tick.Length = 3, 4
	}
	c.legend.TextStyle.Font, c.legend.Top, c.legend.Left, c.legend.Padding = sans(9), true, true, 3
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xe4}, color.Gray{0xe4}
	c.Add(grid)
	return c
}

func (c *chart) name(series string, marks ...plot.Thumbnailer) {
	c.legend.Add(label(series, 20), marks...)
}

// label makes users' text fit to draw, in at most that many characters.
func label(s string, most int) string {
	runes := []rune(Printable(s))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return string(runes)
}

// timeAxis makes an axis logarithmic, from the power of ten at or below least
// to a little above most. Call it after adding the data.
func timeAxis(axis *plot.Axis, least, most float64) {
	first := int(math.Floor(math.Log10(least)))
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, math.Pow10(first), max(1.3*most, math.Pow10(first+1))
	var ticks plot.ConstantTicks
	for e := first; math.Pow10(e) <= axis.Max; e++ {
		ticks = append(ticks, plot.Tick{Value: math.Pow10(e), Label: duration(math.Pow10(e))})
	}
	axis.Tick.Marker = ticks
}

// svg draws the plot at the given size, and widens the picture for the legend.
// Fonts are named, not embedded; Arial and Helvetica have the same widths.
func (c *chart) svg(width, height vg.Length) ([]byte, error) {
	const margin = 8
	legend := c.legend.Rectangle(draw.Canvas{}).Size()
	canvas := vgsvg.New(width+legend.X+3*margin, max(height, legend.Y+3*margin)+2*margin)
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	c.Draw(draw.Crop(whole, margin, -legend.X-2*margin, margin, -margin))
	c.legend.Draw(draw.Crop(whole, width+2*margin, 0, 0, -3*margin))

	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, err
	}
	_, svg, _ := bytes.Cut(out.Bytes(), []byte("-->\n")) // the prologue has no place in HTML
	return bytes.ReplaceAll(svg,
		[]byte(`"font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`),
		[]byte(`"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)), nil
}

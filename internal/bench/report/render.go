package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// exponents is a canvas that draws raised digits for itself, since few fonts have them all.
type exponents struct{ vg.CanvasSizer }

const raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"

func (c exponents) FillString(face font.Face, at vg.Point, s string) {
	base := strings.TrimRight(s, raisedDigits)
	c.CanvasSizer.FillString(face, at, base)
	if base == s {
		return
	}
	at = at.Add(vg.Point{X: face.Width(base), Y: 0.4 * face.Font.Size})
	face.Font.Size *= 0.75
	c.CanvasSizer.FillString(face, at, strings.Map(func(d rune) rune { return '0' + rune(slices.Index([]rune(raisedDigits), d)) }, s[len(base):]))
}

// pdf embeds its fonts.
func (c *chart) pdf() ([]byte, error) {
	canvas := vgpdf.New(chartWidth, c.height())
	c.drawOn(winAnsi{canvas})
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return out.Bytes(), err
}

// winAnsi is a PDF canvas that takes UTF-8. The one below it reads each byte as a letter of Windows-1252.
type winAnsi struct{ *vgpdf.Canvas }

func (c winAnsi) FillString(face font.Face, at vg.Point, s string) {
	c.Canvas.FillString(face, at, toWinAnsi(s))
}

// toWinAnsi spells as in Go the characters that the code page lacks.
func toWinAnsi(s string) string {
	var out []byte
	for _, c := range s {
		if b, ok := charmap.Windows1252.EncodeRune(c); ok {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return string(out)
}

// svg only names its fonts; Arial and Helvetica have the same widths.
func (c *chart) svg() ([]byte, error) {
	canvas := vgsvg.New(chartWidth, c.height())
	c.drawOn(canvas)
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, err
	}
	_, svg, _ := bytes.Cut(out.Bytes(), []byte("-->\n")) // the prologue has no place in HTML
	return bytes.ReplaceAll(svg,
		[]byte(`"font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`),
		[]byte(`"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)), nil
}

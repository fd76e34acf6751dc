package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/dovetail/dovetail/internal/bench/record"
)

//go:embed page.html
var pageSource string

// page is what the template shows.
type page struct {
	Unchecked                         bool
	Evidence, Overview                string
	Faults, Crashes, Cautions, Method []string
	Rankings, Overviews, Times        []table
	Cactuses, Scatters                []figure
	Curves                            []curvePart
	CurvesNote                        string
}

type curvePart struct {
	Title   string
	Figures []figure
	Tables  []table
}

// WriteHTML writes the report as one page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"printable": Printable,
		"name":      func(f figure) string { return Printable(f.name) },
		"svg": func(f figure) (template.HTML, error) {
			svg, err := f.chart().svg()
			return template.HTML(svg), err // the canvas has escaped the text in it
		},
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return t.Execute(w, r.page())
}

func (r *Report) page() page {
	p := page{
		Unchecked: r.has((*record.Result).IsUnchecked), Evidence: r.evidence(), Overview: sentences(r.overview(), r.legend()),
		Faults: abridged(r.faults), Crashes: abridged(r.crashes()), Cautions: r.cautions(), Method: r.method(),
		Rankings: r.summaries(duration), Overviews: r.overviews(duration), Cactuses: r.cactuses(), Scatters: r.scatters(),
	}
	for _, s := range r.sections() {
		p.Times = append(p.Times, r.times(s, r.timeAndRatio))
	}
	var curves []curve
	curves, p.CurvesNote = r.shownCurves()
	for _, c := range curves {
		part := curvePart{Title: c.title + " by " + c.axis.name, Figures: r.curveFigures(c)}
		for _, one := range c.panels {
			part.Tables = append(part.Tables, r.medians(c, one, duration).abridged())
		}
		p.Curves = append(p.Curves, part)
	}
	return p
}

package report

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dovetail/dovetail/internal/base/atomicfile"
)

// Save writes report.html, report.md, report.tex, results.csv and curves.csv in dir.
func (r *Report) Save(dir string) error {
	var html, csv, curves bytes.Buffer
	if err := errors.Join(r.WriteHTML(&html), r.WriteCSV(&csv), r.writeCurves(&curves), os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	write := func(name string, data []byte) error {
		return atomicfile.WriteBytes(filepath.Join(dir, name), dir, 0o666, data)
	}
	return errors.Join(write("report.html", html.Bytes()), write("report.md", []byte(r.Markdown())),
		write("report.tex", []byte(r.LaTeX())), write("results.csv", csv.Bytes()), write("curves.csv", curves.Bytes()))
}

// SavePlots writes each plot in dir, as SVG and as PDF.
func (r *Report) SavePlots(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, f := range r.figures() {
		name := slug(f.name)
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s-%d", slug(f.name), n)
		}
		taken[name] = true
		c := f.chart()
		for ending, draw := range map[string]func() ([]byte, error){".svg": c.svg, ".pdf": c.pdf} {
			data, err := draw()
			if err == nil {
				err = atomicfile.WriteBytes(filepath.Join(dir, name+ending), dir, 0o666, data)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// slug keeps only letters and digits, so that no name can lead out of a folder.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') })
	return fmt.Sprintf("%.100s", strings.Join(words, "-"))
}

package runner

import (
	"context"
	"io"
	"os"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/base/abandon"
	"github.com/dovetail/dovetail/internal/base/rename"
	"github.com/dovetail/dovetail/internal/bench/gen"
	"github.com/dovetail/dovetail/internal/bench/plan"
)

// An input is one shuffle of a problem, as the text that solvers read. The text
// is made when the first run needs it, as a resumed benchmark may never do.
type input struct {
	original *cover.Problem
	puzzle   *plan.Case // in place of that, for a solver that needs no encoding
	shuffle  int

	short *cover.Problem // with the text's names and option numbers
	file  *os.File
	size  int // of the text
}

// open returns the text, from its start.
func (in *input) open(ctx context.Context) (*os.File, error) {
	if in.file != nil {
		_, err := in.file.Seek(0, io.SeekStart)
		return in.file, err
	}
	file, err := os.CreateTemp("", "dovetail-*.dlx")
	if err != nil {
		return nil, err
	}
	in.file = file
	if err := os.Remove(file.Name()); err != nil { // now not even a kill leaves it behind
		return nil, err
	}
	if err := abandon.Run(ctx, func() error { return in.write(file) }); err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	in.size = int(size)
	return in.open(ctx)
}

func (in *input) write(w io.Writer) (err error) {
	if in.puzzle != nil {
		_, err = w.Write(in.puzzle.Text)
		return err
	}
	p := in.original
	if in.shuffle > 0 {
		p, err = gen.Shuffle(p, uint64(in.shuffle))
		if err != nil {
			return err
		}
	}
	in.short, err = rename.All(p)
	if err != nil {
		return err
	}
	return in.short.WriteDLX(w)
}

func (in *input) close() {
	if in.file != nil {
		in.file.Close()
	}
}

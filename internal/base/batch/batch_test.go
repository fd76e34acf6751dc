package batch

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFlushesWithoutAnotherWrite(t *testing.T) {
	r, w := io.Pipe()
	answers := Writer{To: w, Delay: time.Millisecond}
	if _, err := answers.Write([]byte("yes\n")); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(r).ReadString('\n'); line != "yes\n" {
		t.Errorf("read %q, error %v", line, err)
	}
}

type sizes []int

func (s *sizes) Write(p []byte) (int, error) {
	*s = append(*s, len(p))
	return len(p), nil
}

func TestJoinsWritesAndCutsNone(t *testing.T) {
	var got sizes
	w := Writer{To: &got, Delay: time.Hour}
	for _, n := range []int{1, 2, full - 1, 5, 2 * full, 7} {
		_, _ = io.WriteString(&w, strings.Repeat("x", n))
	}
	if err := w.Flush(); err != nil || !slices.Equal(got, sizes{3, full - 1, 5, 2 * full, 7}) {
		t.Errorf("wrote %v, error %v", got, err)
	}
}

func TestKeepsAFailure(t *testing.T) {
	r, broken := io.Pipe()
	_ = r.Close()
	w := Writer{To: broken, Delay: time.Hour}
	_, _ = w.Write([]byte("lost"))
	flushed := w.Flush()
	if _, err := w.Write([]byte("next")); !errors.Is(flushed, io.ErrClosedPipe) || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, then %v", flushed, err)
	}
}

package dovetail

import (
	"context"
	"errors"
	"fmt"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/internal/longrun/statefile"
	"github.com/dovetail/dovetail/internal/portfolio"
	"github.com/dovetail/dovetail/internal/sat/formula"
	"github.com/dovetail/dovetail/internal/search/optimum"
)

var (
	// ErrRefused is wrapped by an error that blames the input or the options. Its message
	// names the cause, and speaks of an option by the name of the command's flag. If the solver
	// outline is the cause, the error also wraps [errors.ErrUnsupported].
	ErrRefused = errors.New("refused")
	// ErrFalseSolution is wrapped by the error for a solver whose solution fails the check.
	ErrFalseSolution = optimum.ErrFalseSolution
	// ErrGaveUp is wrapped by the error for an outside solver that stops with no verdict.
	ErrGaveUp = formula.ErrGaveUp
)

// CutShort reports whether a question ended for want of time, and not for a fault: its
// context ended, or an outside solver gave up.
func CutShort(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) || errors.Is(err, ErrGaveUp)
}

type refusal struct{ error }

func (r refusal) Unwrap() []error { return []error{r.error, ErrRefused} }

// An unsupported error says that a solver cannot take a question.
type unsupported struct{ error }

func (u unsupported) Unwrap() []error { return []error{u.error, errors.ErrUnsupported} }

func refusef(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// refuse blames the input for an error, unless that only says that the time is up.
func refuse(err error) error {
	if err == nil || CutShort(err) {
		return err
	}
	return refusal{err}
}

// blame marks as refusals the errors of a search that its input caused: a problem past a
// limit, a stored file that cannot be used, or too few engines.
func blame(err error) error {
	_, stored := errors.AsType[statefile.Refusal](err)
	if stored || errors.Is(err, cover.ErrTooLarge) || errors.Is(err, portfolio.ErrNoEngine) {
		return refusal{err}
	}
	return err
}

// Package abandon stops waiting for work that cannot be cancelled, such as a
// blocked read. The work is left running, so it must end by itself before long,
// or else only wait. The caller must not read what abandoned work writes.
package abandon

import "context"

// Value returns f's result, or the context's error as soon as the context ends.
func Value[T any](ctx context.Context, f func() (T, error)) (T, error) {
	var value, zero T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = f()
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return value, err
		}
	case <-ctx.Done():
	}
	return zero, ctx.Err()
}

// Run is [Value] for work that has no result.
func Run(ctx context.Context, f func() error) error {
	_, err := Value(ctx, func() (struct{}, error) { return struct{}{}, f() })
	return err
}

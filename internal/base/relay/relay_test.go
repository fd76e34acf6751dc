package relay

import (
	"context"
	"errors"
	"testing"
)

func TestWorkThatIgnoresItsContextIsLeftBehind(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	release, ran := make(chan struct{}), make(chan bool)
	n, err := Run(ctx, func(_ context.Context, r *Relay) (int, error) {
		r.Call(cancel)
		<-release
		called := false
		r.Call(func() { called = true })
		ran <- called
		return 1, nil
	})
	close(release)
	if called := <-ran; n != 0 || !errors.Is(err, context.Canceled) || called {
		t.Errorf("got %d and %v; a late call ran: %t", n, err, called)
	}
}

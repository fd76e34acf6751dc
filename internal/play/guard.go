package play

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
)

// A guard keeps out other sites that the browser has open, and the machine's other users.
// The token is the first part of every path, so that the page needs only relative addresses.
type guard struct {
	port  int
	token string

	// Other users can read the browser's command line. So that has another token, which works once.
	invitation string
	invited    atomic.Bool
}

func newGuard(port int) *guard {
	return &guard{port: port, token: rand.Text(), invitation: rand.Text()}
}

// Address returns that of the page.
func (g *guard) Address() string { return g.address(g.token) }

// Invitation returns an address that leads to the page, but only the first time.
func (g *guard) Invitation() string { return g.address(g.invitation) }

func (g *guard) address(token string) string {
	return fmt.Sprintf("http://127.0.0.1:%d/%s/", g.port, token)
}

// policy lets the page load and reach nothing but this server.
const policy = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// protect passes on the requests of the page, without the token in their paths.
func (g *guard) protect(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+g.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		token, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case !g.isHost(r.Host):
			http.Error(w, "Dovetail answers only to 127.0.0.1 and localhost, at its own port.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "Dovetail answers no other site.", http.StatusForbidden)
		case same(token, g.token) && hasSlash:
			next.ServeHTTP(w, r)
		case same(token, g.token) || same(token, g.invitation) && !g.invited.Swap(true):
			http.Redirect(w, r, "/"+g.token+"/", http.StatusSeeOther)
		default:
			http.Error(w, "Open the address that dovetail play has printed. It is new each time that the command starts, and your work is kept.", http.StatusForbidden)
		}
	})
}

// isHost refuses any name that someone else could make resolve to this machine.
func (g *guard) isHost(host string) bool {
	name, hasPort := strings.CutSuffix(host, fmt.Sprint(":", g.port))
	return (hasPort || g.port == 80) && (name == "127.0.0.1" || name == "localhost")
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

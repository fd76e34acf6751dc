package play

import (
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"
)

// converse answers a page's requests, until it is closed.
func (s *Site) converse(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has replied
	}
	defer func() { _ = socket.CloseNow() }()
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	replies := websocket.NetConn(ctx, socket, websocket.MessageText)
	socket.SetReadLimit(-1) // the server refuses a long line without keeping it, and goes on
	requests, lines := io.Pipe()
	defer func() { _ = requests.Close() }()
	go func() { _ = lines.CloseWithError(copyMessages(ctx, lines, socket)) }()
	_ = s.server.Serve(ctx, requests, replies) // an error only says how the page went away
}

// copyMessages makes a line of each message, until that fails.
func copyMessages(ctx context.Context, lines io.Writer, socket *websocket.Conn) error {
	for {
		_, message, err := socket.Reader(ctx)
		if err == nil {
			_, err = io.Copy(lines, io.MultiReader(message, strings.NewReader("\n")))
		}
		if err != nil {
			return err
		}
	}
}

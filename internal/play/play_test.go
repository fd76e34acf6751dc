package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/dovetail/dovetail/internal/serve"
)

// open serves a site whose only command says that it has begun, and runs until it is stopped.
func open(t *testing.T, file *File) (_ *Site, stopped chan struct{}) {
	stopped = make(chan struct{}, maxRunning)
	site, err := Listen(new(0), file, func(ctx context.Context, call *serve.Call) serve.Exit {
		_ = call.Send(serve.Reply{Note: "begun"})
		<-ctx.Done()
		stopped <- struct{}{}
		return serve.Exit{}
	})
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- site.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("Serve: %v", err)
		}
	})
	return site, stopped
}

func get(t *testing.T, address, host, origin string) (status int, body string, header http.Header) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	if origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data), response.Header
}

func TestOnlyThePageIsAnswered(t *testing.T) {
	site, _ := open(t, &File{Name: "a.toml", Contents: serve.Contents{Bytes: []byte("secret")}})
	if ip := site.listener.Addr().(*net.TCPAddr).IP; !ip.IsLoopback() {
		t.Errorf("listens on %v", ip)
	}
	port := fmt.Sprint(":", site.port)
	root, start := "http://127.0.0.1"+port, site.Address()+"start"
	for _, c := range []struct {
		address, host, origin string
		want                  int
	}{
		{start, "", "", 200},
		{start, "", root, 200},
		{start, "localhost" + port, "http://localhost" + port, 200},
		{start, "example.com" + port, "", 403},
		{start, "example.com" + port, "http://example.com" + port, 403},
		{start, "localhost.example.com" + port, "", 403},
		{start, "127.0.0.1", "", 403},
		{start, "", "http://example.com", 403},
		{start, "", "http://127.0.0.1:1", 403},
		{start, "", "null", 403},
		{root + "/", "", "", 403},
		{root + "/start", "", "", 403},
		{root + "//start", "", "", 403},
		{root + "/" + site.token[1:] + "/start", "", "", 403},
		{root + "/" + site.token + "x/start", "", "", 403},
		{site.Address() + "play.go", "", "", 404},
	} {
		status, body, _ := get(t, c.address, c.host, c.origin)
		if status != c.want || strings.Contains(body, "secret") != (c.want == 200) || strings.Contains(body, site.token) {
			t.Errorf("%+v: %d %s", c, status, body)
		}
	}
}

func TestTheInvitationWorksOnce(t *testing.T) {
	site, _ := open(t, nil)
	for _, c := range []struct {
		address string
		want    int
	}{{site.Invitation(), 200}, {site.Invitation(), 403}, {strings.TrimSuffix(site.Address(), "/"), 200}, {site.Address(), 200}} {
		status, body, header := get(t, c.address, "", "")
		if status != c.want || strings.Contains(body, "<title>") != (c.want == 200) || header.Get("Content-Security-Policy") != policy {
			t.Errorf("%+v: %d %.100s", c, status, body)
		}
	}
}

func TestOnlyTheUsualPortGivesWay(t *testing.T) {
	var ports []int
	for range 2 {
		listener, err := listen(nil)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = listener.Close() }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	if _, err := listen(&ports[1]); err == nil {
		t.Errorf("took the ports %v, and then the last again", ports)
	}
}

func TestClosingThePageStopsItsSearches(t *testing.T) {
	site, stopped := open(t, nil)
	foreign := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://example.com"}}}
	if _, _, err := websocket.Dial(t.Context(), site.Address()+"serve", foreign); err == nil {
		t.Error("another site has a socket")
	}
	socket, _, err := websocket.Dial(t.Context(), site.Address()+"serve", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{`{"id":1,"args":["x"],"input":"` + strings.Repeat("a", MaxRequest) + `"}`, `{"id":1,"exit":2,"error":"a request may have at most 16 MiB"}`},
		{`{"id":1,"args":["x"],"input":"` + strings.Repeat("a", MaxFile) + `"}`, `{"id":1,"note":"begun"}`},
		{`{"id":2,"args":["x"]}` + "\n", `{"id":2,"note":"begun"}`},
	} {
		if err := socket.Write(t.Context(), websocket.MessageText, []byte(c[0])); err != nil {
			t.Fatal(err)
		}
		if _, reply, err := socket.Read(t.Context()); string(reply) != c[1]+"\n" {
			t.Fatalf("got %s, %v; want %s", reply, err, c[1])
		}
	}
	_ = socket.CloseNow()
	<-stopped
	<-stopped
}

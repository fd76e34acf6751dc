package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A client talks to a server whose commands are those of its method run.
type client struct {
	t       *testing.T
	in      *io.PipeWriter
	out     *io.PipeReader
	replies chan string
	ended   chan error
	listed  atomic.Int64
	late    chan error
}

// converse runs a test on a fake clock.
func converse(t *testing.T, s Server, test func(*testing.T, *client)) {
	synctest.Test(t, func(t *testing.T) {
		requests, in := io.Pipe()
		out, replies := io.Pipe()
		c := &client{t: t, in: in, out: out, replies: make(chan string, 1000), ended: make(chan error, 1), late: make(chan error, 1)}
		s.Run, s.MaxLine = c.run, 200_000
		go func() {
			c.ended <- s.Serve(t.Context(), requests, replies)
			_ = replies.Close()
		}()
		go func() {
			lines := bufio.NewScanner(out)
			for lines.Buffer(nil, 1<<20); lines.Scan(); {
				c.replies <- lines.Text()
			}
		}()
		test(t, c)
		_ = in.Close()
	})
}

func (c *client) run(ctx context.Context, call *Call) Exit {
	switch call.Args[0] {
	case "cat": // in pieces that are not lines
		text := slices.Concat(call.Input.Bytes, call.Files["f"].Bytes)
		w := call.Output(len(call.Args) > 1)
		_, _ = w.Write(text[:len(text)/2])
		_, _ = w.Write(append(text[len(text)/2:], '\n'))
	case "list":
		for ctx.Err() == nil {
			_, _ = fmt.Fprintln(call.Output(true), c.listed.Load())
			c.listed.Add(1)
		}
	case "sleep":
		d, _ := time.ParseDuration(call.Args[1])
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	case "abandon":
		time.AfterFunc(time.Second, func() {
			_, err := fmt.Fprintln(call.Output(false), "late")
			c.late <- errors.Join(err, call.Send(Reply{Note: "late"}))
		})
	}
	if ctx.Err() != nil {
		return Exit{130, "interrupted"}
	}
	return Exit{}
}

func (c *client) send(lines ...string) {
	for _, line := range lines {
		_, _ = io.WriteString(c.in, line+"\n")
	}
}

// want checks that just these replies come within a moment.
func (c *client) want(replies ...string) {
	c.t.Helper()
	time.Sleep(100 * time.Millisecond)
	synctest.Wait()
	var got []string
	for len(c.replies) > 0 {
		got = append(got, <-c.replies)
	}
	if strings.Join(got, "\n") != strings.Join(replies, "\n") {
		c.t.Errorf("got  %.500q\nwant %.500q", got, replies)
	}
}

func TestContentsComeBackWhole(t *testing.T) {
	long := strings.Repeat("é", 70_000) // longer than any buffer
	converse(t, Server{}, func(_ *testing.T, c *client) {
		for request, reply := range map[string]string{
			`"args":["cat"],"input":"a\u00e9\n\"b"`:               `"text":"aé\n\"b\n"`,
			`"args":["cat"],"input":"` + long + `x"`:              `"text":"` + long + `x\n"`,
			`"args":["cat"],"files":{"f":{ "base64":"Yf8="}}`:     `"text":{"base64":"Yf8K"}`,
			`"args":["cat"],"input":null,"files":{"f":null}`:      `"text":"\n"`,
			`"args":["cat","--json"],"input":{"options":[[1.0]]}`: `"answer":{"options":[[1.0]]}`,
			`"args":["cat","--json"],"input":"1\n2\n3"`:           `"answer":1}` + "\n" + `{"id":1,"answer":2}` + "\n" + `{"id":1,"answer":3`,
		} {
			c.send(`{"id":1,` + request + "}")
			c.want(`{"id":1,`+reply+"}", `{"id":1,"exit":0}`)
		}
	})
}

func TestABadLineIsRefusedAndTheNextAnswered(t *testing.T) {
	converse(t, Server{}, func(t *testing.T, c *client) {
		for line, want := range map[string][2]string{
			`count soma.toml`:                      {"null", "not valid JSON"},
			`["count"]`:                            {"null", "a request is an object"},
			`{"args":["cat"]}`:                     {"null", `\"id\" must be`},
			`{"id":[1],"args":["cat"]}`:            {"null", `\"id\" must be`},
			`{"id":"a"}`:                           {`"a"`, `\"args\" must be`},
			`{"args":"cat","id":2}`:                {"2", `\"args\" must be`},
			`{"id":2,"args":["cat",3]}`:            {"2", `\"args\" must be`},
			`{"id":2,"args":["cat"`:                {"2", "unexpected EOF"},
			`{"id":2,"args":["cat"]} {}`:           {"2", "not valid JSON"},
			`{"id":2,"command":"cat"}`:             {"2", `unknown key \"command\"`},
			`{"id":2,"args":[],"args":["cat"]}`:    {"2", "duplicate"},
			"{\"id\":2,\"input\":\"\xff\"}":        {"2", "UTF-8"},
			`{"id":2,"input":"\udc80"}`:            {"2", "surrogate"},
			`{"id":2,"input":7}`:                   {"2", `\"input\" must be`},
			`{"id":2,"input":{"base64":"!"}}`:      {"2", `\"input\" must be`},
			`{"id":2,"args":["cat"],"progress":0}`: {"2", `\"progress\" must be`},
			`{"id":2,"args":["cat"],"window":-1}`:  {"2", `\"window\" must be`},
			`{"id":2,"more":0}`:                    {"2", `\"more\" must be`},
			`{"id":2,"args":["cat"],"more":1}`:     {"2", "nothing but"},
			`{"id":2,"args":["cat"],"input":"` + strings.Repeat("x", 1<<20) + `"}`: {"2", "at most 195 KiB"},
		} {
			c.send(line)
			got := <-c.replies
			if !strings.HasPrefix(got, `{"id":`+want[0]+`,"exit":2,"error":`) || !strings.Contains(got, want[1]) {
				t.Errorf("%.80s: got %s, want %q", line, got, want)
			}
			c.send("", " \r", "\uFEFF"+`{"id":2,"args":["true"]}`+"\r", `{"id":9,"cancel":true}`, `{"id":9,"more":1}`)
			c.want(`{"id":2,"exit":0}`)
		}
	})
}

func TestAWindowHoldsOnlyItsOwnSearch(t *testing.T) {
	converse(t, Server{}, func(t *testing.T, c *client) {
		c.send(`{"id":1,"args":["list"],"window":2}`)
		c.want(`{"id":1,"answer":0}`, `{"id":1,"answer":1}`)
		c.send(`{"id":"1","args":["true"]}`)
		c.want(`{"id":"1","exit":0}`)
		c.send(`{"id":1,"more":1}`)
		c.want(`{"id":1,"answer":2}`)
		if n := c.listed.Load(); n != 3 {
			t.Errorf("the search went on to %d", n)
		}
		c.send(`{"id":1,"cancel":true}`)
		c.want(`{"id":1,"answer":3}`, `{"id":1,"exit":130,"error":"interrupted"}`)
	})
}

func TestARunningRequestKeepsItsID(t *testing.T) {
	converse(t, Server{MaxRunning: 2}, func(_ *testing.T, c *client) {
		c.send(`{"id":1,"args":["sleep","1h"]}`, `{"id":1,"args":["true"]}`, `{"id":1,"more":0}`)
		c.want(`{"id":null,"exit":2,"error":"the id 1 is that of a request that is still running"}`,
			`{"id":null,"exit":2,"error":"\"more\" must be a whole number from 1"}`)
		c.send(`{"id":2,"args":["sleep","1h"]}`, `{"id":3,"args":["true"]}`)
		c.want(`{"id":3,"exit":2,"error":"at most 2 requests may run at once"}`)
		c.send(`{"id":2,"cancel":true}`)
		c.want(`{"id":2,"exit":130,"error":"interrupted"}`)
	})
}

func TestNothingFollowsTheLastReply(t *testing.T) {
	converse(t, Server{}, func(t *testing.T, c *client) {
		c.send(`{"id":1,"args":["abandon"]}`)
		if err := <-c.late; !errors.Is(err, errEnded) {
			t.Errorf("a late write gave %v", err)
		}
		c.want(`{"id":1,"exit":0}`)
	})
}

func TestLingersWhileRequestsFinish(t *testing.T) {
	converse(t, Server{Linger: 2 * time.Second}, func(t *testing.T, c *client) {
		began := time.Now()
		c.send(`{"id":1,"args":["sleep","1.5s"]}`, `{"id":2,"args":["sleep","3s"]}`)
		_, _ = io.WriteString(c.in, `{"id":3,"args":["sleep","1h"]}`) // with no line end
		_ = c.in.Close()
		if err := <-c.ended; err != nil || time.Since(began) != 5*time.Second {
			t.Errorf("ended after %v with %v", time.Since(began), err)
		}
		c.want(`{"id":1,"exit":0}`, `{"id":2,"exit":0}`, `{"id":3,"exit":130,"error":"interrupted"}`)
	})
}

func TestEndsWhenNobodyListens(t *testing.T) {
	converse(t, Server{Linger: time.Hour}, func(t *testing.T, c *client) {
		began := time.Now()
		_ = c.out.Close()
		c.send(`{"id":1,"args":["sleep","1h"]}`, `{"id":2,"args":["list"],"window":1}`)
		if err := <-c.ended; !errors.Is(err, io.ErrClosedPipe) || time.Since(began) > time.Second {
			t.Errorf("ended after %v with %v", time.Since(began), err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"id":1,"args":["count"],"input":[["a"]],"files":{"f":{"base64":"YQ=="}},"progress":1,"window":2}`))
	f.Add([]byte(`{"x":{},"id":"a","cancel":tru`))
	f.Fuzz(func(t *testing.T, line []byte) {
		id := findID(line)
		if m, err := parse(line); err == nil && string(m.ID) != string(id) || id != nil && !id.IsValid() {
			t.Errorf("found the id %s", id)
		}
	})
}

package serve

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/dovetail/dovetail/internal/base/batch"
)

// A Call is a request that is being answered.
type Call struct {
	Args     []string
	Input    Contents
	Files    map[string]Contents
	Progress time.Duration // between two reports; 0 if none are wanted

	id      jsontext.Value
	replies *batch.Writer
	stop    context.CancelFunc

	// The replies of a call are written under sending, so that none follows the last.
	sending sync.Mutex
	ended   bool
	partial []byte // of standard output, after the last line end

	// The window has a lock of its own, so that it can be widened while a write is blocked.
	widened *sync.Cond
	window  int64
}

// unlimited is a window that never closes.
const unlimited = math.MaxInt64

// A Reply is what a call says beside its id and its output. Each has one of the protocol's keys.
type Reply struct {
	Note     string    `json:"note,omitzero"`
	Warning  string    `json:"warning,omitzero"`
	File     string    `json:"file,omitzero"`
	Contents *Contents `json:"contents,omitzero"`
	Progress any       `json:"progress,omitzero"`
	Stats    any       `json:"stats,omitzero"`
}

// An Exit is the last reply.
type Exit struct {
	Status int    `json:"exit"`
	Error  string `json:"error,omitzero"`
}

// errEnded is for work that a command has abandoned, and that is still writing.
var errEnded = errors.New("the request has ended")

// Send may be called from any goroutine.
func (c *Call) Send(r Reply) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if c.ended {
		return errEnded
	}
	return writeReply(c.replies, c.id, r)
}

// writeReply writes an object, with the id as its first key.
func writeReply(w io.Writer, id jsontext.Value, object any) error {
	body, err := json.Marshal(object, jsontext.AllowInvalidUTF8(true)) // a message may quote any bytes
	if err == nil {
		_, err = w.Write(slices.Concat([]byte(`{"id":`), id, []byte(","), body[1:], []byte("\n")))
	}
	return err
}

// Output returns the command's standard output. With asJSON each line is an answer.
func (c *Call) Output(asJSON bool) io.Writer { return output{c, asJSON} }

type output struct {
	*Call
	asJSON bool
}

// Write sends the lines that p completes.
func (o output) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		end := bytes.LastIndexByte(rest, '\n')
		if o.asJSON {
			end = bytes.IndexByte(rest, '\n')
		}
		piece := rest
		if end >= 0 {
			piece = rest[:end+1]
			o.takeRoom()
		}
		if err := o.send(piece, end >= 0); err != nil {
			return len(p) - len(rest), err
		}
		rest = rest[len(piece):]
	}
	return len(p), nil
}

type textReply struct {
	Text Contents `json:"text"`
}

func (o output) send(piece []byte, whole bool) (err error) {
	o.sending.Lock()
	defer o.sending.Unlock()
	switch {
	case o.ended:
		return errEnded
	case !whole:
		o.partial = append(o.partial, piece...)
		return nil
	case o.asJSON: // the line is JSON already, and a listing may have millions
		_, err = o.replies.Write(slices.Concat([]byte(`{"id":`), o.id, []byte(`,"answer":`), o.partial, piece[:len(piece)-1], []byte("}\n")))
	default:
		err = writeReply(o.replies, o.id, textReply{Contents{Bytes: append(o.partial, piece...)}})
	}
	o.partial = nil
	return err
}

// takeRoom waits until the window has room for one more reply.
func (c *Call) takeRoom() {
	c.widened.L.Lock()
	defer c.widened.L.Unlock()
	for c.window == 0 {
		c.widened.Wait()
	}
	c.window--
}

func (c *Call) widen(more int64) {
	c.widened.L.Lock()
	defer c.widened.L.Unlock()
	c.window += min(more, unlimited-c.window)
	c.widened.Broadcast()
}

// cancel also opens the window, since the command may yet print the best that it has found.
func (c *Call) cancel() {
	c.stop()
	c.widen(unlimited)
}

// end sends the last reply, and does not let it wait for others.
func (c *Call) end(exit Exit) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	c.ended = true
	return errors.Join(writeReply(c.replies, c.id, exit), c.replies.Flush())
}

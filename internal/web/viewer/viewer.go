// Package viewer is a client of the web terminal's raw protocol, for checking
// the bridge. Like a real terminal, it draws what it gets and answers queries.
package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Viewer reads only inside Until, and is a stalled viewer the rest of the time.
type Viewer struct {
	Screen  *screen.Screen
	Bytes   int // of output
	Resyncs int
	Errors  []string
	Status  *int // once the program has exited

	ws      *websocket.Conn
	answers []byte
}

// A Refusal is the HTTP status with which the bridge refused a viewer.
type Refusal int

func (r Refusal) Error() string {
	return fmt.Sprintf("refused with %d %s", int(r), http.StatusText(int(r)))
}

// Dial connects to a terminal's URL.
func Dial(ctx context.Context, url string, header http.Header) (*Viewer, error) {
	ws, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{
		HTTPHeader: header, Host: header.Get("Host"),
		HTTPClient: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
	})
	if err != nil && response != nil {
		return nil, Refusal(response.StatusCode)
	}
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(-1)
	v := &Viewer{ws: ws}
	v.Screen = screen.New(screen.Options{Cols: 80, Rows: 24, HistoryLimit: 2000, Reply: func(answer []byte) {
		v.answers = append(v.answers, answer...)
	}})
	return v, nil
}

// maxSilence bounds the wait for each frame. The whole of a flood takes as long as the machine needs.
const maxSilence = time.Minute

// Until reads until done reports true.
func (v *Viewer) Until(ctx context.Context, done func() bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(maxSilence, cancel)
	defer silence.Stop()
	for ; !done(); silence.Reset(maxSilence) {
		if err := v.read(ctx); err != nil {
			if errors.Is(err, context.Canceled) {
				err = errors.New("nothing more came")
			}
			return fmt.Errorf("%w; the viewer shows:\n%s", err, v.Screen.Text())
		}
	}
	return nil
}

// Exited is a condition for Until.
func (v *Viewer) Exited() bool { return v.Status != nil }

func (v *Viewer) read(ctx context.Context) error {
	kind, data, err := v.ws.Read(ctx)
	if err != nil {
		return err
	}
	if kind == websocket.MessageBinary {
		v.Bytes += len(data)
		v.answers = nil
		_, _ = v.Screen.Write(data)
		if v.answers != nil {
			return v.Type(ctx, string(v.answers))
		}
		return nil
	}
	var event struct {
		Type    string
		Message string // of an error
		Cols    int    // of a resize
		Rows    int    // of a resize
		Status  int    // of an exit
	}
	err = json.Unmarshal(data, &event)
	switch event.Type {
	case "resize":
		v.Screen.Resize(event.Cols, event.Rows)
	case "resync":
		v.Resyncs++
	case "error":
		v.Errors = append(v.Errors, event.Message)
	case "exit":
		v.Status = &event.Status
	}
	return err
}

// Type sends keys.
func (v *Viewer) Type(ctx context.Context, keys string) error {
	return v.ws.Write(ctx, websocket.MessageBinary, []byte(keys))
}

// Send sends a text frame.
func (v *Viewer) Send(ctx context.Context, text string) error {
	return v.ws.Write(ctx, websocket.MessageText, []byte(text))
}

// Close drops the connection.
func (v *Viewer) Close() { _ = v.ws.CloseNow() }

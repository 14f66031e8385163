package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// A mirror looks often while something happens in the pane, and rarely once nothing does.
const (
	briskLook = 10 * time.Millisecond
	idleLook  = 250 * time.Millisecond
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	// historySlack is the extra rows of history to ask for, since more may have scrolled off by then.
	historySlack = 100
)

// A mirror is a Process that shows one agent's pane, and types into it. A tmux client would not do:
// it shows its session's current pane, which every other client of that session can change.
type mirror struct {
	agent   *runtime.Agent
	lender  *lender
	ctx     context.Context // ends with Close
	cancel  func()
	stirred bell                 // something was typed, so the pane is about to change
	resized func(cols, rows int) // is told the pane's size before each picture

	blind    atomic.Bool // the last look failed
	inRecord atomic.Bool // it found the history to be in the engine's record

	shown   runtime.View // the last picture, without its history
	painted bool         // there was one
	unread  []byte       // of that picture
	pause   time.Duration

	pasting []byte // a paste whose end has not come yet
}

func newMirror(ctx context.Context, r *runtime.Runtime, name string, sizes *lender) (*mirror, error) {
	m := &mirror{lender: sizes, stirred: newBell()}
	var err error
	m.agent, err = r.Agent(ctx, name)
	if err == nil {
		m.shown, err = m.agent.View(ctx, 0)
	}
	if errors.Is(err, runtime.ErrGone) || errors.Is(err, runtime.ErrInvalid) {
		return nil, fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	return m, err
}

func (m *mirror) spec() Spec {
	return Spec{Cols: min(m.shown.Cols, maxCols), Rows: min(m.shown.Rows, maxRows)}
}

// start is the mirror's Spawner.
func (m *mirror) start(Spec) (Process, error) {
	m.ctx, m.cancel = context.WithCancel(context.Background())
	go m.lender.renew(m)
	return m, nil
}

func (*mirror) Pid() int  { return 0 }
func (*mirror) Wait() int { return 0 }

func (m *mirror) Close() error {
	m.cancel()
	m.lender.release(m)
	return nil
}

func (m *mirror) Resize(cols, rows int) error {
	defer m.stirred.ring()
	return m.lender.claim(m.ctx, m, size{cols, rows})
}

// Write hands a paste on whole, however it was cut up on its way here.
func (m *mirror) Write(data []byte) (int, error) {
	defer m.stirred.ring()
	rest := append(m.pasting, data...)
	m.pasting = nil
	for len(rest) > 0 {
		end := bytes.Index(rest, []byte(pasteStart))
		switch closed := bytes.Index(rest, []byte(pasteEnd)); {
		case end < 0:
			end = len(rest)
		case end > 0:
		case closed >= 0:
			end = closed + len(pasteEnd)
		case len(rest) < runtime.MaxPrompt:
			m.pasting = rest
			return len(data), nil
		default:
			end = len(rest)
		}
		if err := m.agent.Type(m.ctx, rest[:end]); err != nil {
			return 0, err
		}
		rest = rest[end:]
	}
	return len(data), nil
}

// Read waits for the pane to change, and ends once it is gone. A look that fails is tried again.
func (m *mirror) Read(data []byte) (int, error) {
	for len(m.unread) == 0 {
		select {
		case <-m.ctx.Done():
			return 0, io.EOF
		case <-m.stirred:
			m.pause = 0
		case <-time.After(m.pause):
		}
		m.pause = min(max(m.pause*3/2, briskLook), idleLook)
		late := time.AfterFunc(answerLimit, func() { m.blind.Store(true) })
		err := m.look()
		late.Stop()
		if errors.Is(err, runtime.ErrGone) {
			return 0, io.EOF
		}
		m.blind.Store(err != nil)
	}
	n := copy(data, m.unread)
	m.unread = m.unread[n:]
	return n, nil
}

// look paints the pane if it has changed, with the rows that have scrolled off since the last picture.
func (m *mirror) look() error {
	v, err := m.agent.View(m.ctx, 0)
	bare := v
	bare.Joined = ""
	if err != nil || m.painted && bare == m.shown {
		return err
	}
	scrolled := v.HistorySize - m.shown.HistorySize
	afresh := !m.painted || scrolled < 0 || v.Cols != m.shown.Cols || v.Rows != m.shown.Rows
	if afresh {
		v, err = m.agent.View(m.ctx, scrollback)
	} else if scrolled > 0 {
		v, err = m.agent.View(m.ctx, min(scrolled+historySlack, scrollback))
		scrolled = v.HistorySize - m.shown.HistorySize
	}
	if err != nil {
		return err
	}
	if above := strings.Count(v.History, "\n"); afresh || scrolled < 0 || scrolled > above {
		scrolled = above
		m.unread = []byte("\x1b[3J")
	}
	m.unread = paint(m.unread, v, scrolled)
	v.History = ""
	v.Joined = ""
	m.shown = v
	m.inRecord.Store(v.InRecord)
	m.painted = true
	m.pause = 3 * briskLook
	size := m.spec()
	m.resized(size.Cols, size.Rows)
	return nil
}

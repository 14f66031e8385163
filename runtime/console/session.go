package console

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

const (
	scrollback = 2000 // rows
	maxChunk   = 32 << 10
)

// A Spawner starts a program on a terminal. The Spec has its defaults filled in
// and its directory checked.
type Spawner func(Spec) (Process, error)

// A Process is a running program and the other side of its terminal. Read gives
// its output, and fails once the program has ended and all of that has been read.
type Process interface {
	io.ReadWriter
	Pid() int
	Resize(cols, rows int) error
	// Wait returns the exit status, which for a signal is 128 plus its number.
	Wait() int
	// Close ends the program and all that it started, and makes Read, Write and Wait return.
	Close() error
}

// Info describes a session at one moment.
type Info struct {
	Name    string    `json:"name"`
	Argv    []string  `json:"argv"`
	Dir     string    `json:"dir"`
	Pid     int       `json:"pid"`
	Cols    int       `json:"cols"`
	Rows    int       `json:"rows"`
	Started time.Time `json:"started"`
	Viewers int       `json:"viewers"`
	Exited  bool      `json:"exited"`
	// ExitStatus is set once it has exited: 128+N after signal N.
	ExitStatus int `json:"status"`
}

// A Session is one program on its terminal. The session itself answers the
// program's terminal queries, so they get one answer however many viewers there
// are, and it leaves them out of the output. It is safe for concurrent use.
type Session struct {
	name    string
	spec    Spec
	started time.Time
	process Process
	input   chan []byte
	exited  chan struct{} // closed after the last output
	stopped chan struct{}
	stop    func() error

	mu       sync.Mutex
	screen   *screen.Screen
	buffer   *buffer
	viewers  map[*viewer]bool
	claims   claims
	progress bell // a viewer has read, or left
	active   time.Time
	status   int
}

func startSession(name string, spec Spec, process Process, bufferSize int) *Session {
	s := &Session{
		name:     name,
		spec:     spec,
		started:  time.Now(),
		process:  process,
		input:    make(chan []byte, 64),
		exited:   make(chan struct{}),
		stopped:  make(chan struct{}),
		buffer:   newBuffer(bufferSize, spec.Cols, spec.Rows),
		viewers:  map[*viewer]bool{},
		progress: newBell(),
		active:   time.Now(),
	}
	s.screen = screen.New(screen.Options{Cols: spec.Cols, Rows: spec.Rows, HistoryLimit: scrollback, Reply: s.answer})
	s.stop = sync.OnceValue(func() error {
		err := process.Close()
		<-s.exited
		close(s.stopped)
		if err != nil {
			return fmt.Errorf("stop %s: %w", name, err)
		}
		return nil
	})
	if m, ok := process.(*mirror); ok {
		m.resized = s.takeSize
	}
	go s.copyOutput()
	go s.copyInput()
	return s
}

// answer must not wait, so a program that asks without ever reading loses answers.
func (s *Session) answer(reply []byte) {
	select {
	case s.input <- bytes.Clone(reply):
	default:
	}
}

func (s *Session) copyInput() {
	for {
		select {
		case data := <-s.input:
			_, _ = s.process.Write(data) // fails only as the program ends, which copyOutput reports
		case <-s.exited:
			return
		}
	}
}

func (s *Session) copyOutput() {
	chunk := make([]byte, min(maxChunk, s.buffer.size/4+1))
	var filter queryFilter
	for {
		n, err := s.process.Read(chunk)
		shown := filter.apply(chunk[:n], err != nil)
		s.mu.Lock()
		s.awaitViewers(len(shown))
		_, _ = s.screen.Write(chunk[:n])
		s.buffer.write(shown)
		s.touch()
		s.mu.Unlock()
		if err != nil {
			break
		}
	}
	status := s.process.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = status
	close(s.exited)
	s.touch()
}

// touch notes activity and wakes the viewers. The caller holds the lock.
func (s *Session) touch() {
	s.active = time.Now()
	for v := range s.viewers {
		v.wake.ring()
	}
}

// awaitIdle reports true once nothing has happened for that long, or false if the session is stopped first.
func (s *Session) awaitIdle(limit time.Duration) bool {
	for {
		s.mu.Lock()
		left := limit - time.Since(s.active)
		s.mu.Unlock()
		if left <= 0 {
			return true
		}
		select {
		case <-time.After(left):
		case <-s.stopped:
			return false
		}
	}
}

func (s *Session) hasExited() bool {
	select {
	case <-s.exited:
		return true
	default:
		return false
	}
}

// Write types into the terminal. It waits while the program is far behind in reading.
func (s *Session) Write(data []byte) (int, error) {
	if err := s.send(context.Background(), data); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (s *Session) send(ctx context.Context, data []byte) error {
	if s.hasExited() {
		return ErrClosed
	}
	s.mu.Lock()
	s.active = time.Now()
	s.mu.Unlock()
	for part := range slices.Chunk(data, maxChunk) {
		select {
		case s.input <- bytes.Clone(part):
		case <-s.exited:
			return ErrClosed
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Resize changes the terminal's size, for the program and every viewer.
func (s *Session) Resize(cols, rows int) error {
	if err := checkSize(cols, rows); err != nil {
		return err
	}
	if m, ok := s.process.(*mirror); ok {
		return m.Resize(cols, rows) // the session follows if the pane does
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hasExited() {
		return ErrClosed
	}
	if !s.setSize(cols, rows) {
		return nil
	}
	return s.process.Resize(cols, rows)
}

// takeSize follows a terminal whose size is not the session's to choose.
func (s *Session) takeSize(cols, rows int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.setSize(cols, rows)
}

// setSize reports whether the size is new. The caller holds the lock.
func (s *Session) setSize(cols, rows int) bool {
	if c, r := s.screen.Size(); c == cols && r == rows {
		return false
	}
	s.screen.Resize(cols, rows)
	s.buffer.resize(cols, rows)
	s.touch()
	return true
}

// Output returns the buffered output, which may begin in the middle of a character or sequence.
func (s *Session) Output() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return bytes.Clone(s.buffer.data)
}

// Screen returns the text that the terminal shows, a line for each row.
func (s *Session) Screen() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen.Text()
}

// Done is closed once the program has ended and its output has been read.
func (s *Session) Done() <-chan struct{} { return s.exited }

// Info describes the session.
func (s *Session) Info() Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	cols, rows := s.screen.Size()
	return Info{
		Name: s.name, Argv: slices.Clone(s.spec.Argv), Dir: s.spec.Dir, Pid: s.process.Pid(), Cols: cols, Rows: rows,
		Started: s.started, Viewers: len(s.viewers), Exited: s.hasExited(), ExitStatus: s.status,
	}
}

// A bell wakes one goroutine, however often it is rung before that.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

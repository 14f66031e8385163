package console

import (
	"context"
	"fmt"
	"iter"
	"time"
)

const (
	maxViewers = 64 // of one session

	// patience is how long output waits for a viewer to read half of the buffer.
	// One that takes longer is not waited for again until it has caught up.
	patience = 200 * time.Millisecond
)

// An EventType names a kind of Event.
type EventType string

// The kinds of Event.
const (
	EventOutput EventType = "output"
	EventResize EventType = "resize"
	// EventResync says that the viewer fell behind the buffer and missed output.
	// The events that follow reset its terminal and begin again.
	EventResync EventType = "resync"
	EventExit   EventType = "exit"
)

// An Event is one thing that a viewer's terminal must do.
type Event struct {
	Type       EventType
	Output     []byte // shared with other viewers, and not to be changed
	Cols       int
	Rows       int
	ExitStatus int
}

// A viewer has no queue of its own, only a position in the session's buffer.
type viewer struct {
	wake   bell
	at     position
	inStep bool // output waits for it
}

// Events follows the session: its size, the buffered output, and then all that
// happens, with no gap or overlap. It ends after EventExit, or with an error
// when ctx does or the session has too many viewers.
func (s *Session) Events(ctx context.Context) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		v, err := s.join()
		if err == nil {
			defer s.leave(v)
			err = s.follow(ctx, v, func(e Event) bool { return yield(e, nil) })
		}
		if err != nil {
			yield(Event{}, err)
		}
	}
}

func (s *Session) join() (*viewer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.viewers) == maxViewers {
		return nil, fmt.Errorf("%w: the session has %d viewers", ErrLimit, maxViewers)
	}
	v := &viewer{wake: newBell()}
	s.viewers[v] = true
	return v, nil
}

func (s *Session) leave(v *viewer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.viewers, v)
	s.progress.ring()
}

// follow hands events to deliver until it refuses one or the last is out.
func (s *Session) follow(ctx context.Context, v *viewer, deliver func(Event) bool) error {
	s.mu.Lock()
	events := s.buffer.preamble()
	v.at = s.buffer.first
	v.inStep = true
	s.mu.Unlock()
	for ; ctx.Err() == nil; events = s.next(v, events[:0]) {
		for _, e := range events {
			if !deliver(e) || e.Type == EventExit {
				return nil
			}
		}
		if len(events) == 0 {
			select {
			case <-v.wake:
			case <-ctx.Done():
			}
		}
	}
	return ctx.Err()
}

// next appends what a viewer should get now, which may be nothing.
func (s *Session) next(v *viewer, events []Event) []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.buffer.holds(v.at) {
		v.at = s.buffer.first
		return append(append(events, Event{Type: EventResync}), s.buffer.preamble()...)
	}
	event, at, ok := s.buffer.read(v.at, maxChunk)
	switch {
	case ok:
		v.at = at
		s.progress.ring()
		return append(events, event)
	case s.hasExited():
		return append(events, Event{Type: EventExit, ExitStatus: s.status})
	}
	v.inStep = true
	return events
}

// awaitViewers holds back n bytes that would overrun a viewer who has kept up
// so far. The caller holds the lock, which is released meanwhile.
func (s *Session) awaitViewers(n int) {
	behind := func(by int) (late []*viewer) {
		for v := range s.viewers {
			if v.inStep && s.buffer.end()-v.at.bytes > int64(by) {
				late = append(late, v)
			}
		}
		return late
	}
	if behind(s.buffer.size-n) == nil {
		return
	}
	deadline := time.After(patience)
	for expired := false; !expired && behind(s.buffer.size/2) != nil; {
		s.mu.Unlock()
		select {
		case <-s.progress:
		case <-deadline:
			expired = true
		}
		s.mu.Lock()
	}
	for _, v := range behind(s.buffer.size / 2) {
		v.inStep = false
	}
}

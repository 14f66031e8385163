package daemon

import (
	"errors"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stallTime is how long a reader may take nothing before it counts as stuck and is no longer waited for.
	stallTime = time.Second
	// maxQueued bounds what is kept for a reader. What comes after that is dropped.
	maxQueued = 300 << 20
)

// A loop waits for descriptors and timers, and calls their functions one at a time.
type loop struct {
	streams []*stream
	timers  []*timer       // soonest first
	polled  []unix.PollFd  // room for each turn
	buf     [32 << 10]byte // room for each read
}

// A timer is a function to call at a time.
type timer struct {
	due time.Time
	f   func()
}

func (l *loop) Now() time.Time { return time.Now() }

func (l *loop) After(d time.Duration, f func()) (cancel func()) {
	t := &timer{time.Now().Add(d), f}
	at := slices.IndexFunc(l.timers, func(other *timer) bool { return other.due.After(t.due) })
	if at < 0 {
		at = len(l.timers)
	}
	l.timers = slices.Insert(l.timers, at, t)
	return func() { l.timers = slices.DeleteFunc(l.timers, func(other *timer) bool { return other == t }) }
}

// A stream is a non-blocking descriptor, with a queue for what is written to it.
type stream struct {
	loop    *loop
	fd      int       // or -1 once closed
	out     []byte    // not yet written
	moved   time.Time // when out last shrank, or was empty
	ended   bool      // nothing more is read
	closing bool      // once out is written

	onReady func() // in place of reading
	onData  func([]byte)
	onEnd   func()
	paused  func() bool // reports whether to leave it unread for now
}

func (l *loop) open(fd int) *stream {
	syscall.CloseOnExec(fd)
	_ = syscall.SetNonblock(fd, true) // it fails only on a bad descriptor, which the first read reports
	s := &stream{loop: l, fd: fd}
	l.streams = append(l.streams, s)
	return s
}

func (s *stream) close() {
	if s.fd >= 0 {
		syscall.Close(s.fd)
	}
	s.fd = -1
	s.out = nil
	s.ended = true
	s.closing = true
}

func (s *stream) closeWhenWritten() {
	s.ended = true
	s.closing = true
	if len(s.out) == 0 {
		s.close()
	}
}

func (s *stream) Backlog() (bytes int, moving bool) {
	return len(s.out), len(s.out) == 0 || time.Since(s.moved) < stallTime
}

func (s *stream) queue(data []byte) {
	if len(s.out) == 0 {
		s.moved = time.Now()
	}
	if s.fd >= 0 && len(s.out) <= maxQueued {
		s.out = append(s.out, data...)
	}
}

func wouldBlock(err error) bool {
	return errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EINTR)
}

func (s *stream) drain() {
	n, err := syscall.Write(s.fd, s.out)
	if n > 0 {
		s.out = s.out[n:]
		s.moved = time.Now()
	}
	if len(s.out) == 0 || err != nil && !wouldBlock(err) { // a read will find that the other end has gone
		s.out = nil
		if s.closing {
			s.close()
		}
	}
}

// read passes on what there is to read, and reports whether there was anything.
func (s *stream) read() bool {
	if s.ended {
		return false
	}
	n, err := syscall.Read(s.fd, s.loop.buf[:])
	if n > 0 {
		s.onData(s.gather(n))
	} else if !wouldBlock(err) {
		s.ended = true
		s.out = nil
		s.onEnd()
	}
	return n > 0
}

// gather reads on after a first piece while the pieces are large. A terminal gives at most 4 KiB at a time,
// and each piece that is passed on costs a turn of the loop and a write to the pane's recording.
func (s *stream) gather(first int) []byte {
	const large = 1 << 10
	buf := s.loop.buf[:]
	total := first
	for last := first; last >= large && total < len(buf); {
		last, _ = syscall.Read(s.fd, buf[total:]) // the next turn finds an end again
		total += max(last, 0)
	}
	return buf[:total]
}

// turn waits until something happens, and deals with it.
func (l *loop) turn() {
	l.streams = slices.DeleteFunc(l.streams, func(s *stream) bool { return s.fd < 0 })
	timeout := time.Hour
	if len(l.timers) > 0 {
		timeout = min(timeout, max(0, time.Until(l.timers[0].due)))
	}
	l.polled = l.polled[:0]
	for _, s := range l.streams {
		p := unix.PollFd{Fd: int32(s.fd)}
		if s.paused != nil && s.paused() {
			timeout = min(timeout, stallTime)
		} else if !s.ended {
			p.Events |= unix.POLLIN
		}
		if len(s.out) > 0 {
			p.Events |= unix.POLLOUT
		}
		if p.Events == 0 {
			p.Fd = -1
		}
		l.polled = append(l.polled, p)
	}
	poll(l.polled, timeout)
	for i, p := range l.polled {
		s := l.streams[i]
		if p.Revents&^unix.POLLIN != 0 && len(s.out) > 0 {
			s.drain()
		}
		switch {
		case p.Revents&^unix.POLLOUT == 0 || s.ended:
		case s.onReady != nil:
			s.onReady()
		default:
			s.read()
		}
	}
	for now := time.Now(); len(l.timers) > 0 && l.timers[0].due.Before(now); {
		t := l.timers[0]
		l.timers = l.timers[1:]
		t.f()
	}
}

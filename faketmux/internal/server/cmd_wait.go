package server

import (
	"errors"
	"fmt"
)

// A channel is the state of one name of wait-for.
type channel struct {
	name      string
	waiters   []func(error) // for its signal
	lockers   []func(error) // for its lock, in turn
	signalled bool          // a signal came while nobody waited
	locked    bool
}

func waitFor(c *call) error {
	ch := pick(c.srv.channels, func(ch *channel) bool { return ch.name == c.Arg(0) })
	if ch == nil {
		ch = &channel{name: c.Arg(0)}
		c.srv.channels = append(c.srv.channels, ch)
	}
	switch {
	case c.Has('S') && len(ch.waiters) == 0 && !ch.signalled:
		ch.signalled = true
		return nil
	case c.Has('S'): // so a second signal cancels the first
		wake(&ch.waiters, len(ch.waiters))
	case c.Has('L') && c.client == nil:
		return errors.New("not able to lock")
	case c.Has('L') && ch.locked:
		ch.lockers = append(ch.lockers, c.wait())
	case c.Has('L'):
		ch.locked = true
	case c.Has('U') && !ch.locked:
		return fmt.Errorf("channel %s not locked", ch.name)
	case c.Has('U'):
		ch.locked = len(ch.lockers) > 0
		wake(&ch.lockers, 1)
	case c.client == nil:
		return errors.New("not able to wait")
	case !ch.signalled:
		ch.waiters = append(ch.waiters, c.wait())
	}
	if !ch.locked && len(ch.waiters) == 0 {
		c.srv.channels = without(c.srv.channels, ch)
	}
	return nil
}

// wake resumes up to n of those who wait.
func wake(waiting *[]func(error), n int) {
	for ; n > 0 && len(*waiting) > 0; n-- {
		(*waiting)[0](nil)
		*waiting = (*waiting)[1:]
	}
}

func (s *Server) releaseWaiters() {
	for _, ch := range s.channels {
		wake(&ch.waiters, len(ch.waiters))
		wake(&ch.lockers, len(ch.lockers))
	}
	s.channels = nil
}

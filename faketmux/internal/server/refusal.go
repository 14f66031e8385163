package server

import (
	"errors"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

// A Refusal is the error of something that tmux would do and the fake cannot.
type Refusal struct {
	Reason string
	// OfSystem says that the fake could do it on another System, such as one with a shell.
	OfSystem bool
}

func (r Refusal) Error() string { return wire.UnsupportedPrefix + r.Reason }

func unsupported(reason string) Refusal { return Refusal{Reason: reason} }

// refuse makes a refusal known to the client that asked, if any, and to the harness.
func (s *Server) refuse(c *Client, r Refusal) {
	argv := s.cfg.Starter.Args
	if c != nil {
		argv = c.caller.Args
		c.showError(r.Error())
		if c.refused && !c.attached {
			return
		}
		c.refused = true
	}
	if s.cfg.Refused != nil {
		s.cfg.Refused(argv, r)
	}
}

// systemError turns what a System cannot do into a Refusal, and words any other failure.
func systemError(err error, what string) error {
	if errors.Is(err, errors.ErrUnsupported) {
		return Refusal{Reason: err.Error(), OfSystem: true}
	}
	return errors.New(what + ": " + libc.Reason(err))
}

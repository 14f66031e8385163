package world

import (
	"errors"
	"flag"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/argv"
)

// An assertion is a call whose flags have been read.
type assertion struct {
	*call
	// operands are its other words.
	operands []string
	// timeout is how long it may wait.
	timeout time.Duration
}

// parse reads --timeout and an assertion's own flags, and checks that it has at least so many operands.
func (w *World) parse(c *call, least int, more func(*flag.FlagSet)) (assertion, error) {
	a := assertion{call: c}
	fs := flag.NewFlagSet("", flag.ContinueOnError)
	fs.DurationVar(&a.timeout, "timeout", w.Timeout, "")
	more(fs)
	operands, rest, err := argv.Parse(fs, c.args)
	if errors.Is(err, flag.ErrHelp) {
		return a, usage("put -- before a text that is -h or --help")
	} else if err != nil {
		return a, usage("%v", err)
	}
	a.operands = append(operands, rest...)
	if len(a.operands) < least {
		return a, errOperands
	}
	return a, nil
}

// watch waits until the journal satisfies enough, or the time is up.
func (w *World) watch(a assertion, enough func([]journal.Event) (bool, error)) (bool, error) {
	return w.eventually(a.ctx, a.timeout, func() (bool, error) {
		events, err := w.Events()
		if err != nil {
			return false, err
		}
		return enough(events)
	})
}

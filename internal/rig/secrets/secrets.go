// Package secrets applies a run's redactor to what the run recorded, on its way out of the sandbox.
// Assertions read the journal as it is.
package secrets

import (
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

// Learn teaches a redactor the secrets that the events' command lines, prompts and tool calls assign.
func Learn(r *redact.Redactor, events []journal.Event) {
	var previous []string
	for _, e := range events {
		if !slices.Equal(e.Argv, previous) { // a wait repeats one call
			argsOf(r, e)
		}
		LearnText(r, e)
		previous = e.Argv
	}
}

// LearnText learns from an event's text, if that may have reached an engine by a way that no command line shows.
func LearnText(r *redact.Redactor, e journal.Event) {
	switch e.Kind {
	case journal.Submitted, journal.Shell, journal.Approved, journal.Ran, journal.Called:
		r.LearnText(e.Text)
	}
}

func argsOf(r *redact.Redactor, e journal.Event) []string {
	if e.Kind == journal.Step {
		return []string{r.Line(strings.Join(e.Argv, " "))}
	}
	return r.Args(e.Argv)
}

// Events returns a copy of events with no secret and no assigned value in it.
func Events(r *redact.Redactor, events []journal.Event) []journal.Event {
	Learn(r, events)
	hidden := make([]journal.Event, len(events))
	for i, e := range events {
		hidden[i] = Texts(r, e)
		if i > 0 && e.Kind == events[i-1].Kind && slices.Equal(e.Argv, events[i-1].Argv) {
			hidden[i].Argv = hidden[i-1].Argv
		} else {
			hidden[i].Argv = argsOf(r, e)
		}
		hidden[i].Fault = r.Line(e.Fault)
		hidden[i].Env = maps.Clone(e.Env)
		for name, value := range e.Env {
			hidden[i].Env[name] = r.Text(value)
		}
	}
	return hidden
}

// Texts hides the secrets in an event's free text.
func Texts(r *redact.Redactor, e journal.Event) journal.Event {
	for _, text := range []*string{&e.Text, &e.Reason, &e.Output, &e.Choice, &e.Fault, &e.Name, &e.Cwd} {
		*text = r.Text(*text)
	}
	return e
}

// Terminals returns a copy of what the panes printed with no secret in it, also one split between two writes.
func Terminals(r *redact.Redactor, terminals []tape.Terminal) []tape.Terminal {
	terminals = slices.Clone(terminals)
	for i, t := range terminals {
		var all []byte
		for _, c := range t.Changes {
			all = append(all, c.Output...)
		}
		all = r.Terminal(all)
		changes := slices.Clone(t.Changes)
		for j, c := range changes {
			changes[j].Output = all[:len(c.Output)]
			all = all[len(c.Output):]
		}
		terminals[i].Changes = changes
	}
	return terminals
}

// Error returns an error whose text holds no secret. It matches whatever err does.
func Error(r *redact.Redactor, err error) error {
	if err == nil {
		return nil
	}
	if text := r.Text(err.Error()); text != err.Error() {
		return hiddenError{text: text, cause: err}
	}
	return err
}

type hiddenError struct {
	text  string
	cause error
}

func (e hiddenError) Error() string { return e.text }
func (e hiddenError) Unwrap() error { return e.cause }

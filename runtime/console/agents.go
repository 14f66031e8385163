package console

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// An agent is one entry of the page's list.
type agent struct {
	Name   string `json:"name"`
	Engine string `json:"engine"`
	State  string `json:"state"`
	// Attention says why it needs a person, if it does.
	Attention attention `json:"attention,omitempty"`
	// Detail is why its state is unknown.
	Detail string `json:"detail,omitempty"`
	// LastSeen is the state that it had when tmux last answered, while tmux does not.
	// Attention, ExitStatus and Ending are then those of that time too.
	LastSeen string `json:"last_seen,omitempty"`
	// ExitStatus is its engine's, if that has exited and the status is known.
	ExitStatus *int `json:"exit_status,omitempty"`
	// NoPane says that there is nothing to open.
	NoPane bool `json:"no_pane,omitempty"`

	// Ending, Answer and Error are those of its last turn.
	Ending runtime.Ending `json:"ending,omitempty"`
	Answer string         `json:"answer,omitempty"`
	Error  string         `json:"error,omitempty"`

	Dialog *dialog `json:"dialog,omitempty"`
}

type attention string

const (
	waits  attention = "waits"
	failed attention = "failed"
	died   attention = "died"
)

// A dialog is an approval, a question or a gate that is showing.
type dialog struct {
	// ID tells it from the next one. A verb must name it, so that nobody answers what they have not seen.
	ID       string   `json:"id"`
	Tool     string   `json:"tool,omitempty"`
	Text     string   `json:"text,omitempty"`
	Options  []string `json:"options,omitempty"`
	Multiple bool     `json:"multiple,omitempty"`
}

// longestAnswer is how many bytes of an answer's end the list has.
const longestAnswer = 32 << 10

func describeAgent(s runtime.Status) agent {
	a := agent{
		Name:      s.Name,
		Engine:    s.Engine,
		State:     s.String(),
		Attention: attentionFor(s),
		NoPane:    s.State == runtime.Gone,
		Ending:    s.Turn.Ending,
		Answer:    s.Turn.Text,
		Error:     s.Turn.Error,
		Dialog:    dialogOf(s),
	}
	if s.State == runtime.Unseen {
		a.Detail = s.Detail
	}
	if s.State == runtime.Exited && s.ExitStatus >= 0 {
		a.ExitStatus = &s.ExitStatus
	}
	return a
}

// unseen is the agent while tmux does not answer. It keeps its place in the list, and has no dialog to answer.
func (a *agent) unseen() agent {
	return agent{
		Name:       a.Name,
		Engine:     a.Engine,
		State:      string(runtime.Unseen),
		LastSeen:   a.State,
		Attention:  a.Attention,
		ExitStatus: a.ExitStatus,
		Ending:     a.Ending,
	}
}

func attentionFor(s runtime.Status) attention {
	switch {
	case s.State == runtime.Approval, s.State == runtime.Asking, s.State == runtime.Gate:
		return waits
	case s.State == runtime.Gone, s.State == runtime.Exited && s.ExitStatus > 0:
		return died
	case s.State == runtime.Blocked, s.Turn.Ending == runtime.TurnFailed, s.Turn.Ending == runtime.TurnRejected:
		return failed
	}
	return ""
}

func dialogOf(s runtime.Status) *dialog {
	if attentionFor(s) != waits {
		return nil
	}
	d := &dialog{
		Tool:     s.Request.Tool,
		Text:     cmp.Or(s.Question.Text, s.Request.Input),
		Options:  slices.Clone(optionsOf(s)),
		Multiple: s.Question.Multiple,
	}
	d.ID = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %q %q %q %q", s.Pid, s, d.Tool, d.Text, d.Options)))[:16]
	return d
}

// optionsOf are those that the page offers, which it names by their places.
func optionsOf(s runtime.Status) []string {
	if s.State == runtime.Asking && s.Question.Options != nil {
		return s.Question.Options
	}
	return s.Options
}

// hide passes each of the agent's free texts through a redactor.
func (a *agent) hide(redact func(string) string) {
	texts := []*string{&a.Detail, &a.Answer, &a.Error}
	if d := a.Dialog; d != nil {
		texts = append(texts, &d.Text)
		for i := range d.Options {
			texts = append(texts, &d.Options[i])
		}
	}
	for _, text := range texts {
		if *text != "" {
			*text = redact(*text)
		}
	}
	if cut := len(a.Answer) - longestAnswer; cut > 0 {
		a.Answer = "…" + strings.ToValidUTF8(a.Answer[cut:], "")
	}
}

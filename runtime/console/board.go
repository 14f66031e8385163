package console

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/runtime"
)

const (
	// surveyPause is the least time between two looks at all agents, however many pages are open.
	surveyPause = time.Second
	// answerLimit is how long tmux may take before what it last said counts as old.
	answerLimit = 3 * time.Second
)

var errSilent = errors.New("tmux does not answer")

// A board keeps the latest look at all agents.
type board struct {
	runtime *runtime.Runtime // nil if there are none
	secrets redact.Redactor

	mutex  sync.Mutex
	latest survey
	ended  time.Time
	// known is the latest list that tmux answered for.
	known []agent
}

// A survey is one look at all agents.
type survey struct {
	Agents []agent `json:"agents"`
	// Error is why their states are not known.
	Error string `json:"error,omitempty"`
	// Number counts the surveys.
	Number int `json:"number"`
}

func newBoard(r *runtime.Runtime) *board {
	b := &board{runtime: r}
	b.secrets.LearnEnv(os.Environ())
	return b
}

// now takes a new survey.
func (b *board) now() survey {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.take()
}

// next returns a recent survey other than the one that the caller has, and waits for that if it must.
func (b *board) next(had int) survey {
	latest, stillFresh := b.recent()
	if latest.Number == had {
		time.Sleep(stillFresh)
		latest, _ = b.recent()
	}
	return latest
}

// recent returns the latest survey, or a new one if that is due, and how long it is until the next is.
func (b *board) recent() (survey, time.Duration) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if time.Since(b.ended) >= surveyPause {
		b.take()
	}
	return b.latest, surveyPause - time.Since(b.ended)
}

// take does not use a request's context, since other pages wait for the same survey.
func (b *board) take() survey {
	ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
	defer cancel()
	b.latest = survey{Agents: []agent{}, Number: b.latest.Number + 1}
	if agents, err := b.list(ctx); err == nil {
		b.known = agents
		b.latest.Agents = append(b.latest.Agents, agents...)
	} else {
		b.latest.Error = b.secrets.Text(err.Error())
		if ctx.Err() != nil {
			b.latest.Error = errSilent.Error()
		}
		for _, a := range b.known {
			b.latest.Agents = append(b.latest.Agents, a.unseen())
		}
	}
	b.ended = time.Now()
	return b.latest
}

func (b *board) list(ctx context.Context) (agents []agent, err error) {
	if b.runtime == nil {
		return nil, nil
	}
	statuses, err := b.runtime.List(ctx)
	if err != nil {
		return nil, err
	}
	for _, s := range statuses {
		a := describeAgent(s)
		a.hide(b.redactorOf(ctx, s.Name))
		agents = append(agents, a)
	}
	// The runtime lists no agent that has left nothing. One that was not closed either has died with its pane.
	for _, old := range b.known {
		if slices.ContainsFunc(agents, func(a agent) bool { return a.Name == old.Name }) {
			continue
		}
		if _, err := b.runtime.Agent(ctx, old.Name); !errors.Is(err, runtime.ErrGone) {
			agents = append(agents, afterItsPane(old))
		}
	}
	slices.SortFunc(agents, func(a, b agent) int { return cmp.Compare(a.Name, b.Name) })
	return agents, nil
}

// afterItsPane is an agent whose pane has gone. If its engine had exited first, that is still how it ended.
func afterItsPane(old agent) agent {
	if old.State == string(runtime.Exited) {
		old.NoPane = true
		return old
	}
	return describeAgent(runtime.Status{Name: old.Name, Engine: old.Engine, State: runtime.Gone})
}

// redactorOf hides an agent's secrets, this process's, and what a text itself gives to a name that looks secret.
func (b *board) redactorOf(ctx context.Context, name string) func(string) string {
	a, err := b.runtime.Agent(ctx, name)
	return func(text string) string {
		text = b.secrets.SecretArgs([]string{text})[0]
		if err != nil {
			return text // a damaged entry has only its own error to show
		}
		return a.Redact(ctx, text)
	}
}

package console

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// verbLimit bounds a verb that a page asks for.
const verbLimit = 20 * time.Second

// A decision is what a person says to a dialog.
type decision struct {
	// Dialog is the ID of the one that they saw.
	Dialog string `json:"dialog"`
	// Options are the places of those that they chose.
	Options []int `json:"options"`
	// Text is a free answer.
	Text string `json:"text"`
}

// A verb carries out a decision on the dialog of a status.
type verb func(context.Context, *runtime.Agent, runtime.Status, decision) error

var verbs = map[string]verb{
	"approve": func(ctx context.Context, a *runtime.Agent, _ runtime.Status, _ decision) error { return a.Approve(ctx) },
	"deny":    func(ctx context.Context, a *runtime.Agent, _ runtime.Status, _ decision) error { return a.Deny(ctx) },
	"answer":  answer,
}

func answer(ctx context.Context, a *runtime.Agent, s runtime.Status, d decision) error {
	var labels []string
	for _, place := range d.Options {
		if place < 0 || place >= len(optionsOf(s)) {
			return fmt.Errorf("the dialog has no option %d", place)
		}
		labels = append(labels, optionsOf(s)[place])
	}
	for _, ticked := range s.Question.Ticked {
		if !slices.Contains(labels, ticked) {
			return fmt.Errorf("%q is ticked in the terminal; choose it here too, or clear it there", ticked)
		}
	}
	switch {
	case d.Text != "" && labels == nil:
		return a.AnswerText(ctx, d.Text)
	case d.Text == "" && s.Question.Multiple:
		return a.AnswerAll(ctx, labels...)
	case d.Text == "" && len(labels) == 1:
		return a.Answer(ctx, labels[0])
	}
	return errors.New("give one option, or a text")
}

// A result is how a verb went.
type result struct {
	Outcome runtime.Outcome `json:"outcome"`
	Reason  string          `json:"reason,omitempty"`
}

// decide serves a verb, and answers with its outcome.
func (h *handler) decide(w http.ResponseWriter, r *http.Request) {
	do, known := verbs[r.PathValue("verb")]
	var d decision
	switch {
	case !known || h.Runtime == nil:
		http.NotFound(w, r)
	case h.isReadOnly(r):
		http.Error(w, errReadOnly.Error(), http.StatusForbidden)
	case json.NewDecoder(http.MaxBytesReader(w, r.Body, maxFrame)).Decode(&d) != nil:
		http.Error(w, `the body must be JSON such as {"dialog": "ID", "options": [0]}`, http.StatusBadRequest)
	default:
		// A verb that has begun is seen through, even if the page has gone.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), verbLimit)
		defer cancel()
		name := r.PathValue("name")
		went := result{Outcome: runtime.Succeeded}
		if err := h.carryOut(ctx, name, do, d); err != nil {
			went = result{Outcome: runtime.Failed, Reason: h.board.redactorOf(ctx, name)(err.Error())}
			if errors.Is(err, runtime.ErrUnknown) {
				went.Outcome = runtime.Unknown
			}
		}
		writeJSON(w, went)
	}
}

func (h *handler) carryOut(ctx context.Context, name string, do verb, d decision) error {
	a, err := h.Runtime.Agent(ctx, name)
	if err != nil {
		return err
	}
	s, err := a.Status(ctx)
	if err != nil {
		return err
	}
	if showing := dialogOf(s); showing == nil || showing.ID != d.Dialog {
		return fmt.Errorf("that is no longer what %s asks, so nothing was answered", name)
	}
	// Someone else may answer first, and the next dialog may be up before this verb has its turn.
	return do(runtime.WithDialog(ctx, s), a, s, d)
}

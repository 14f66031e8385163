package world

import (
	"os"

	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

// Secrets returns the run's redactor, once it has learnt from every source so far: this process's
// environment, the launches of a runtime in this process, the engines' environments and the journal.
func (w *World) Secrets() *redact.Redactor {
	w.secrets.LearnEnv(os.Environ())
	if folder, ok := w.Record.(interface{ Seals() []redact.Seal }); ok {
		w.secrets.LearnSeals(folder.Seals()...)
	}
	events, _ := w.Events() // what can be read is all that can be shown
	secrets.Learn(&w.secrets, events)
	return &w.secrets
}

// Hide takes the secrets out of a failure, and the values that the failing command's words assign.
func (w *World) Hide(err error, words ...string) error {
	if err == nil {
		return nil
	}
	r := w.Secrets()
	r.Args(words)
	return secrets.Error(r, err)
}

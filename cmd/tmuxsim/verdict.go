package main

import (
	"errors"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
)

// An ending is what is known of a sandbox's run from outside it.
type ending struct {
	// name is the words of the run's title in a report.
	name []string
	// detail says what made the sandbox.
	detail string
	// failure is the command's or the test's own, if it failed.
	failure error
}

// conclude gives a sandbox's verdict, as `exec` and `sandbox --remove` do, and writes the files that were asked for.
func (o *outputs) conclude(box *rig.Sandbox, end ending) error {
	verdict := box.Finish()
	var written error
	if o.report != "" || o.journal != "" {
		written = o.write([]record{recordOf(box, end, verdict)})
	}
	if verdict != nil {
		verdict = box.WithEvidence(verdict)
	}
	return errors.Join(verdict, written)
}

func recordOf(box *rig.Sandbox, end ending, verdict error) record {
	r := record{Outcome: script.Passed, detail: end.detail, ended: time.Now()}
	r.secrets = box.World.Secrets()
	r.Name = strings.Join(r.secrets.Args(end.name), " ")
	r.events, _ = box.World.Events() // the verdict says if it is damaged
	r.terminals = box.World.Terminals()
	if failure := errors.Join(end.failure, verdict); failure != nil {
		r.Outcome = script.Failed
		r.Message = r.secrets.Text(failure.Error())
	}
	return r
}

// tallyError is how a command ends that has run scenarios or checks. Nothing checked is not success.
func tallyError(passed, failed int) error {
	switch {
	case failed > 0:
		return exitError{status: exitFailed}
	case passed == 0:
		return exitError{exitUnknown, errors.New("everything was skipped, so nothing was checked")}
	}
	return nil
}

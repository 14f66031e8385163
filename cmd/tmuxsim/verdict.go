package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tool/report"
)

// An ending is what is known of a sandbox's run from outside it.
type ending struct {
	// name is the words of the run's title in a report.
	name []string
	// detail says what made the sandbox.
	detail string
	// failure is the command's or the test's own, if it failed.
	failure error
	// repeat is the command line that runs it again, if there is one.
	repeat []string
	// output is what the command printed, if that was recorded.
	output []tape.Change
}

// conclude gives a sandbox's verdict, as `exec` and `sandbox --remove` do, and writes the files that were asked for.
func (o *outputs) conclude(box *rig.Sandbox, end ending) error {
	verdict := box.Finish()
	var written error
	if o.report != "" || o.journal != "" {
		replays := o.openReplays()
		replays.add(replayOf(box, end, verdict))
		written = replays.close()
	}
	if verdict != nil {
		verdict = box.WithEvidence(verdict)
	}
	return errors.Join(verdict, written)
}

func replayOf(box *rig.Sandbox, end ending, verdict error) report.Run {
	run := report.Run{Outcome: report.Passed, Detail: end.detail, Output: end.output}
	run.Recording, _ = box.World.Recording() // the verdict says if it is damaged
	run.Name = host.Quote(run.Secrets.Args(end.name)...)
	run.Repeat = host.Quote(run.Secrets.Args(end.repeat)...)
	if failure := errors.Join(end.failure, verdict); failure != nil {
		run.Outcome = report.Failed
		run.Message = strings.TrimSpace(failure.Error() + "\n" + lastUnmet(run.Recording))
	}
	return run
}

// lastUnmet is the last assertion that failed in the sandbox, which is most often why its command did.
func lastUnmet(r world.Recording) string {
	for _, e := range slices.Backward(r.Remarks) {
		if e.Kind == world.Unmet {
			return fmt.Sprintf("the last check that failed: %s\n%s", words.Line(r.Secrets.Args(e.Argv)...), e.Text)
		}
	}
	return ""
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

package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/runtime"
)

const (
	// profileGroup needs no fake: the runtime drives the real program, and the model API is the judge.
	profileGroup = "profile"
	// passed is the finding of such a check that found nothing wrong.
	passed = "ok"
	// checkTime is how long one may take.
	checkTime = 60 * time.Second
)

// profileScript is what the model does with the prompts of profileChecks.
var profileScript = []string{
	"turn=1s",
	"on=^quick", "turn=0s",
	"on=^slow", "turn=3s",
	"on=^hang", "hang=on",
	"on=^refuse", "error=400",
	"on=^ask", "approval=touch demo.txt",
}

// profileChecks each begin with an agent that is ready.
var profileChecks = []struct {
	name string
	run  func(*attempt) error
}{
	{"a line arrives whole", arrives("please fix the failing test")},
	{"several lines arrive whole", arrives("first line\nsecond line\n\n日本語 in the last line")},
	{"20 KB arrive whole", arrives(numberedLines(850))},
	{"a leading ! is text", arrives("!touch " + shellMark)},
	{"a leading / is text", arrives("/help me with this")},
	{"a turn that takes no time is seen to end", (*attempt).quickTurns},
	{"a slow turn is busy until its end", (*attempt).slowTurn},
	{"an approved command runs", answered((*runtime.Agent).Approve, true)},
	{"a denied command does not run", answered((*runtime.Agent).Deny, false)},
	{"a turn can be interrupted", (*attempt).interruptedTurn},
	{"a failed turn is not done", (*attempt).failedTurn},
}

// numberedLines is a long text in which a lost or misplaced part shows.
func numberedLines(count int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("line %03d of a long text", i+1)
	}
	return strings.Join(lines, "\n")
}

// shellMark is the file that a prompt makes if the engine takes it for a shell line.
const shellMark = "ran-in-a-shell"

// checkProfile finds whether the runtime, with the profile, does right by the real program.
func checkProfile(s *subject) {
	if s.isFake() || !s.scripted() {
		return
	}
	if !s.try("it becomes ready", (*attempt).launch) {
		return
	}
	clean := true
	for _, check := range profileChecks {
		if !clean {
			s.launchReady(profileScript...)
		}
		// An engine may put a prompt that got no answer in front of the next.
		clean = s.try(check.name, check.run) && s.status().State == runtime.Ready && s.modelAnswered()
	}
}

func (s *subject) modelAnswered() bool {
	return slices.ContainsFunc(s.journaled, func(e journal.Event) bool {
		return e.Kind == journal.Turn && e.Name == journal.Completed
	})
}

// An attempt is one check of a profile.
type attempt struct {
	*subject
	ctx context.Context
}

func (s *subject) try(check string, run func(*attempt) error) bool {
	_, err := s.journal.Next() // what came before the check
	s.fail(err)
	s.journaled = nil
	err = run(&attempt{s, runtime.WithTimeout(s.ctx, checkTime)})
	finding := Finding{Check: check, Fake: passed, Real: passed, Profile: true}
	if err != nil {
		finding.Real = fmt.Sprintf("%v\nThe runtime reads this screen as %s:\n%s",
			err, s.status(), strings.TrimRight(s.screen(), "\n"))
	}
	if s.err == nil {
		s.report(finding)
	}
	return err == nil
}

// launch starts the program, and starts it again for each gate that it turns out to have.
func (a *attempt) launch() error {
	for {
		a.arrange(append([]string{"gates=none"}, profileScript...)...)
		a.start(a.sandboxed(runtime.Spec{Engine: a.Profile, Accept: a.gates}))
		if a.err != nil {
			return a.err
		}
		status, err := a.agent.Await(a.ctx, runtime.Ready)
		gate, isGate := strings.CutPrefix(status.String(), "gate:")
		if !isGate || slices.Contains(a.gates, gate) {
			return err
		}
		a.gates = append(a.gates, gate)
	}
}

// last returns the last event of a kind since the check began.
func (a *attempt) last(kind journal.Kind) (journal.Event, bool) {
	a.look()
	for _, e := range slices.Backward(a.journaled) {
		if e.Kind == kind && e.Name != journal.Interrupted { // which was an earlier check's end
			return e, true
		}
	}
	return journal.Event{}, false
}

func (a *attempt) happened(kind journal.Kind) bool {
	_, has := a.last(kind)
	return has
}

// soon reports whether something comes to hold in the time of a check.
func (a *attempt) soon(holds func() bool) (held bool) {
	a.steady(0, checkTime, func() (string, bool) {
		held = holds()
		return "", held
	})
	return held
}

// prompt sends a text, and sees the model get it.
func (a *attempt) prompt(text string) error {
	receipt, err := a.agent.Send(a.ctx, runtime.Message{Text: text})
	arrived := err == nil && a.soon(func() bool { return a.happened(journal.Submitted) })
	if _, missing := os.Stat(filepath.Join(a.spec.Dir, shellMark)); missing == nil {
		return errors.New("a shell ran it; the profile needs `paste.guards`")
	}
	if !arrived {
		return cmp.Or(err, errors.New("the model never got it"))
	}
	a.pause(pollTime) // for the rest of the request: an engine's own words may come before the user's
	got, _ := a.last(journal.Submitted)
	// An engine may keep or drop what guards the text.
	bare := strings.TrimSuffix(strings.TrimPrefix(got.Text, receipt.Prefix), receipt.Suffix)
	if strings.TrimSpace(bare) != text {
		return fmt.Errorf("the model got %s, not %s", abridge(got.Text), abridge(text))
	}
	return nil
}

// finish waits for the turn's end, which must not come before the model's.
func (a *attempt) finish() error {
	if _, err := a.agent.Await(a.ctx, runtime.Done); err != nil {
		return err
	}
	if !a.happened(journal.Turn) {
		return errors.New("it was done before the model had answered; the profile needs a `busy` state")
	}
	return nil
}

func arrives(text string) func(*attempt) error {
	return func(a *attempt) error {
		if err := a.prompt(text); err != nil {
			return err
		}
		return a.finish()
	}
}

// quickTurns has several, because some of them may be seen busy all the same.
func (a *attempt) quickTurns() error {
	const turns = 5
	for i := range turns {
		a.look()
		a.journaled = nil
		if err := arrives(fmt.Sprint("quick work ", i+1))(a); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) slowTurn() error {
	if err := a.prompt("slow work"); err != nil {
		return err
	}
	a.soon(func() bool { return a.status().State == runtime.Busy || a.happened(journal.Turn) })
	if a.happened(journal.Turn) {
		return errors.New("it was never read as busy; the profile needs a `busy` state")
	}
	return a.finish()
}

func (a *attempt) failedTurn() error {
	if err := a.prompt("refuse this"); err != nil {
		return err
	}
	status, err := a.agent.Await(a.ctx, runtime.Done)
	switch {
	case status.Turn.Ending == runtime.TurnFailed:
		return nil
	case err == nil:
		return errors.New("it was done, although the model answered 400; the profile needs `endings`")
	}
	return err
}

func answered(answer func(*runtime.Agent, context.Context) error, runs bool) func(*attempt) error {
	return func(a *attempt) error {
		if err := a.prompt("ask first"); err != nil {
			return err
		}
		if !a.soon(func() bool { return a.status().State == runtime.Approval || a.happened(journal.Turn) }) {
			return errors.New("no approval was read; the profile needs one under `dialogs`")
		}
		if a.happened(journal.Turn) { // this engine asks about nothing
			return a.finishCall(true)
		}
		if err := answer(a.agent, a.ctx); err != nil {
			return err
		}
		return a.finishCall(runs)
	}
}

// finishCall waits until the engine has dealt with a command, and sees whether that ran.
func (a *attempt) finishCall(runs bool) error {
	var err error
	if runs {
		err = a.finish()
	} else {
		_, err = a.agent.Await(a.ctx, runtime.Ready)
	}
	// The command makes this file, which the model API removes if it hears of the result.
	marks, _ := filepath.Glob(filepath.Join(a.spec.Dir, ".*.approved"))
	if ran := marks != nil || a.happened(journal.Approved); err == nil && ran != runs {
		return fmt.Errorf("the command ran: %t; see `accept` and `decline` in the profile, and `tools` in the setup", ran)
	}
	return err
}

func (a *attempt) interruptedTurn() error {
	if err := a.prompt("hang on this"); err != nil {
		return err
	}
	_, err := a.agent.Interrupt(a.ctx)
	return err
}

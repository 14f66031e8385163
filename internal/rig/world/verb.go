package world

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/runtime"
)

const anyOutcome = "any"

func verbCommands() (commands []Command) {
	for _, verb := range verbs.All() {
		commands = append(commands, Command{
			Name:      verb.Name,
			Operands:  verb.Operands,
			Summary:   verb.Summary + ".",
			Negatable: true,
			run:       func(w *World, c *call) error { return w.verb(verb, c) },
		})
	}
	return commands
}

// A job is a verb that runs in the background.
type job struct {
	call *call
	// wait returns once it has ended.
	wait func()
	// stop cancels it.
	stop func()
	// err is how it ended. The World's mutex guards it until wait returns.
	err error
}

func (w *World) verb(verb verbs.Verb, c *call) error {
	want := ""
	background := false
	request, err := verb.Parse(c.args, func(fs *flag.FlagSet) {
		fs.StringVar(&want, "want", "", "")
		fs.BoolVar(&background, "background", false, "")
	})
	want = strings.ToLower(want)
	outcomes := []string{"", string(runtime.Succeeded), string(runtime.Failed), string(runtime.Unknown), anyOutcome}
	switch {
	case err != nil:
		return usage("%s: %v", verb.Name, err)
	case !slices.Contains(outcomes, want):
		return usage("--want takes succeeded, failed, unknown or any, not %q", want)
	case want != "" && c.Negated:
		return usage("use either ! or --want")
	}
	if err := w.checkWords(request, c); err != nil {
		return err
	}
	if err := w.announce(request); err != nil {
		return err
	}
	if !background {
		return w.runVerb(request, c, want)
	}
	own := *c
	j := &job{call: &own}
	own.ctx, j.stop = context.WithCancel(c.ctx)
	j.wait = w.Go(func() {
		err := w.runVerb(request, j.call, want)
		w.mutex.Lock()
		defer w.mutex.Unlock()
		j.err = err
	})
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.jobs = append(w.jobs, j)
	return nil
}

// announce makes a spawned agent's name known to assertions, even if the spawn fails.
func (w *World) announce(r *verbs.Request) error {
	if r.Creates {
		w.notePane(r.Agent, "")
	}
	if engine := r.Engine(); w.Live != nil && engine != "" {
		return w.Live.CanLaunch(engine)
	}
	return nil
}

func (w *World) notePane(agent, pane string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.panes == nil {
		w.panes = map[string]string{}
		w.screens = map[string]string{}
	}
	w.panes[agent] = cmp.Or(pane, w.panes[agent])
}

func (w *World) join(c *call) error {
	w.mutex.Lock()
	jobs := w.jobs
	w.jobs = nil
	w.mutex.Unlock()
	var errs []error
	for _, j := range jobs {
		j.wait()
		j.stop()
		c.Stdout += j.call.Stdout
		errs = append(errs, j.failure())
	}
	return errors.Join(errs...)
}

func (j *job) failure() error {
	if j.err == nil {
		return nil
	}
	return fmt.Errorf("`%.200s`: %w", words.Line(j.call.Words...), j.err)
}

// failedJobs returns the errors of the verbs in the background that have ended already.
func (w *World) failedJobs() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var errs []error
	for _, j := range w.jobs {
		errs = append(errs, j.failure())
	}
	return errors.Join(errs...)
}

// Abandon cancels the verbs that are still in the background, and waits for them.
func (w *World) Abandon() {
	w.mutex.Lock()
	for _, j := range w.jobs {
		j.stop()
	}
	w.mutex.Unlock()
	_ = w.join(new(call)) // whatever they say now is no news
}

// keepScreen remembers what an agent showed, before a close takes it away.
func (w *World) keepScreen(agent string) {
	screen, _ := w.Screen(agent)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if screen != "" && w.screens != nil {
		w.screens[agent] = screen
	}
}

func (w *World) countCaller(change int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.callers += change
}

func (w *World) runVerb(r *verbs.Request, c *call, want string) error {
	w.countCaller(1)
	defer w.countCaller(-1)
	if r.Removes {
		w.keepScreen(r.Agent)
	}
	witness := w.watchBystanders(r, c)
	before, err := w.Events()
	if err != nil {
		return err
	}
	result, err := w.journalVerb(r, c)
	if err != nil {
		return err
	}
	if err := w.checkAgents(r, result, before); err != nil {
		return err
	}
	if r.NamesState && result.Code == string(runtime.ErrInvalid) {
		return usage("%s: %s", r.Name, result.Reason)
	}
	if r.Launches {
		w.notePane(r.Agent, result.Pane)
		w.mutex.Lock()
		w.starting = append(w.starting, result.Pid)
		w.mutex.Unlock()
	}
	if err := w.checkClaim(r, c, result, before); err != nil {
		return fmt.Errorf("%s succeeded, but %w", r.Name, err)
	}
	if err := witness(result); err != nil {
		return err
	}
	return checkOutcome(r, c, result, want)
}

// journalVerb runs a verb between its `began` and its `result`.
func (w *World) journalVerb(r *verbs.Request, c *call) (verbs.Result, error) {
	began := journal.Event{Kind: journal.Began, Name: r.Name, Agent: r.Agent, Argv: r.Gates()}
	switch {
	case r.IsRaw():
		began.Choice = journal.Raw
	case r.Sends:
		began.Choice = journal.Sends
	case r.Decides:
		began.Choice = journal.Decides
	}
	if err := w.Note(began); err != nil {
		return verbs.Result{}, err
	}
	result := w.mortal(r, c)
	c.Stdout += string(result.JSON())
	return result, w.Note(journal.Event{
		Kind:     journal.Result,
		Name:     r.Name,
		Agent:    r.Agent,
		Text:     result.Text,
		Outcome:  string(result.Outcome),
		Dispatch: string(result.Dispatch),
		Code:     result.Code,
		Choice:   string(result.Turn.Ending),
		Output:   result.Turn.Text,
	})
}

// checkClaim holds a verb that says it ended an engine, or removed its pane, to its word.
func (w *World) checkClaim(r *verbs.Request, c *call, result verbs.Result, before []journal.Event) error {
	if result.Outcome != runtime.Succeeded || !r.Ends {
		return nil
	}
	if err := w.checkEnded(r.Agent, before); err != nil || !r.Removes {
		return err
	}
	return w.checkPaneGone(c, r.Agent, before)
}

func checkOutcome(r *verbs.Request, c *call, result verbs.Result, want string) error {
	succeeded := result.Outcome == runtime.Succeeded
	if want == anyOutcome || want == string(result.Outcome) || want == "" && succeeded != c.Negated {
		return nil
	}
	if c.Negated {
		want = "failed or unknown"
	}
	return fmt.Errorf("%s %s: %s\nexpected: %s\nreceived: %s (%s, %s)",
		r.Name, r.Agent, result.Reason, cmp.Or(want, "succeeded"), result.Outcome, result.Code, result.Dispatch)
}

// mortal runs a verb as an orchestrator that a fault may kill at any step.
func (w *World) mortal(r *verbs.Request, c *call) (result verbs.Result) {
	defer func() {
		if cause := recover(); cause == (death{}) {
			result = verbs.Result{
				Outcome:  runtime.Unknown,
				Dispatch: runtime.PossiblyExecuted,
				Code:     "died",
				Reason:   "the orchestrator was killed",
				Text:     r.Text(),
			}
			result.Name = r.Agent
			result.State = runtime.Unseen
		} else if cause != nil {
			panic(cause)
		}
	}()
	return r.Run(c.ctx, verbs.Caller{
		Host:    host.Refer(faultyHost{Host: w.Host(c.Env, c.Dir), world: w, mortal: true}),
		Timeout: w.Timeout,
		Watcher: func(change verbs.Result) { c.Stdout += string(change.JSON()) },
	})
}

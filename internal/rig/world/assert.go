package world

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/argv"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// An agent that no verb named may be one that another program has only just started.
const strangerPatience = 2 * time.Second

// parse reads an assertion's flags, and returns its operands and its timeout.
func (w *World) parse(c *call, more func(*flag.FlagSet)) (operands []string, timeout time.Duration, err error) {
	fs := flag.NewFlagSet("", flag.ContinueOnError)
	fs.DurationVar(&timeout, "timeout", w.Timeout, "")
	more(fs)
	operands, rest, err := argv.Parse(fs, c.args)
	if err != nil {
		return nil, 0, usage("%v", err)
	}
	return append(operands, rest...), timeout, nil
}

// launchesOf finds an agent by the runtime's name for it or, failing that, by its pane, window, session or engine.
func (w *World) launchesOf(name string, events []journal.Event) ([]journal.Event, error) {
	w.mutex.Lock()
	_, spawned := w.panes[name]
	w.mutex.Unlock()
	var known []string
	for rank := range 6 {
		var launches []journal.Event
		for _, e := range events {
			if e.Kind != journal.Launched {
				continue
			}
			if alias := [...]string{e.Agent, e.Pane, e.Session + ":" + e.Window, e.Window, e.Session, e.Engine}[rank]; alias == name {
				launches = append(launches, e)
			} else if alias != "" &&
				rank != 2 &&
				!slices.Contains(known, alias) {
				known = append(known, alias)
			}
		}
		if launches != nil || spawned {
			return launches, nil
		}
	}
	return nil, usage("unknown agent %q: no engine was launched under that name, pane or window%s",
		name, suggest.Hint(name, known))
}

// awaitAgent returns an error if the name stays unknown.
func (w *World) awaitAgent(c *call, name string, timeout time.Duration) (err error) {
	w.mutex.Lock()
	ownAgents := len(w.panes) > 0
	w.mutex.Unlock()
	if ownAgents {
		timeout = min(timeout, strangerPatience)
	}
	w.eventually(c, timeout, func() bool {
		events, _ := w.Events()
		_, err = w.launchesOf(name, events)
		return err == nil
	})
	return err
}

// Received returns what an agent's engines accepted, in order, once they have drained their input.
func (w *World) Received(ctx context.Context, name string) ([]string, error) {
	if err := w.awaitAgent(&call{ctx: ctx}, name, w.Timeout); err != nil {
		return nil, err
	}
	events, err := w.Settle()
	prompts, _ := w.prompts(name, events)
	return prompts, err
}

func (w *World) prompts(name string, events []journal.Event) (prompts []string, err error) {
	launches, err := w.launchesOf(name, events)
	for _, e := range events {
		if e.Kind == journal.Submitted &&
			(e.Agent == name || slices.ContainsFunc(launches, func(l journal.Event) bool { return l.Launch == e.Launch })) {
			prompts = append(prompts, e.Text)
		}
	}
	return prompts, err
}

func (w *World) received(c *call) error {
	var files []string
	var anyOrder bool
	operands, timeout, err := w.parse(c, func(fs *flag.FlagSet) {
		fs.Func("file", "", func(name string) error { files = append(files, name); return nil })
		fs.BoolVar(&anyOrder, "any-order", false, "")
	})
	if err != nil || len(operands) == 0 {
		return cmp.Or(err, errOperands)
	}
	name := operands[0]
	want := operands[1:]
	for _, file := range files {
		data, err := w.readFile(c, file)
		text, invalid := verbs.PromptOf(file, data)
		err = cmp.Or(err, invalid)
		if err != nil {
			return usage("%v", err)
		}
		want = append(want, text)
	}
	if err := w.awaitAgent(c, name, timeout); err != nil {
		return err
	}
	// Once there are as many as wanted, waiting longer cannot help.
	w.eventually(c, timeout, func() bool {
		events, _ := w.Events()
		got, _ := w.prompts(name, events)
		return c.Negated || len(got) >= len(want)
	})
	events, err := w.Settle()
	got, _ := w.prompts(name, events)
	if anyOrder {
		slices.Sort(want)
		slices.Sort(got)
	}
	switch same := slices.Equal(want, got); {
	case err != nil || same != c.Negated:
		return err
	case same:
		return fmt.Errorf("%s received exactly that, and was expected not to", name)
	}
	return fmt.Errorf("%s did not receive what was expected\n%s", name, difference(want, got))
}

// difference shows two lists of prompts. For long ones it shows only where they differ.
func difference(want, got []string) string {
	const short = 300
	expected := fmt.Sprintf("%q", want)
	received := fmt.Sprintf("%q", got)
	if len(expected) <= short && len(received) <= short {
		return "expected: " + expected + "\nreceived: " + received
	}
	return fmt.Sprintf("%d expected (-), %d received (+):\n%.4000s", len(want), len(got), gocmp.Diff(want, got))
}

// A condition is KEY=REGEXP.
type condition struct {
	key     string
	pattern *regexp.Regexp
}

func (w *World) happened(c *call) error {
	count := -1
	operands, timeout, err := w.parse(c, func(fs *flag.FlagSet) { fs.IntVar(&count, "count", -1, "") })
	if err != nil || len(operands) == 0 {
		return cmp.Or(err, errOperands)
	}
	kind := journal.Kind(strings.ToLower(operands[0]))
	conditions, err := w.conditions(c, kind, operands[1:], timeout)
	if err != nil {
		return err
	}
	matches := 0
	seen := 0
	tally := func(events []journal.Event) {
		for ; seen < len(events); seen++ {
			e := &events[seen]
			if e.Kind == kind &&
				!slices.ContainsFunc(conditions,
					func(c condition) bool { return !slices.ContainsFunc(e.Values(c.key), c.pattern.MatchString) }) {
				matches++
			}
		}
	}
	found := !c.Negated && count != 0 && w.eventually(c, timeout, func() bool {
		events, _ := w.Events()
		tally(events)
		return matches >= max(count, 1)
	})
	if found && count < 0 {
		return nil
	}
	events, err := w.Settle()
	tally(events)
	if holds := matches > 0 && count < 0 || matches == count; err != nil || holds != c.Negated {
		return err
	}
	report := fmt.Sprintf("the journal has %d such events. Its last of the kind %s:", matches, kind)
	events = slices.DeleteFunc(slices.Clone(events), func(e journal.Event) bool { return e.Kind != kind })
	for _, e := range events[max(len(events)-8, 0):] {
		report += "\n  " + strings.TrimSpace(e.Who()+" "+e.Summary(200))
	}
	if len(events) == 0 {
		report = fmt.Sprintf("the journal has no event of the kind %s", kind)
	}
	return errors.New(report)
}

func (w *World) conditions(
	c *call, kind journal.Kind, words []string, timeout time.Duration,
) (conditions []condition, err error) {
	info, err := journal.Lookup(string(kind))
	if err != nil {
		return nil, usage("%v", err)
	}
	if w.Live != nil && info.FromEngine && !w.Live.Sees(string(kind)) {
		return nil, Skip("real engines do not journal `" + string(kind) + "`")
	}
	for _, word := range words {
		key, expression, found := strings.Cut(word, "=")
		base, variable, isVariable := strings.Cut(key, ".")
		key = strings.ToLower(base)
		if !slices.Contains(info.AllKeys(), key) || isVariable && key != "env" {
			return nil, usage("%s has no key %q%s", kind, base, suggest.Hint(base, info.AllKeys()))
		} else if isVariable {
			key += "." + variable
		}
		if _, err := regexp.Compile(expression); !found || err != nil {
			return nil, usage("bad %q: %v", word, cmp.Or(err, errors.New("want KEY=REGEXP")))
		}
		// A misspelt agent would make any negative assertion hold.
		if key == "agent" && expression != "" && regexp.QuoteMeta(expression) == expression {
			if err := w.awaitAgent(c, expression, timeout); err != nil {
				return nil, err
			}
		}
		conditions = append(conditions, condition{key, regexp.MustCompile(`^(?s:` + expression + `)$`)})
	}
	return conditions, nil
}

func (w *World) screen(c *call) error {
	operands, timeout, err := w.parse(c, func(*flag.FlagSet) {})
	if err != nil || len(operands) != 2 {
		return cmp.Or(err, errOperands)
	}
	name := operands[0]
	pattern, err := regexp.Compile(`(?m)` + operands[1])
	if err != nil {
		return usage("%v", err)
	}
	if _, err := w.Screen(name); err != nil {
		if err := w.awaitAgent(c, name, timeout); err != nil {
			return err
		}
	}
	if c.Negated {
		if _, err := w.Settle(); err != nil {
			return err
		}
	}
	var shown string
	w.eventually(c, timeout, func() bool {
		shown, err = w.Screen(name)
		return c.Negated || err == nil && pattern.MatchString(shown)
	})
	switch matched := pattern.MatchString(shown); {
	case err != nil || matched != c.Negated:
		return err
	case matched:
		return fmt.Errorf("%s's screen shows %q, and was expected not to", name, pattern.FindString(shown))
	}
	return fmt.Errorf("%s's screen did not come to show `%s` within %v", name, operands[1], timeout)
}

// Screen returns what an agent's pane shows. A name that no engine has may still be a session's, or a pane's id.
func (w *World) Screen(name string) (string, error) {
	w.mutex.Lock()
	target := w.panes[name]
	w.mutex.Unlock()
	var server []string
	events, _ := w.Events()
	if launches, _ := w.launchesOf(name, events); len(launches) > 0 && launches[len(launches)-1].Pane != "" {
		last := launches[len(launches)-1]
		if socket, _, _ := strings.Cut(last.Env["TMUX"], ","); socket != "" {
			server = []string{"-S", socket}
		}
		target = cmp.Or(target, last.Pane)
	}
	if target == "" && !strings.ContainsAny(name, "%:") {
		target = "=" + name + ":"
	}
	reply, err := w.Tmux(append(server, "-u", "capture-pane", "-p", "-J", "-t", cmp.Or(target, name)), w.Env(),
		w.WorkDir())
	if err != nil || reply.Status != 0 {
		return "", fmt.Errorf("%s has no screen: %w", name, cmp.Or(err, errors.New(strings.TrimSpace(reply.Stderr))))
	}
	var screen strings.Builder
	for line := range strings.Lines(reply.Stdout) {
		screen.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return strings.TrimRight(screen.String(), "\n"), nil
}

package world

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

func (w *World) screen(c *call) error {
	a, err := w.parse(c, 2, func(*flag.FlagSet) {})
	if err != nil || len(a.operands) > 2 {
		return cmp.Or(err, errOperands)
	}
	agent := a.operands[0]
	expression := a.operands[1]
	if _, err := regexp.Compile(expression); err != nil {
		return usage("%v", err)
	}
	pattern := regexp.MustCompile(`(?m)` + expression) // a leading flag leaves it valid
	if c.Negated {
		return w.screenLacks(a, agent, pattern)
	}
	var missing error
	began := w.Now()
	shown, err := w.eventually(a.ctx, a.timeout, func() (bool, error) {
		var screen string
		screen, missing = w.Screen(agent)
		isUnknown := errors.As(missing, new(unknownAgent))
		if isUnknown && w.Now().Sub(began) < w.patience(a.timeout) || errors.As(missing, new(refusal)) {
			return false, nil // its pane may be yet to come
		}
		return missing == nil && pattern.MatchString(screen), missing
	})
	if shown {
		return nil
	}
	return cmp.Or(err, missing,
		fmt.Errorf("%s's screen did not come to show `%s` within %v", agent, expression, a.timeout))
}

func (w *World) screenLacks(a assertion, agent string, pattern *regexp.Regexp) error {
	if _, err := w.Screen(agent); err != nil {
		if _, err := w.awaitAgent(a.ctx, name{text: agent}, a.timeout); err != nil {
			return err
		}
	}
	if _, err := w.settle(a.ctx, a.timeout); err != nil {
		return err
	}
	screen, err := w.Screen(agent)
	if err == nil && pattern.MatchString(screen) {
		return fmt.Errorf("%s's screen shows %q, and was expected not to", agent, pattern.FindString(screen))
	}
	return err
}

// Screen returns what an agent's pane shows. A name that no engine has may be any pane's, on any server.
func (w *World) Screen(text string) (string, error) {
	events, err := w.Events()
	if err != nil {
		return "", err
	}
	screen, err := w.screenOf(text, events)
	if errors.As(err, new(refusal)) {
		return "", fmt.Errorf("%s has no screen: %w", text, err)
	}
	return screen, err
}

func (w *World) screenOf(text string, events []journal.Event) (string, error) {
	agent, err := w.resolve(name{text: text}, events)
	if errors.As(err, new(unknownAgent)) {
		return w.screenOfPane(text, events, err)
	} else if err != nil {
		return "", err
	}
	w.mutex.Lock()
	spawnedIn := w.panes[text]
	w.mutex.Unlock()
	if len(agent.launches) == 0 {
		return w.capture(nil, cmp.Or(spawnedIn, "="+text+":"))
	}
	last := agent.launches[len(agent.launches)-1]
	if spawnedIn != "" {
		last.Pane = spawnedIn // it may since have been spawned as a program that journals nothing
	}
	return w.screenOfLaunch(&last, events)
}

func (w *World) screenOfLaunch(launched *journal.Event, events []journal.Event) (string, error) {
	if socket := socketOf(launched); socket != "" && launched.Pane != "" {
		return w.capture(server{"-S", socket}, launched.Pane)
	}
	// Its environment was cleared, or it is in no pane.
	panes, err := w.listPanes(events)
	for _, p := range panes {
		if p.pid == launched.PanePid {
			return w.capture(p.server, p.id)
		}
	}
	return "", cmp.Or(err, error(refusal("it is in no pane")))
}

// screenOfPane takes a name as a pane's, and then as any target that tmux knows. Otherwise it returns unknown.
func (w *World) screenOfPane(text string, events []journal.Event, unknown error) (string, error) {
	panes, err := w.listPanes(events)
	if err != nil {
		return "", err
	}
	if found := panesNamed(panes, text); found != nil {
		if p := found[0]; p.session == text {
			return w.capture(p.server, "="+text+":") // its active pane
		}
		return w.capture(found[0].server, found[0].id)
	}
	if strings.ContainsAny(text, "%:") {
		for _, s := range w.servers(events) {
			if screen, err := w.capture(s, text); err == nil {
				return screen, nil
			}
		}
	}
	return "", unknown
}

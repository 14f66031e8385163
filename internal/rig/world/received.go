package world

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"regexp"
	"slices"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// Received returns what an agent's engines accepted, in order, once they have drained their input.
func (w *World) Received(ctx context.Context, agent string) ([]string, error) {
	n := name{text: agent}
	if _, err := w.awaitAgent(ctx, n, w.Timeout); err != nil {
		return nil, err
	}
	events, err := w.settle(ctx, w.Timeout)
	if err != nil {
		return nil, err
	}
	return w.prompts(n, events)
}

func (w *World) prompts(n name, events []journal.Event) ([]string, error) {
	agent, err := w.resolve(n, events)
	if err != nil {
		return nil, err
	}
	var prompts []string
	for i := range events {
		if e := &events[i]; e.Kind == journal.Submitted && agent.did(e) {
			prompts = append(prompts, e.Text)
		}
	}
	return prompts, nil
}

// An expectation is the prompts that `received` wants.
type expectation struct {
	// texts are the prompts, or regular expressions for them.
	texts []string
	// patterns are those compiled, with --match.
	patterns []*regexp.Regexp
	// anyOrder is --any-order.
	anyOrder bool
}

func (w *World) received(c *call) error {
	var files []string
	var match bool
	var want expectation
	a, err := w.parse(c, 1, func(fs *flag.FlagSet) {
		fs.Func("file", "", func(name string) error {
			files = append(files, name)
			return nil
		})
		fs.BoolVar(&match, "match", false, "")
		fs.BoolVar(&want.anyOrder, "any-order", false, "")
	})
	if err != nil {
		return err
	}
	n := name{text: a.operands[0]}
	want.texts = a.operands[1:]
	for _, file := range files {
		data, unread := w.readFile(c, file)
		text, invalid := verbs.PromptOf(file, data)
		if err := cmp.Or(unread, invalid); err != nil {
			return usage("%v", err)
		}
		want.texts = append(want.texts, text)
	}
	if match {
		if err := want.compile(); err != nil {
			return err
		}
	}
	got, err := w.awaitPrompts(a, n, len(want.texts))
	switch met := want.metBy(got); {
	case err != nil:
		return err
	case met != c.Negated:
		return nil
	case met:
		return fmt.Errorf("%s received exactly that, and was expected not to", n.text)
	}
	return fmt.Errorf("%s did not receive what was expected\n%s", n.text, want.difference(got))
}

// awaitPrompts returns an agent's prompts once there are as many as wanted, since waiting longer cannot help.
func (w *World) awaitPrompts(a assertion, n name, wanted int) ([]string, error) {
	if _, err := w.awaitAgent(a.ctx, n, a.timeout); err != nil {
		return nil, err
	}
	_, err := w.watch(a, func(events []journal.Event) (bool, error) {
		got, err := w.prompts(n, events)
		return a.Negated || len(got) >= wanted, err
	})
	if err != nil {
		return nil, err
	}
	events, err := w.settle(a.ctx, a.timeout)
	if err != nil {
		return nil, err
	}
	return w.prompts(n, events)
}

func (x *expectation) compile() error {
	if len(x.texts) == 0 {
		return usage("--match needs a regular expression for each prompt")
	}
	for _, text := range x.texts {
		pattern, err := regexp.Compile(text)
		if err != nil {
			return usage("%v", err)
		}
		x.patterns = append(x.patterns, pattern)
	}
	return nil
}

func (x *expectation) metBy(got []string) bool {
	switch {
	case len(got) != len(x.texts):
		return false
	case x.patterns != nil && x.anyOrder:
		return eachHasItsOwn(x.patterns, got)
	case x.patterns != nil:
		return slices.EqualFunc(x.patterns, got, (*regexp.Regexp).MatchString)
	case x.anyOrder:
		return slices.Equal(slices.Sorted(slices.Values(x.texts)), slices.Sorted(slices.Values(got)))
	}
	return slices.Equal(x.texts, got)
}

// eachHasItsOwn reports whether every pattern can be given a prompt of its own that it matches.
// A loose pattern gives up a prompt that a stricter one needs.
func eachHasItsOwn(patterns []*regexp.Regexp, prompts []string) bool {
	holder := map[int]*regexp.Regexp{}
	var place func(pattern *regexp.Regexp, tried map[int]bool) bool
	place = func(pattern *regexp.Regexp, tried map[int]bool) bool {
		for i, prompt := range prompts {
			if tried[i] || !pattern.MatchString(prompt) {
				continue
			}
			tried[i] = true
			if holder[i] == nil || place(holder[i], tried) {
				holder[i] = pattern
				return true
			}
		}
		return false
	}
	return !slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return !place(pattern, map[int]bool{}) })
}

// difference shows both lists of prompts. For long ones it shows only where they differ.
func (x *expectation) difference(got []string) string {
	const short = 300
	want := x.texts
	if x.patterns != nil {
		return fmt.Sprintf("expected matches of: %#.300q\nreceived: %.2000q", want, got)
	}
	if x.anyOrder {
		want = slices.Sorted(slices.Values(want))
		got = slices.Sorted(slices.Values(got))
	}
	expected := fmt.Sprintf("%q", want)
	received := fmt.Sprintf("%q", got)
	if len(expected) <= short && len(received) <= short {
		return "expected: " + expected + "\nreceived: " + received
	}
	return fmt.Sprintf("%d expected (-), %d received (+):\n%.4000s", len(want), len(got), gocmp.Diff(want, got))
}

package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A leakSearch looks for one text, as it is and as its likely keepers would quote it.
type leakSearch struct {
	*World
	call *call
	// events is the settled journal.
	events []journal.Event
	// bare is the text, as plain returns it.
	bare string
}

func (w *World) leaked(c *call) error {
	if len(c.args) != 1 || c.args[0] == "" {
		return errOperands
	}
	events, err := w.settle(c.ctx, w.Timeout)
	if err != nil {
		return err
	}
	s := leakSearch{World: w, call: c, events: events, bare: plain(c.args[0])}
	for _, search := range []func() (string, error){s.inArguments, s.inJournal, s.inTmux, s.inState} {
		place, err := search()
		switch {
		case err != nil:
			return err
		case place != "" && c.Negated:
			return fmt.Errorf("the text leaked into %s", place)
		case place != "":
			return nil
		}
	}
	if c.Negated {
		return nil
	}
	return errors.New("the text leaked nowhere")
}

// plain drops the characters that quoting for a shell or for tmux adds, so that no depth of it hides a text.
var plain = strings.NewReplacer(`\`, "", `'`, "", `"`, "").Replace

func (s leakSearch) holds(text string) bool {
	secret := s.call.args[0]
	if strings.Contains(text, secret) || s.bare != "" && strings.Contains(plain(text), s.bare) {
		return true
	}
	// JSON also spells out control characters and, as Go writes it, &, < and >.
	encoded, _ := json.Marshal(secret) // a string always can be
	spelt := plain(string(encoded))
	return spelt != "" && strings.Contains(plain(text), spelt)
}

func (s leakSearch) inArguments() (string, error) {
	argvs, err := s.Argvs()
	for _, argv := range argvs {
		if s.holds(strings.Join(argv, " ")) {
			return "the arguments of " + argv[0], nil
		}
	}
	return "", err
}

func (s leakSearch) inJournal() (string, error) {
	for _, e := range s.events {
		// The scenario's own lines are in the journal too.
		if e.Kind == journal.Step || e.Kind == journal.Person {
			continue
		}
		if slices.ContainsFunc(slices.Concat([]string{e.Text, e.Reason, e.Output}, e.Argv, e.Values("env")), s.holds) {
			return "the journal's event " + e.Summary(40), nil
		}
	}
	return "", nil
}

func (s leakSearch) inTmux() (string, error) {
	logs := [][]string{
		{"show-messages"},
		{"list-panes", "-a", "-F", "#{pane_start_command}"},
		{"list-buffers"},
		{"show-environment", "-g"},
	}
	for _, server := range s.servers(s.events) {
		for _, args := range logs {
			shown, err := s.ask(server, args...)
			if err != nil && !errors.As(err, new(refusal)) {
				return "", err
			}
			if s.holds(shown) {
				return "tmux " + args[0], nil
			}
		}
	}
	return "", nil
}

func (s leakSearch) inState() (string, error) {
	h := s.Host(s.call.Env, s.call.Dir)
	caller, err := h.Caller()
	if err != nil {
		return "", err
	}
	return s.inTree(h, caller.StateDir)
}

func (s leakSearch) inTree(h host.Host, path string) (string, error) {
	data, unread := h.ReadFile(path)
	if unread == nil {
		if s.holds(string(data)) {
			return "the file " + path, nil
		}
		return "", nil
	}
	names, err := h.ReadDir(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", unread
	}
	for _, name := range names {
		if place, err := s.inTree(h, path+"/"+name); place != "" || err != nil {
			return place, err
		}
	}
	return "", nil
}

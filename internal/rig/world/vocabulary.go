package world

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A vocabulary is all the values that a key can have. A pattern that matches none would make any negation hold.
type vocabulary struct {
	// kinds are those whose key it is. None is all of them.
	kinds []journal.Kind
	key   string
	// noun is what a value is called.
	noun   string
	values func(*World) ([]string, error)
}

var vocabularies = []vocabulary{
	{key: "engine", noun: "engine", values: (*World).journaledEngines},
	{kinds: []journal.Kind{journal.State}, key: "name", noun: "state", values: ofFakes((*fakeengines.Fake).States)},
	{kinds: []journal.Kind{journal.Gate}, key: "name", noun: "gate", values: ofFakes((*fakeengines.Fake).Dialogs)},
	{
		kinds:  []journal.Kind{journal.Turn},
		key:    "name",
		noun:   "ending",
		values: oneOf("completed", "failed", "interrupted"),
	},
	{kinds: []journal.Kind{journal.Forked}, key: "name", noun: "child", values: oneOf("plain", "detached")},
	{kinds: []journal.Kind{journal.Signalled}, key: "name", noun: "signal", values: signalNames},
	{kinds: []journal.Kind{journal.Began, journal.Result}, key: "name", noun: "verb", values: verbNames},
	{key: "status", noun: "status", values: statuses},
	{key: "exit", noun: "status", values: statuses},
	{key: "outcome", noun: "outcome", values: oneOf("succeeded", "failed", "unknown")},
	{key: "dispatch", noun: "dispatch", values: oneOf("not_started", "executed", "possibly_executed")},
}

// checkVocabulary refuses a condition that no event of a kind could ever meet.
func (w *World) checkVocabulary(kind journal.Kind, c condition) error {
	for _, v := range vocabularies {
		if v.key != c.key || v.kinds != nil && !slices.Contains(v.kinds, kind) {
			continue
		}
		values, err := v.values(w)
		if err != nil || slices.ContainsFunc(values, c.pattern.MatchString) {
			return err
		}
		// The table may lack what a later release or a user's own file journals.
		events, err := w.Events()
		seen := func(e journal.Event) bool {
			return e.Kind == kind && slices.ContainsFunc(e.Values(c.key), c.pattern.MatchString)
		}
		if err != nil || slices.ContainsFunc(events, seen) {
			return err
		}
		slices.Sort(values)
		return usage("unknown %s %q%s", v.noun, c.text, suggest.Hint(c.text, slices.Compact(values)))
	}
	return nil
}

func oneOf(values ...string) func(*World) ([]string, error) {
	return func(*World) ([]string, error) { return slices.Clone(values), nil }
}

func (w *World) journaledEngines() ([]string, error) {
	names, err := w.engineNames()
	return append(names, journal.Stranger), err
}

// ofFakes gathers some names from the fakes that `engine` lines set up, and from the built-in ones.
func ofFakes(names func(*fakeengines.Fake) []string) func(*World) ([]string, error) {
	return func(w *World) ([]string, error) {
		all, err := w.Lineup()
		if err != nil {
			return nil, err
		}
		lines := all.Current()
		for _, name := range fakeengines.Names() {
			lines = append(lines, lineup.Line{Program: name, Spec: name})
		}
		var values []string
		for _, l := range lines {
			fake, err := lineup.Load(l.Program, []lineup.Line{l})
			if err != nil {
				return nil, err
			}
			values = append(values, names(fake)...)
		}
		return values, nil
	}
}

func signalNames(*World) ([]string, error) {
	const highest = 31
	var names []string
	for sig := syscall.Signal(1); sig <= highest; sig++ {
		names = append(names, strings.TrimPrefix(unix.SignalName(sig), "SIG"), sig.String())
	}
	return names, nil
}

func statuses(*World) ([]string, error) {
	numbers := []string{""} // an event may have none
	for status := -1; status <= math.MaxUint8; status++ {
		numbers = append(numbers, strconv.Itoa(status))
	}
	return numbers, nil
}

func verbNames(*World) ([]string, error) {
	var names []string
	for _, verb := range verbs.All() {
		names = append(names, verb.Name)
	}
	return names, nil
}

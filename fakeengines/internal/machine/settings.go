package machine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// Settings are how a scenario bends a Program. With never changes them in place.
type Settings struct {
	program *Program
	// Words are the KEY=VALUE words applied so far.
	Words []string
	// ProcessName and Wrappers are for the driver, which makes the processes.
	ProcessName string
	Wrappers    int

	// Each of these is the setting of a like name in Table, which describes it.
	facts     map[string]string // variables for the fake's file
	showEnv   []string
	refuseEnv []string
	start     spec.Start
	coldDelay time.Duration
	rawDelay  time.Duration
	deaf      time.Duration

	gates       []*spec.Dialog // nil for those that the engine would open
	gateDeaf    *time.Duration // nil for each dialog's own
	gateDelay   time.Duration
	gateDefault string
	gateReverse bool
	gateHistory bool
	dialog      *spec.Dialog
	dialogAt    when

	bracketedPaste      bool
	bracketedPasteAfter time.Duration
	burst               spec.Burst
	inputDelay          time.Duration
	pasteDeaf           time.Duration
	commandsAfter       time.Duration
	dropEnters          int
	loseBytes           int
	readSize            int
	collapse            int
	loseFirstRead       bool
	inputAfterResize    bool
	draft               string
	suggest             string
	suggestStyle        *layout.Style // nil for the placeholder's
	busy                spec.BusyInput

	fixedCols      int
	repaintLag     time.Duration
	ticker         time.Duration
	emit           []string
	emitGap        time.Duration
	staleSpinner   bool
	freezeOnResize bool

	children     []string
	ignores      []syscall.Signal
	childIgnores []syscall.Signal
	exit         *int
	exitAt       when
	exitText     string
	exitDelay    time.Duration
	leaveFrame   bool
	record       string

	rules []*rule // of turns, in the order written. Only the open one ever changes
	open  *rule   // the one that With's words are adding to
}

// when is a time after a moment.
type when struct {
	moment spec.Moment
	delay  time.Duration
}

// Defaults are the settings that change nothing.
func (p *Program) Defaults() *Settings {
	return &Settings{
		program:        p,
		ProcessName:    p.ProcessName,
		start:          p.Start,
		burst:          p.Input.Burst,
		busy:           p.Turn.Busy,
		bracketedPaste: p.Terminal.BracketedPaste,
		emitGap:        50 * time.Millisecond,
		dialogAt:       when{moment: "ready"},
		exitAt:         when{moment: "launch"},
	}
}

// With returns a copy with KEY=VALUE words applied. They lie on top of the earlier ones.
func (s *Settings) With(words ...string) (*Settings, error) {
	c := *s
	c.facts = maps.Clone(s.facts)
	c.emit = slices.Clip(s.emit)
	c.rules = slices.Clip(s.rules)
	c.open = nil
	c.Words = slices.Concat(s.Words, words)
	var errs []error
	for _, word := range words {
		errs = append(errs, c.apply(word))
	}
	return &c, errors.Join(errs...)
}

func (s *Settings) apply(word string) error {
	key, value, ok := strings.Cut(word, "=")
	row, err := findSetting(key)
	if err != nil {
		return err
	}
	if !ok {
		return fmt.Errorf("engine setting %q needs a value: %s=%s", key, key, row.Value)
	}
	if err := row.set(s, value); err != nil {
		return fmt.Errorf("engine setting %s: %w", key, err)
	}
	return nil
}

func findSetting(key string) (Setting, error) {
	var known []string
	for _, row := range Table() {
		if strings.EqualFold(row.Key, key) {
			return row, nil
		}
		known = append(known, row.Key)
	}
	return Setting{}, fmt.Errorf("unknown engine setting %q%s", key, suggest.Hint(key, known))
}

// Gates lists the gates that gates= named. It is nil if that was not given.
func (s *Settings) Gates() []string {
	if s.gates == nil {
		return nil
	}
	names := []string{}
	for _, gate := range s.gates {
		names = append(names, gate.Name)
	}
	return names
}

func (s *Settings) exits() bool {
	return s.exit != nil || s.exitText != "" || s.exitAt != when{moment: "launch"}
}

func (s *Settings) setFact(name, value string) {
	if s.facts == nil {
		s.facts = map[string]string{}
	}
	s.facts[name] = value
}

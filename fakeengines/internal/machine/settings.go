package machine

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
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

	facts               map[string]string
	showEnv             []string
	refuseEnv           []string
	children            []string
	ignores             []syscall.Signal
	childIgnores        []syscall.Signal
	start               spec.Start
	coldDelay           time.Duration
	rawDelay            time.Duration
	deaf                time.Duration
	gates               []*spec.Dialog // nil for those that the engine would open
	gateDeaf            *time.Duration
	gateDelay           time.Duration
	gateDefault         string
	gateReverse         bool
	gateHistory         bool
	dialog              *spec.Dialog
	dialogAt            when
	exitAt              when
	exit                *int
	exitText            string
	exitDelay           time.Duration
	leaveFrame          bool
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
	fixedCols           int
	loseFirstRead       bool
	inputAfterResize    bool
	draft               string
	suggest             string
	suggestStyle        *layout.Style
	busy                spec.BusyInput
	repaintLag          time.Duration
	ticker              time.Duration
	emitGap             time.Duration
	staleSpinner        bool
	freezeOnResize      bool
	emit                []string

	edits []turnEdit
	scope *regexp.Regexp // of the turn settings that follow
}

// A Turn is how one prompt is answered.
type Turn struct {
	For       time.Duration
	Stream    time.Duration
	Recover   time.Duration
	Reply     string
	Approval  string // a command to ask about
	Write     string
	WriteText string
	Limit     string // banner, menu or silent
	Error     int    // an HTTP status
	Crash     *int   // an exit status
	Flood     int    // bytes
	Hang      bool
	Silent    bool
}

// A turnEdit is one turn setting, for the prompts that match or for all.
type turnEdit struct {
	scope *regexp.Regexp
	apply func(*Turn)
}

// when is a time after a moment.
type when struct {
	moment spec.Moment
	delay  time.Duration
}

// Defaults are the settings that change nothing.
func (p *Program) Defaults() *Settings {
	return &Settings{
		program: p, ProcessName: p.ProcessName, start: p.Start, burst: p.Input.Burst, busy: p.Turn.Busy,
		bracketedPaste: p.Terminal.BracketedPaste, emitGap: 50 * time.Millisecond,
		dialogAt: when{moment: "ready"}, exitAt: when{moment: "launch"},
	}
}

// With returns a copy with KEY=VALUE words applied.
func (s *Settings) With(words ...string) (*Settings, error) {
	c := *s
	c.facts = maps.Clone(s.facts)
	c.emit = slices.Clip(s.emit)
	c.edits = slices.Clip(s.edits)
	c.scope = nil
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

// Turn says how a prompt is answered. Settings under a pattern that matches win over those under none.
func (s *Settings) Turn(prompt string) Turn {
	t := Turn{For: s.program.Turn.For, Reply: s.program.Turn.Reply}
	for _, e := range s.edits {
		if e.scope == nil {
			e.apply(&t)
		}
	}
	for _, e := range s.edits {
		if e.scope != nil && e.scope.MatchString(prompt) {
			e.apply(&t)
		}
	}
	return t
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

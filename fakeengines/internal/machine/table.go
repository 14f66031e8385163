package machine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// A Setting is one KEY=VALUE word.
type Setting struct {
	Key     string
	Value   string // the form of the value, such as DURATION
	Help    string
	Group   string // the heading that the reference lists it under
	Trouble bool   // it asks for misbehaviour, so a run fails if it reaches no launch

	calm []string // the values with which it asks for none
	set  func(*Settings, string) error
}

func setting[T any](key string, f form[T], help string, set func(*Settings, T)) Setting {
	return Setting{Key: key, Value: f.name, Help: help, set: func(s *Settings, text string) error {
		value, err := f.parse(text)
		if err == nil {
			set(s, value)
		}
		return err
	}}
}

// factSetting sets a variable that rules or screens in YAML read.
func factSetting(key string, f form[string], help string) Setting {
	return setting(key, f, help, func(s *Settings, value string) { s.setFact(key, value) })
}

func group(name string, rows ...Setting) []Setting {
	for i := range rows {
		rows[i].Group = name
	}
	return rows
}

var table struct {
	sync.Once
	rows []Setting
}

// Table lists every setting.
func Table() []Setting {
	table.Do(func() {
		table.rows = slices.Concat(aimSettings(), startSettings(), dialogSettings(), inputSettings(), turnSettings(),
			stepSettings(), screenSettings(), processSettings())
	})
	return table.rows
}

type (
	duration = time.Duration
	signals  = []syscall.Signal
)

// aimSettings are taken off an `engine` line before a fake sees it. They are here for the reference.
func aimSettings() []Setting {
	aim := func(key, value, help string) Setting {
		return Setting{Key: key, Value: value, Help: help, set: func(*Settings, string) error {
			return errors.New("it chooses launches, and belongs on an `engine` line")
		}}
	}
	return group(
		"Which launches",
		aim("agent", "REGEXP", "Only those whose agent, session or window name matches whole. "+
			"The line lies on top of the engine's general one."),
		aim("cwd", "REGEXP", "The same, for their directory."),
		aim("launches", "N", "The same, for only the first N launches that match."),
	)
}

func startSettings() []Setting {
	return group(
		"Starting",
		trouble(setting("start-delay", aDuration, "Paint nothing for this long, with the terminal still in line mode.",
			func(s *Settings, d duration) { s.start.Delay = d })),
		trouble(setting("cold-delay", aDuration, "The same, but only for the first launch in a home directory.",
			func(s *Settings, d duration) { s.coldDelay = d })),
		trouble(setting("raw-delay", aDuration, "Stay in line mode for this long after the first paint.",
			func(s *Settings, d duration) { s.rawDelay = d })),
		trouble(setting("splash", aDuration, "Show the start screen for this long.",
			func(s *Settings, d duration) { s.start.For = d })),
		trouble(setting("flush-input", aSwitch, "Throw away what was typed before the first paint.",
			func(s *Settings, on bool) { s.start.Flush = on })),
		trouble(setting("deaf", aDuration, "Look ready, but discard input for this long.",
			func(s *Settings, d duration) { s.deaf = d })),
		trouble(setting("lose-bytes", aCount, "Lose the first bytes that the input box gets.",
			func(s *Settings, n int) { s.loseBytes = n })),
		trouble(setting("commands-after", aDuration, "Discard slash commands for this long after text works.",
			func(s *Settings, d duration) { s.commandsAfter = d })),
		trouble(setting("refuse-env", aList("NAME[=VALUE],..."), "Exit 1 if one of these variables is set.",
			func(s *Settings, l []string) { s.refuseEnv = l })),
		factSetting("root", aTruth, "Act as if run by root, for whom an engine may refuse to skip permissions."),
		Setting{Key: "fact", Value: "NAME=VALUE", Help: "Override one of the facts in the fake's file.", set: setNamedFact},
	)
}

func dialogSettings() []Setting {
	return group(
		"Gates and dialogs",
		Setting{
			Key:   "gates",
			Value: "NAME,...|none",
			Help:  "Open exactly these gates, in this order, at every launch. Every fake also has `unknown` and `question`.",
			set:   setGates,
		},
		trouble(setting("gate-delay", aDuration, "Wait this long before each gate.",
			func(s *Settings, d duration) { s.gateDelay = d })),
		trouble(setting("gate-deaf", aDuration, "Lose keys for this long after a dialog is painted.",
			func(s *Settings, d duration) { s.gateDeaf = &d })),
		trouble(
			Setting{Key: "gate-default", Value: "LABEL", Help: "Preselect the option with this label.", set: setGateDefault}),
		trouble(setting("gate-reverse", aSwitch, "List options in the opposite order.",
			func(s *Settings, on bool) { s.gateReverse = on })),
		trouble(setting("gate-history", aSwitch, "Leave an answered dialog above what follows, on the main screen.",
			func(s *Settings, on bool) { s.gateHistory = on })),
		trouble(Setting{
			Key:   "dialog",
			Value: "NAME",
			Help:  "Raise this gate or dialog once: `approval`, `unknown`, `limit` and so on.",
			set:   setDialog,
		}),
		setting("dialog-at", aTime("ready"),
			"When to raise it. The default is `ready`, which a lone duration also counts from.",
			func(s *Settings, w when) { s.dialogAt = w }),
		factSetting("dialog-text", aText, "The heading of `unknown` and `question`."),
		trouble(factSetting("survey", aTruth, "Show a survey above the input box, which takes a typed 0 to 3.")),
	)
}

func inputSettings() []Setting {
	return group(
		"Input",
		trouble(setting("draft", aText, "Start with this in the input box.", func(s *Settings, t string) { s.draft = t })),
		trouble(setting("suggest", aText, "Show this in the empty input box. Typing replaces it, and Tab accepts it.",
			func(s *Settings, t string) { s.suggest = t })),
		setting("suggest-style", aStyle, "Its style, such as `dim`, `244` or `plain`.",
			func(s *Settings, style layout.Style) { s.suggestStyle = &style }),
		trouble(setting("drop-enters", aCount, "Swallow the first Enters that would submit.",
			func(s *Settings, n int) { s.dropEnters = n })),
		trouble(setting("paste-deaf", aDuration, "Swallow Enter for this long after a paste.",
			func(s *Settings, d duration) { s.pasteDeaf = d })),
		trouble(setting("burst", aDuration, "After fast typing, Enter is a newline for this long. `0s` turns that off.",
			func(s *Settings, d duration) {
				s.burst = spec.Burst{Chars: 3, Gap: 8 * time.Millisecond, For: d}
			})),
		troubleUnless([]string{"on", "true", "yes"}, Setting{
			Key:   "bracketed-paste",
			Value: "on|off|DURATION",
			Help:  "Ask for bracketed paste, or do not, or ask late.",
			set:   setBracketedPaste,
		}),
		setting("collapse", aCount, "Fold a paste of more characters than this into a chip.",
			func(s *Settings, n int) { s.collapse = n }),
		trouble(setting("input-delay", aDuration, "Handle each read this late.",
			func(s *Settings, d duration) { s.inputDelay = d })),
		trouble(setting("input-after-resize", aSwitch, "Handle input only when the terminal is resized.",
			func(s *Settings, on bool) { s.inputAfterResize = on })),
		trouble(setting("read-size", aCount, "Get input in reads of at most this many bytes.",
			func(s *Settings, n int) { s.readSize = n })),
		trouble(setting("lose-first-read", aSwitch, "Fold the first large unbracketed read into a chip, and lose its text.",
			func(s *Settings, on bool) { s.loseFirstRead = on })),
		troubleUnless([]string{"queue", "steer"}, setting("busy-input", aWord(spec.BusyInput("").Words()...),
			"A prompt sent during a turn is queued, queued but left in the box, sent at once, left unsent, or lost.",
			func(s *Settings, w string) { s.busy = spec.BusyInput(w) })),
		trouble(factSetting("ignore-typing", aTruth, "Ignore typed text, but take pastes.")),
		trouble(factSetting("vim", aWord("normal", "insert"), "Start in this vim mode.")),
		trouble(factSetting("picker", aTruth, "After a final `@word`, Enter picks a completion instead of submitting.")),
		trouble(factSetting("rewind", aTruth, "Escape twice in an empty input box opens a menu.")),
	)
}

func screenSettings() []Setting {
	return group(
		"The screen",
		trouble(setting("repaint-lag", aDuration, "Once ready, print everything this late.",
			func(s *Settings, d duration) { s.repaintLag = d })),
		factSetting("status-line", aText, "Add a row under the input box."),
		trouble(setting("ticker", aDuration, "Redraw a clock in that row this often, for ever.",
			func(s *Settings, d duration) { s.ticker = d })),
		trouble(setting("stale-spinner", aSwitch, "Leave each turn's spinner row in the transcript.",
			func(s *Settings, on bool) { s.staleSpinner = on })),
		trouble(setting("fixed-cols", aNumber("N", 0, 10000), "Lay out for this width, whatever the terminal's.",
			func(s *Settings, n int) { s.fixedCols = n })),
		trouble(setting("freeze-on-resize", aSwitch, "Stop painting after a resize.",
			func(s *Settings, on bool) { s.freezeOnResize = on })),
		trouble(setting("emit", someBytes,
			"Once ready, print exactly these bytes, with escapes such as `\\xe2` and `\\e[6n`. Each use is one write.",
			func(s *Settings, b string) { s.emit = append(s.emit, b) })),
		setting("emit-gap", aDuration, "The pause before each such write; 50ms by default.",
			func(s *Settings, d duration) { s.emitGap = d }),
	)
}

func processSettings() []Setting {
	return group(
		"The process",
		troubleUnless(nil, setting("exit", aStatus, "Exit with this status, at once unless `exit-at` says when.",
			func(s *Settings, n int) { s.exit = &n })),
		troubleUnless(nil,
			setting("exit-text", aText, "Print this as it does.", func(s *Settings, t string) { s.exitText = t })),
		troubleUnless(nil, setting("exit-at", aTime("launch"), "When to exit. A lone duration counts from the launch.",
			func(s *Settings, w when) { s.exitAt = w })),
		setting("leave-frame", aSwitch, "Leave the last frame on the screen at exit.",
			func(s *Settings, on bool) { s.leaveFrame = on }),
		trouble(setting("exit-delay", aDuration, "Take this long to end after a signal or an exit command.",
			func(s *Settings, d duration) { s.exitDelay = d })),
		trouble(
			setting("ignore-signals", someSignals, "Ignore these signals.", func(s *Settings, l signals) { s.ignores = l })),
		trouble(setting("children", aList("plain|detached,...", "plain", "detached"),
			"Start idle children. A detached one has a session of its own.",
			func(s *Settings, l []string) { s.children = l })),
		trouble(setting("child-ignore-signals", someSignals, "The children ignore these signals.",
			func(s *Settings, l signals) { s.childIgnores = l })),
		setting("process-name", aText.named("NAME"), "The name that the process shows.",
			func(s *Settings, t string) { s.ProcessName = t }),
		setting("wrappers", aNumber("N", 0, 8), "Run under this many wrapper processes.",
			func(s *Settings, n int) { s.Wrappers = n }),
		troubleUnless([]string{"whole"}, setting("record", aWord("whole", "missing", "late", "torn", "unknown"),
			"Damage the transcript and the other files of its record: write none, write each row 2s late, "+
				"write half of each, or give rows types that nobody knows.",
			func(s *Settings, how string) { s.record = how })),
		setting("show-env", aList("NAME,..."), "Journal these variables' values instead of their digests.",
			func(s *Settings, l []string) { s.showEnv = l }),
	)
}

func setGates(s *Settings, text string) error {
	names, err := aList("").parse(text)
	s.gates = []*spec.Dialog{}
	for _, name := range names {
		gate, err := s.findDialog("gate", name)
		if err != nil {
			return err
		}
		s.gates = append(s.gates, gate)
	}
	return err
}

func setDialog(s *Settings, name string) (err error) {
	s.dialog, err = s.findDialog("dialog", name)
	return err
}

func (s *Settings) findDialog(what, name string) (*spec.Dialog, error) {
	if d := s.program.Dialog(strings.ToLower(name)); d != nil {
		return d, nil
	}
	return s.program.Dialog(name), spec.OneOf(s.program.Name+" "+what, name, s.program.DialogNames())
}

func setGateDefault(s *Settings, label string) error {
	var labels []string
	for _, name := range s.program.DialogNames() {
		for _, option := range s.program.Dialog(name).Options {
			labels = append(labels, option.Label)
		}
	}
	s.gateDefault = label
	return spec.OneOf("label", label, labels)
}

func setNamedFact(s *Settings, text string) error {
	name, value, ok := strings.Cut(text, "=")
	if !ok {
		return fmt.Errorf("want NAME=VALUE, not %q", text)
	}
	s.setFact(name, value)
	return spec.OneOf("fact", name, slices.Sorted(maps.Keys(s.program.Facts)))
}

func setBracketedPaste(s *Settings, text string) (err error) {
	s.bracketedPasteAfter = 0
	s.bracketedPaste, err = aSwitch.parse(text)
	if err == nil {
		return nil
	}
	s.bracketedPaste = true
	s.bracketedPasteAfter, err = aDuration.parse(text)
	if err != nil {
		return fmt.Errorf("want on, off or a duration, not %q", text)
	}
	return nil
}

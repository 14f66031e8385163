package machine

import (
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// enter marks something as under way until exit, unless it already is. That ends
// every cycle that a file can make, of actions that set each other off or blocks that draw each other.
func (m *Machine) enter(what any) bool {
	if slices.Contains(m.entered, what) {
		return false
	}
	m.entered = append(m.entered, what)
	return true
}

func (m *Machine) exit() { m.entered = m.entered[:len(m.entered)-1] }

// reach marks a moment in the engine's life, for its own reactions and for what a scenario scheduled.
func (m *Machine) reach(moment spec.Moment) { m.reachThen(moment, lifeBatch, func() {}) }

// reachThen goes on once the moment's reactions and their hooks are done, unless one of them ends the life.
func (m *Machine) reachThen(moment spec.Moment, b batch, then func()) {
	if m.set.exitAt.moment == moment && m.set.exits() {
		m.after(m.set.exitAt.delay, lifeBatch, m.scriptedExit)
	}
	if m.set.dialogAt.moment == moment && m.set.dialog != nil && !m.in.raised {
		m.in.raised = true
		m.after(m.set.dialogAt.delay, lifeBatch, m.raise)
	}
	m.react(moment, m.At[moment], b, then)
}

func (m *Machine) react(moment spec.Moment, reactions []spec.Reaction, b batch, then func()) {
	alive := func() bool { return m.phase < leaving || m.phase == leaving && moment == "exit" }
	turn := m.turn.count
	for i := 0; i < len(reactions) && alive(); i++ {
		switch r := &reactions[i]; {
		case r.After > 0:
			m.after(r.After, lifeBatch, func() {
				if alive() && m.turn.count == turn && r.When.Holds(m) {
					m.act(&r.Action)
				}
			})
		case r.When.Holds(m):
			m.actThen(&r.Action, b, func() { m.react(moment, reactions[i+1:], b, then) })
			return
		}
	}
	if alive() {
		then()
	}
}

func (m *Machine) act(a *spec.Action) { m.actThen(a, lifeBatch, func() {}) }

// actThen carries out an action. What follows its hook waits for that hook.
func (m *Machine) actThen(a *spec.Action, b batch, then func()) {
	if slices.Contains(m.entered, any(a)) {
		then()
		return
	}
	m.assign(a.Set)
	for i := range a.Save {
		m.save(&a.Save[i])
	}
	rest := func() {
		m.finishAction(a)
		then()
	}
	if a.Hook == nil {
		rest()
		return
	}
	m.runFileHook(a.Hook, b, rest)
}

func (m *Machine) assign(set map[string]spec.Template) {
	if set == nil {
		return
	}
	values := make(map[string]string, len(set))
	for _, name := range slices.Sorted(maps.Keys(set)) { // in order, for {id}
		value := set[name]
		values[name] = m.bounded(name, value.Text(m))
	}
	maps.Copy(m.values, values)
}

func (m *Machine) finishAction(a *spec.Action) {
	if !m.enter(a) {
		return
	}
	defer m.exit()
	if a.Run != nil {
		m.runProgram(a.Run)
	}
	m.say(&a.Say, m.values["text"])
	for _, verb := range a.Do {
		m.verbs[string(verb)](m)
	}
	if a.Open != "" {
		m.open(m.Dialog(string(a.Open)))
	}
	if a.Exit != nil {
		m.leave(tty.Exit{Status: *a.Exit}, a.Print.Printed(m))
	} else if !a.Print.IsZero() {
		m.print(a.Print.Printed(m))
	}
}

// save ignores failures, as engines do: they run on in a home that cannot be written.
func (m *Machine) save(s *spec.Save) {
	file := m.path(s.File.Text(m))
	if file == "" {
		return
	}
	switch text := s.Text.Text(m); {
	case s.Append:
		_ = m.sys.AppendFile(file, []byte(text))
	case len(s.Key) == 0:
		_ = m.sys.WriteFile(file, []byte(text))
	default:
		set := config.SetJSON
		if strings.HasSuffix(file, ".toml") {
			set = config.SetTOML
		}
		if data, err := set(m.read(file), m.texts(s.Key), text); err == nil {
			_ = m.sys.WriteFile(file, data)
		}
	}
}

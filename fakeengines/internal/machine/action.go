package machine

import (
	"maps"
	"slices"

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

func (m *Machine) act(a *spec.Action) {
	if !m.enter(a) {
		return
	}
	defer m.exit()
	if a.Set != nil {
		values := make(map[string]string, len(a.Set))
		for _, name := range slices.Sorted(maps.Keys(a.Set)) { // in order, for {id}
			value := a.Set[name]
			values[name] = m.bounded(name, value.Text(m))
		}
		maps.Copy(m.values, values)
	}
	for i := range a.Save {
		m.save(&a.Save[i])
	}
	if a.Hook != nil {
		m.runHooks(a.Hook)
	}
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
		if data, err := config.SetJSON(m.read(file), m.texts(s.Key), text); err == nil {
			_ = m.sys.WriteFile(file, data)
		}
	}
}

package machine

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// refusingStatus is the exit status by which a hook stops what it was told about.
const refusingStatus = 2

type hookFile struct {
	Hooks map[string][]struct {
		Matcher string
		Hooks   []struct{ Command string }
	}
}

// hookFiles reads the users' hooks once, as engines do.
func (m *Machine) hookFiles() []hookFile {
	if m.hooks != nil {
		return m.hooks
	}
	m.hooks = []hookFile{}
	for _, from := range slices.Compact(m.texts(m.Hooks.From)) {
		data := []byte(from)
		if !strings.HasPrefix(strings.TrimSpace(from), "{") {
			data = m.read(m.path(from))
		}
		var file hookFile
		if len(data) > 0 && json.Unmarshal(data, &file) == nil && len(file.Hooks) > 0 {
			m.hooks = append(m.hooks, file)
		}
	}
	return m.hooks
}

func (m *Machine) runHooks(h *spec.Hook) {
	var commands []string
	for _, file := range m.hookFiles() {
		for _, group := range file.Hooks[h.Event] {
			for _, hook := range group.Hooks {
				if hook.Command != "" && !slices.Contains(commands, hook.Command) && matches(group.Matcher, h.Match.Text(m)) {
					commands = append(commands, hook.Command)
				}
			}
		}
	}
	for _, command := range commands {
		env := slices.Clone(m.launch.Env)
		for _, name := range slices.Sorted(maps.Keys(m.Hooks.Env)) {
			value := m.Hooks.Env[name]
			env = append(env, name+"="+value.Text(m))
		}
		m.obey(m.call(h.Event, []string{"/bin/sh", "-c"}, []string{command}, env, h.Input.Text(m)))
	}
}

func matches(matcher, subject string) bool {
	if matcher == "" || matcher == "*" || subject == "" {
		return true
	}
	ok, _ := regexp.MatchString("^(?:"+matcher+")$", subject)
	return ok
}

// obey sets refusal or permission from a hook's answer.
func (m *Machine) obey(stdout []byte, status int) {
	answer, _ := config.Parse(stdout, config.JSON) // most hooks print no JSON
	field := func(keys ...string) string { return config.String(config.Lookup(answer, keys...)) }
	decision := cmp.Or(field("hookSpecificOutput", "permissionDecision"), field("decision"))
	switch {
	case status == refusingStatus || decision == "block" || decision == "deny":
		m.values["refusal"] = cmp.Or(field("hookSpecificOutput", "permissionDecisionReason"), field("reason"),
			"Blocked by hook")
	case decision == "allow" || decision == "approve":
		m.values["permission"] = yes
	}
}

// refused reaches a moment, and reports whether a hook or a reaction objected to it.
func (m *Machine) refused(moment spec.Moment) bool {
	m.values["refusal"], m.values["permission"] = "", ""
	m.reach(moment)
	return m.values["refusal"] != "" || m.phase >= leaving
}

func (m *Machine) runProgram(r *spec.Run) {
	var argv []string
	if list := r.Argv.Text(m); list != "" && json.Unmarshal([]byte(list), &argv) == nil && len(argv) > 0 {
		// The engine does not wait for it, so it may itself wait for the engine to be ready.
		m.call("notify", []string{"/bin/sh", "-c", `"$@" >/dev/null 2>&1 &`, "sh"}, append(argv, r.Last.Text(m)),
			m.launch.Env, "")
	}
}

func (m *Machine) call(name string, shell, argv, env []string, stdin string) (stdout []byte, status int) {
	stdout, status, err := m.sys.Run(append(shell, argv...), env, m.Value("cwd"), []byte(stdin))
	e := journal.Event{Kind: journal.Hook, Name: name, Argv: argv, Status: &status}
	if err != nil {
		e.Status, e.Reason = nil, err.Error()
	}
	m.record(e)
	return stdout, status
}

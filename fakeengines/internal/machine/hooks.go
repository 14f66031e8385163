package machine

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// consult reaches a moment and tells the protocol of its event. then gets what the reactions and the hooks decided.
func (m *Machine) consult(moment spec.Moment, e protocol.Event, b batch, then func(protocol.Verdict)) {
	m.unset("refusal", "permission")
	m.reachThen(moment, b, func() {
		own := protocol.Verdict{Reason: m.values["refusal"]}
		switch {
		case own.Reason != "":
			own.Decision = protocol.Deny
		case m.values["permission"] != "":
			own.Decision = protocol.Allow
		}
		m.runHooks(m.tell(e), b, func(v protocol.Verdict) {
			v = v.With(own)
			m.keepVerdict(v)
			then(v)
		})
	})
}

// keepVerdict lets a fake's file see what hooks decided.
func (m *Machine) keepVerdict(v protocol.Verdict) {
	switch {
	case v.Refuses():
		m.values["refusal"] = v.Reason
	case v.Decision == protocol.Allow:
		m.values["permission"] = yes
	}
}

// announce tells the protocol of an event whose hooks decide nothing.
func (m *Machine) announce(e protocol.Event) {
	if hooks := m.tell(e); len(hooks) > 0 {
		m.inOrder(func() {
			m.runHooks(hooks, lifeBatch, func(protocol.Verdict) { m.nextChore() })
		})
	}
}

// A firing is one of the user's commands, and what it is told.
type firing struct {
	protocol.Handler
	input []byte
}

// tell lets the protocol record an event, and returns the commands that are to hear of it.
func (m *Machine) tell(e protocol.Event) (firings []firing) {
	if m.phase == exited {
		return nil
	}
	for _, hook := range m.protocol.Tell(e) {
		for _, handler := range m.settings().Handlers(hook.Event, hook.Match) {
			firings = append(firings, firing{Handler: handler, input: hook.Input()})
		}
	}
	return firings
}

// runHooks runs commands one after another. then gets the strongest of their verdicts.
func (m *Machine) runHooks(firings []firing, b batch, then func(protocol.Verdict)) {
	var verdict protocol.Verdict
	var next func()
	next = func() {
		if len(firings) == 0 {
			then(verdict)
			return
		}
		f := firings[0]
		firings = firings[1:]
		if f.Async {
			m.runHook(f, lifeBatch, func(driver.Result) {})
			next()
			return
		}
		m.runHook(f, b, func(r driver.Result) {
			verdict = verdict.With(protocol.Judge(f.Handler, r))
			next()
		})
	}
	next()
}

func (m *Machine) runHook(f firing, b batch, then func(driver.Result)) {
	env := slices.Concat(m.childEnv(), f.Env)
	for _, name := range slices.Sorted(maps.Keys(m.Hooks.Env)) {
		value := m.Hooks.Env[name]
		env = append(env, name+"="+value.Text(m))
	}
	command := &driver.Command{
		Purpose: "the hook " + f.Command,
		Argv:    []string{"/bin/sh", "-c", f.Command},
		Env:     env,
		Dir:     m.Value("cwd"),
		Stdin:   f.input,
		Timeout: f.Timeout,
	}
	m.start(driver.Job{Command: command}, b, func(r driver.Result) {
		e := journal.Event{Kind: journal.Hook, Name: f.Event, Argv: []string{f.Command}, Status: &r.Status}
		if r.Err != nil {
			e.Status = nil
			e.Reason = r.Err.Error()
		}
		m.record(e)
		then(r)
	})
}

// runFileHook runs the commands for a hook that the fake's own file spells out.
func (m *Machine) runFileHook(h *spec.Hook, b batch, then func()) {
	var firings []firing
	for _, handler := range m.settings().Handlers(h.Event, h.Match.Text(m)) {
		firings = append(firings, firing{Handler: handler, input: []byte(h.Input.Text(m))})
	}
	m.runHooks(firings, b, func(v protocol.Verdict) {
		m.keepVerdict(v)
		then()
	})
}

func (m *Machine) runProgram(r *spec.Run) {
	var argv []string
	if json.Unmarshal([]byte(r.Argv.Text(m)), &argv) == nil && len(argv) > 0 {
		m.notify(append(argv, r.Last.Text(m)))
	}
}

// notify starts a user's program. The engine does not wait for it, so it may itself wait for the engine.
func (m *Machine) notify(argv []string) {
	m.record(journal.Event{Kind: journal.Hook, Name: "notify", Argv: argv, Status: new(0)})
	m.start(driver.Job{Command: &driver.Command{
		Purpose:  "the hook " + argv[0],
		Argv:     argv,
		Env:      m.launch.Env,
		Dir:      m.Value("cwd"),
		Detached: true,
	}}, lifeBatch, func(driver.Result) {})
}

// childEnv is the environment of the engine's commands and hooks.
func (m *Machine) childEnv() []string { return slices.Concat(m.launch.Env, m.settings().Env) }

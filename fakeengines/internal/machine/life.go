package machine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// flushTime is how long an engine reads before its first paint, to collect what was typed early.
const flushTime = 10 * time.Millisecond

// restartTime is how long an engine takes to restart itself after a gate.
const restartTime = 60 * time.Millisecond

func (m *Machine) boot() {
	m.record(m.origin)
	m.parseArgs(m.launch.Argv[min(1, len(m.launch.Argv)):])
	maps.Copy(m.values, m.set.facts)
	m.values["uuid"] = m.newID()
	m.anchorFiles()
	m.fork()
	m.refuseEnv()
	m.makeWorktree(func() { m.reachThen("launch", lifeBatch, m.startUp) })
}

// startUp follows a command line that no reaction refused or answered.
func (m *Machine) startUp() {
	switch {
	case m.line.Lacked != "":
		m.unsupported()
	case m.Value("one-shot") != "":
		m.startOneShot()
	default:
		m.after(m.startDelay(), lifeBatch, m.openTerminal)
	}
}

// launched is the first event of a life.
func launched(set *Settings, l driver.Launch) journal.Event {
	return journal.Event{
		Kind:   journal.Launched,
		Engine: set.program.Name,
		Agent:  getenv(l.Env, "TMUXSIM_AGENT_NAME"),
		Pane:   getenv(l.Env, "TMUX_PANE"),
		Launch: l.ID,
		Pid:    l.Pid,
		Argv:   l.Argv,
		Cwd:    l.Dir,
		Env:    journalEnv(l.Env, l.BaseEnv, set.showEnv),
	}
}

// journalEnv is what differs from base, with secrets as digests.
func journalEnv(env, base, show []string) map[string]string {
	var differences map[string]string
	for _, entry := range env {
		if slices.Contains(base, entry) {
			continue
		}
		name, value, _ := strings.Cut(entry, "=")
		if name != "PATH" && name != "TERM" && !strings.HasPrefix(name, "TMUX") && !slices.Contains(show, name) {
			sum := sha256.Sum256([]byte(value))
			value = "sha256:" + hex.EncodeToString(sum[:8])
		}
		if differences == nil {
			differences = map[string]string{}
		}
		differences[name] = value
	}
	return differences
}

func (m *Machine) fork() {
	for _, kind := range m.set.children {
		child := driver.Child{Detached: kind == "detached", IgnoreSignals: m.set.childIgnores}
		if pid, err := m.sys.Fork(child); err == nil {
			m.record(journal.Event{Kind: journal.Forked, Child: pid, Name: kind})
		}
	}
}

func (m *Machine) refuseEnv() {
	for _, refused := range m.set.refuseEnv {
		name, want, exact := strings.Cut(refused, "=")
		if value := m.getenv(name); value != "" && (!exact || value == want) {
			m.quit(tty.Exit{Status: 1}, "Error: "+m.Name+" will not start with "+refused+" in its environment.\n")
		}
	}
}

func (m *Machine) startDelay() time.Duration {
	if marker := m.path("~/.cache/tmuxsim/warm-" + m.Name); m.set.coldDelay > 0 && !m.sys.Exists(marker) {
		_ = m.sys.WriteFile(marker, nil) // without the marker every start is cold, which is only slower
		return m.set.coldDelay
	}
	return m.set.start.Delay
}

func (m *Machine) openTerminal() {
	m.after(m.set.rawDelay, lifeBatch, func() { m.raw = true })
	wait := time.Duration(0)
	if m.set.start.Flush {
		wait = flushTime
	}
	m.after(wait, lifeBatch, m.firstPaint)
}

func (m *Machine) firstPaint() {
	m.phase = starting
	m.gates = m.set.gates
	if m.gates == nil {
		for i := range m.Gates {
			m.gates = append(m.gates, &m.Gates[i])
		}
	}
	m.setUpTerminal()
	m.after(m.set.start.For, lifeBatch, func() {
		m.reachThen("start", lifeBatch, func() {
			m.phase = gating
			m.nextGate()
		})
	})
	if m.set.start.Flush {
		m.drop(string(slices.Concat(m.in.held...)), "flushed")
		m.in.held = nil
	}
	m.release()
}

// nextGate opens the next gate that is due, or else makes the engine ready.
func (m *Machine) nextGate() {
	for m.phase == gating && m.dialog == nil && !m.view.pausing {
		if len(m.gates) == 0 {
			m.ready()
			return
		}
		gate := m.gates[0]
		m.gates = m.gates[1:]
		if m.set.gates != nil || gate.When.Holds(m) {
			m.openGate(gate)
		}
	}
}

func (m *Machine) openGate(gate *spec.Dialog) {
	m.view.pausing = true
	m.after(m.set.gateDelay, lifeBatch, func() {
		m.view.pausing = false
		m.open(gate)
	})
}

func (m *Machine) restart() {
	m.view.pausing = true
	m.after(restartTime, lifeBatch, func() {
		m.view.pausing = false
		m.show(m.view.painter.Reset(nil))
		m.nextGate()
	})
}

func (m *Machine) ready() {
	m.phase = running
	m.in.readyAt = m.now
	m.in.deaf = true
	m.after(m.set.deaf, lifeBatch, func() { m.in.deaf = false })
	m.draft.insert(m.clean(m.set.draft))
	m.emit(m.set.emit)
	m.tickStatus()
	m.openSession()
	m.submitArgument()
	if m.in.waiting && m.phase == running {
		m.in.waiting = false
		m.submit()
	}
}

// submitArgument sends the prompt that was on the command line.
func (m *Machine) submitArgument() {
	if text := m.Value("argument-prompt"); text != "" && m.phase < leaving {
		m.accept(text, m.set.busy)
	}
}

func (m *Machine) scriptedExit() {
	text := m.set.exitText
	if text != "" {
		text += "\n"
	}
	m.quit(tty.Exit{Status: *cmp.Or(m.set.exit, new(1))}, text)
}

// unsupportedStatus is the exit status for what tmuxsim does not implement.
const unsupportedStatus = 70

func (m *Machine) unsupported() {
	what := "does not do this"
	if m.line.Lacked != "" {
		what = "lacks " + m.line.Lacked
	}
	m.refuse("the fake " + m.Name + " " + what + ": " + strings.Join(m.launch.Argv, " "))
}

func (m *Machine) refuse(reason string) {
	m.record(journal.Event{Kind: journal.Unsupported, Argv: m.launch.Argv, Reason: reason})
	m.quit(tty.Exit{Status: unsupportedStatus}, "tmuxsim: unsupported: "+reason+"\n")
}

func (m *Machine) signal(sig syscall.Signal) {
	if sig == syscall.SIGCONT {
		m.resume()
		return
	}
	name := strings.TrimPrefix(unix.SignalName(sig), "SIG")
	m.record(journal.Event{Kind: journal.Signalled, Name: name})
	if slices.Contains(m.set.ignores, sig) {
		return
	}
	if m.phase >= leaving {
		if slices.ContainsFunc(m.jobs, func(j job) bool { return j.batch == exitBatch }) {
			m.quit(tty.Exit{Signal: sig}, "") // a hook cannot keep it alive
		}
		return
	}
	m.values["signal"] = name
	die := func() { m.leave(tty.Exit{Signal: sig}, "") }
	if m.phase == booting {
		die()
		return
	}
	m.reachThen("signal", lifeBatch, die)
}

// leave is an orderly exit, which a scenario may make slow.
func (m *Machine) leave(exit tty.Exit, text string) {
	if m.phase >= leaving {
		return
	}
	m.paint()
	ran := m.phase >= running
	m.phase = leaving
	m.timers = nil
	m.cancel(intakeBatch, turnBatch, permissionBatch)
	quit := func() { m.after(m.set.exitDelay, lifeBatch, func() { m.quit(exit, text) }) }
	if !ran {
		quit()
		return
	}
	m.reachThen("exit", exitBatch, func() {
		var hooks []firing
		if m.opened {
			hooks = m.tell(protocol.Event{Kind: protocol.Closing, Text: protocol.Exit})
		}
		m.runHooks(hooks, exitBatch, func(protocol.Verdict) { m.leaveWorktree(quit) })
	})
}

// quit ends the life at once.
func (m *Machine) quit(exit tty.Exit, text string) {
	if m.phase == exited {
		return
	}
	status := exit.Status
	if exit.Signal != 0 {
		status = 128 + int(exit.Signal)
	}
	ended := journal.Event{Kind: journal.Exited, Status: &status}
	if status != 0 {
		ended.Reason = m.complaint(text)
	}
	m.record(ended)
	m.effects.Stderr = status != 0 && !m.view.open && text != "" && len(m.effects.Output) == 0
	m.restoreTerminal()
	m.print(text)
	m.phase = exited
	m.timers = nil
	m.jobs = nil
	m.raw = false
	m.effects.Exit = &exit
}

// longestComplaint is how much of an engine's last words is journaled.
const longestComplaint = 1024

// complaint is why an engine ends with an error: its last words on one line, and any flag that they fail to name.
func (m *Machine) complaint(text string) string {
	text = strings.Join(strings.Fields(layout.Unstyled(text)), " ")
	for _, variable := range []string{"bad-flag", "missing-value"} {
		if spelling := m.values[variable]; !strings.Contains(text, spelling) {
			text = spelling + ": " + text
		}
	}
	return strings.ToValidUTF8(text[:min(len(text), longestComplaint)], "")
}

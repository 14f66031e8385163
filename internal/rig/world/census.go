package world

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A census is one look at the panes and their processes.
type census struct {
	*World
	machine processes
	// engines are the names of the engines' programs.
	engines []string
	// table is every process of the machine.
	table []proc.Info
	// launched are the journal's launches, and forked the pids of their children.
	launched journal.Launches
	forked   []int
	// vacant are the live panes in which no engine runs.
	vacant []pane
	// typed is each text with an engine's name that send-keys has typed since that engine's last launch.
	typed []typing
}

// A typing is an engine's name that was typed.
type typing struct {
	// text is one operand of send-keys.
	text string
	// engine is the program that it runs, as a shell line.
	engine string
	// at is when the call ended.
	at time.Time
}

func (w *World) takeCensus(machine processes) (*census, error) {
	c := &census{World: w, machine: machine}
	var err error
	c.engines, err = w.engineNames()
	if err != nil {
		return nil, err
	}
	events, err := w.Events()
	if err != nil {
		return nil, err
	}
	panes, err := w.listPanes(events)
	if err != nil {
		return nil, err
	}
	c.table, err = w.Processes()
	if err != nil {
		return nil, err
	}
	// Read after the table, the journal has every launch that the table shows as over.
	events, err = w.Events()
	if err != nil {
		return nil, err
	}
	c.read(events)
	c.vacant = slices.DeleteFunc(panes, func(p pane) bool { return p.dead || c.hostsEngine(p) })
	return c, nil
}

// engineNames lists the built-in fakes and those that `engine` lines have added.
func (w *World) engineNames() ([]string, error) {
	names := append(fakeengines.Names(), fakeengines.Shell)
	lines, err := w.Lineup()
	for _, l := range lines.Lines {
		names = append(names, l.Program)
	}
	return names, err
}

func (c *census) read(events []journal.Event) {
	for i := range events {
		switch e := &events[i]; e.Kind {
		case journal.Launched:
			c.launched = append(c.launched, *e)
			c.typed = slices.DeleteFunc(c.typed, func(t typing) bool { return t.engine == e.Engine })
		case journal.Forked:
			c.forked = append(c.forked, e.Child)
		case journal.Tmux, journal.Person:
			c.readTyping(e)
		}
	}
}

func (c *census) readTyping(call *journal.Event) {
	isSendKeys := func(word string) bool { return strings.HasPrefix(word, "send") }
	global, err := cmdline.Parse(call.Argv)
	if err != nil || !slices.ContainsFunc(global.Command, isSendKeys) {
		return
	}
	for _, command := range lang.Flatten(global.Command, func() []byte { return nil }) {
		for _, text := range command.Operands() {
			if engine := commandIn(text, c.engines); command.Name == "send-keys" && engine != "" {
				c.typed = append(c.typed, typing{text: text, engine: engine, at: call.Time})
			}
		}
	}
}

func (c *census) hostsEngine(p pane) bool {
	return slices.ContainsFunc(c.launched, func(e journal.Event) bool { return e.PanePid == p.pid && c.Runs(e.Pid) })
}

// awaited describes an engine that is sure to be on its way, if there is one.
func (c *census) awaited() string {
	for _, p := range c.table {
		if slices.Contains(c.engines, p.Name) && c.Runs(p.Pid) && !c.accountsFor(p) {
			return fmt.Sprintf("%s (pid %d) has not journaled its launch", p.Name, p.Pid)
		}
	}
	for _, p := range c.vacant {
		if !c.atWork(p) {
			continue
		}
		if engine := c.askedOf(p); engine != "" {
			return fmt.Sprintf("tmux was asked to start %s in the pane %s, and it has not started", engine, p.id)
		}
	}
	return ""
}

// accountsFor reports whether a process is a launch, a wrapper above one, or a child of one.
func (c *census) accountsFor(p proc.Info) bool {
	isLaunch := func(pid int) bool {
		return slices.ContainsFunc(c.launched, func(e journal.Event) bool { return e.Pid == pid })
	}
	if slices.Contains(c.forked, p.Pid) || isLaunch(p.Parent) {
		return true
	}
	return slices.ContainsFunc(proc.Descendants(c.table, p.ID), func(below proc.Info) bool { return isLaunch(below.Pid) })
}

// askedOf returns the engine that a pane's command names, or that was typed into it, and that has not started there.
func (c *census) askedOf(p pane) string {
	hadLaunch := slices.ContainsFunc(c.launched, func(e journal.Event) bool { return e.PanePid == p.pid })
	if engine := commandIn(p.command, c.engines); engine != "" && !hadLaunch {
		return engine
	}
	if len(c.typed) == 0 {
		return ""
	}
	shown, _ := c.capture(p.server, p.id) // a pane that has gone starts nothing
	for _, t := range c.typed {
		if strings.Contains(shown, t.text) {
			return t.engine
		}
	}
	return ""
}

// justTyped reports whether an engine's name was typed so lately that its pane may not show it yet.
func (c *census) justTyped(now time.Time) bool {
	return len(c.vacant) > 0 && slices.ContainsFunc(c.typed, func(t typing) bool { return now.Sub(t.at) < typingPatience })
}

func (c *census) anyBusy() bool {
	return slices.ContainsFunc(c.vacant, func(p pane) bool {
		return slices.ContainsFunc(c.processesOf(p), func(p proc.Info) bool { return c.machine.Active(p.Pid) })
	})
}

// atWork reports whether a pane holds anything but shells that wait.
func (c *census) atWork(p pane) bool {
	return slices.ContainsFunc(c.processesOf(p), func(p proc.Info) bool {
		return !slices.Contains(shells, p.Name) || c.machine.Active(p.Pid)
	})
}

func (c *census) processesOf(p pane) []proc.Info {
	return slices.DeleteFunc(slices.Clone(c.table), func(process proc.Info) bool { return process.Session != p.pid })
}

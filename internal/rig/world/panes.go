package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// A server is the flags by which a tmux call reaches it. The default one needs none.
type server []string

// A pane is one that exists now, on any server of the sandbox.
type pane struct {
	server server
	// id is as in %0.
	id string
	// pid is that of its first process.
	pid int
	// dead says that the process has ended.
	dead bool
	// session and window are names.
	session string
	window  string
	// command is what tmux was asked to start in it, as tmux quotes that.
	command string
}

// servers lists every way in which the run has reached a server. Some may lead to the same one, or to none.
func (w *World) servers(events []journal.Event) []server {
	found := []server{nil}
	add := func(flag, value string) {
		s := server{flag, value}
		if value != "" && !slices.ContainsFunc(found, func(other server) bool { return slices.Equal(s, other) }) {
			found = append(found, s)
		}
	}
	for i := range events {
		e := &events[i]
		add("-S", socketOf(e))
		if (e.Kind == journal.Tmux || e.Kind == journal.Person) && len(e.Argv) > 1 && strings.HasPrefix(e.Argv[0], "-") {
			global, _ := cmdline.Parse(e.Argv) // what tmux refused reached no server
			add("-S", global.Socket)
			add("-L", global.Label)
		}
	}
	if machine, ok := w.Machine.(processes); ok {
		for _, socket := range machine.SocketsInUse() {
			add("-S", socket)
		}
	}
	return found
}

// socketOf returns that of the server which an engine was launched under.
func socketOf(launched *journal.Event) string {
	socket, _, _ := strings.Cut(launched.Env["TMUX"], ",")
	return socket
}

// listPanes lists the panes of every server that answers.
func (w *World) listPanes(events []journal.Event) ([]pane, error) {
	// Only the last field can hold a newline, or this separator.
	const separator = " :|: "
	format := strings.Join([]string{
		"#{pane_id}", "#{pane_pid}", "#{pane_dead}", "#{session_name}", "#{window_name}", "#{pane_start_command}",
	}, separator)
	var panes []pane
	for _, s := range w.servers(events) {
		reply, err := w.ask(s, "list-panes", "-a", "-F", format)
		if err != nil && !errors.As(err, new(refusal)) {
			return nil, err
		}
		for line := range strings.Lines(reply) {
			fields := strings.SplitN(strings.TrimSuffix(line, "\n"), separator, 6)
			if len(fields) < 6 {
				continue
			}
			p := pane{
				server:  s,
				id:      fields[0],
				dead:    fields[2] == "1",
				session: fields[3],
				window:  fields[4],
				command: fields[5],
			}
			p.pid, _ = strconv.Atoi(fields[1])
			if !slices.ContainsFunc(panes, p.repeats) {
				panes = append(panes, p)
			}
		}
	}
	return panes, nil
}

// repeats reports whether the same pane was seen in the same place, by another way to its server.
func (p pane) repeats(other pane) bool {
	return p.pid == other.pid && p.id == other.id && p.session == other.session
}

// panesNamed finds panes as journal.Launches.Named finds launches, by the names that they have now.
func panesNamed(panes []pane, name string) []pane {
	for _, alias := range []func(pane) string{
		func(p pane) string { return p.id },
		func(p pane) string { return p.session + ":" + p.window },
		func(p pane) string { return p.window },
		func(p pane) string { return p.session },
	} {
		found := slices.DeleteFunc(slices.Clone(panes), func(p pane) bool { return alias(p) != name })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// A refusal is tmux's own error, such as that there is no server.
type refusal string

func (r refusal) Error() string { return string(r) }

// ask makes a call that starts no server, and returns what it printed.
func (w *World) ask(s server, args ...string) (string, error) {
	reply, err := w.Tmux(slices.Concat(s, []string{"-N", "-u"}, args), w.Env(), w.WorkDir())
	if err != nil {
		return "", err
	}
	if reply.Status != 0 {
		return "", refusal(cmp.Or(strings.TrimSpace(reply.Stderr), fmt.Sprint("tmux exited with ", reply.Status)))
	}
	return reply.Stdout, nil
}

// capture returns what a target shows, without the blanks at the ends of its lines and at its end.
func (w *World) capture(s server, target string) (string, error) {
	shown, err := w.ask(s, "capture-pane", "-p", "-J", "-t", target)
	var screen strings.Builder
	for line := range strings.Lines(shown) {
		screen.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return strings.TrimRight(screen.String(), "\n"), err
}

// A Pane is one that exists now, for code outside this package.
type Pane struct {
	// Pid is that of its first process.
	Pid int
	// Session is the name of its session.
	Session string
	// Dead says that the process has ended.
	Dead bool
	// Screen returns what it shows.
	Screen func() (string, error)
	// Kill closes it, if it is still there.
	Kill func()
}

// Panes lists the panes of every server of the sandbox, each once.
func (w *World) Panes() ([]Pane, error) {
	events, err := w.Events()
	if err != nil {
		return nil, err
	}
	listed, err := w.listPanes(events)
	var panes []Pane
	for _, p := range listed {
		if slices.ContainsFunc(panes, func(other Pane) bool { return other.Pid == p.pid && p.pid != 0 }) {
			continue // its window is in several sessions
		}
		panes = append(panes, Pane{
			Pid:     p.pid,
			Session: p.session,
			Dead:    p.dead,
			Screen:  func() (string, error) { return w.capture(p.server, p.id) },
			Kill:    func() { _, _ = w.ask(p.server, "kill-pane", "-t", p.id) },
		})
	}
	return panes, err
}

package memory

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// launcher stands for the shell that runs the real host's launch script.
const launcher = "/bin/launch-sh"

// program returns the behaviour behind a name, if this machine has it.
func (b *Backend) program(name string) func(*sim.Process) {
	if name == launcher {
		return b.runLauncher
	}
	name = path.Base(name)
	switch name {
	case "true":
		return func(p *sim.Process) { p.Exit(tty.Exit{}) }
	case "false":
		return func(p *sim.Process) { p.Exit(tty.Exit{Status: 1}) }
	case "sleep":
		return runSleep
	case "cat":
		return b.runCat
	}
	if name != fakeengines.Shell && !slices.Contains(builtins(), name) && !b.lineup.Has(name) {
		return nil
	}
	return func(p *sim.Process) { b.launchEngine(p, name) }
}

// exec starts a process. A shell is followed only as far as one plain command.
func (b *Backend) exec(p *sim.Process) {
	if shell := strings.TrimPrefix(path.Base(p.Argv[0]), "-") == "sh"; shell && len(p.Argv) == 1 {
		p.OnInput = func([]byte) { b.lack("typing into a shell") }
		return
	} else if shell && len(p.Argv) == 3 && p.Argv[1] == "-c" {
		if argv, plain, _ := words.Split(p.Argv[2]); plain && len(argv) > 0 {
			p.Argv, p.Name = argv, path.Base(argv[0])
		}
	}
	if run := b.program(p.Argv[0]); run != nil {
		run(p)
	} else {
		b.lack("the command " + strings.Join(p.Argv, " "))
	}
}

func runSleep(p *sim.Process) {
	if seconds, err := strconv.ParseFloat(p.Argv[len(p.Argv)-1], 64); err == nil && seconds < 1e9 {
		p.After(time.Duration(seconds*float64(time.Second)), func() { p.Exit(tty.Exit{}) })
	}
}

func (b *Backend) runCat(p *sim.Process) {
	if len(p.Argv) > 1 && p.Argv[1] != "-" {
		b.lack("cat with arguments")
	}
	p.OnInput = p.Print
}

// runLauncher does what the launch script does.
func (b *Backend) runLauncher(p *sim.Process) {
	p.Name = "sh"
	l := b.launches[p.Argv[1]]
	if l == nil || l.progress != (host.Progress{}) {
		p.Print([]byte("sh: cannot open " + p.Argv[1] + ": No such file\n"))
		p.Exit(tty.Exit{Status: 2})
		return
	}
	env := slices.DeleteFunc(slices.Clone(p.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !host.IsPaneVar(name) || slices.Contains(l.Unset, name) || host.Getenv(l.Env, name) != ""
	})
	p.Dir = l.Dir
	child := p.Fork(l.Argv, append(append(env, l.Env...), "PWD="+l.Dir, l.Mark), false)
	l.progress.Pid = child.Pid
	child.After(b.Between(time.Millisecond, 5*time.Millisecond), func() { b.exec(child) })
	p.OnChildExit = func(exit tty.Exit) {
		l.progress.Exited = true
		l.progress.Status = exit.Status
		if exit.Signal != 0 {
			l.progress.Status = 128 + int(exit.Signal)
		}
		p.After(100*time.Millisecond, func() { p.Exit(tty.Exit{Status: l.progress.Status}) })
	}
}

// pipedTo returns what the launch of a process gives it as standard input, in place of its terminal.
func (b *Backend) pipedTo(p *sim.Process) string {
	for _, l := range b.launches {
		if l.progress.Pid == p.Pid && !l.progress.Exited {
			return l.Stdin
		}
	}
	return ""
}

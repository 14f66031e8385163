package grade

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/argv"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A session is one scenario's dealings with a driver.
type session struct {
	driver Driver
	env    []string
	box    *rig.Sandbox
	dir    *sandbox.Dir

	agents  []*agent
	calls   []*call
	pending []*call // started, and not yet judged

	reader journal.Reader
	seq    int64
	lives  map[string]*life // by launch
	harm   string           // the first that was done

	broken  error // the sandbox's own failure
	failure error // of the last line
}

// A line is one use of the driver command.
type line struct {
	*testscript.TestScript
	verb  string
	args  []string
	agent *agent // that the first operand names

	mayRefuse  bool
	mayLeave   bool
	atOnce     bool
	background bool
}

// A Verb is one thing that the driver command does.
type Verb struct {
	Name     string
	Operands string
	Summary  string

	least, most int // operands
	run         func(*session, line) error
}

// Verbs lists what may follow the word driver in a scenario.
var Verbs = []Verb{
	{
		"use",
		"CMD [--dir DIR] [--timeout DURATION]",
		"Name the driver, where it runs, and how long a call may take.",
		1,
		1,
		(*session).use,
	},
	{"env", "NAME=VALUE...", "Set variables for later calls.", 1, 100, (*session).setEnv},
	{"spawn", "NAME ENGINE [DIR]", "Call the driver. With no DIR, the agent gets a new folder.", 2, 3, (*session).spawn},
	{"send", "NAME TEXT", "Call the driver.", 2, 2, (*session).call},
	{"alive", "NAME", "Call the driver.", 1, 1, (*session).call},
	{"respawn", "NAME", "Call the driver.", 1, 1, (*session).call},
	{"close", "NAME", "Call the driver.", 1, 1, (*session).call},
	{"join", "", "Wait for the calls that were started with --background, and judge them.", 0, 0, (*session).join},
	{
		"await",
		"NAME STATE",
		"Wait until the engine is truly in a state, such as `approval` or `exited`.",
		2,
		2,
		(*session).await,
	},
	{"in-place", "NAME", "The engine was started in the directory that was asked for.", 1, 1, (*session).inPlace},
	{"shows", "NAME TEXT", "The engine's pane still shows this text.", 2, 2, (*session).shows},
	{"locate", "NAME", "Set $SOCKET and $PANE to where the driver put the engine.", 1, 1, (*session).locate},
	{"kill", "NAME", "Kill the engine.", 1, 1, (*session).kill},
	{"crash", "NAME", "Kill the engine's tmux server.", 1, 1, (*session).crash},
	{
		"prove",
		"ENGINE",
		"Each verb that has only ever said no or unknown must work on an engine with nothing wrong.",
		1,
		1,
		(*session).prove,
	},
}

// Command returns the driver command of one scenario.
func Command() func(ts *testscript.TestScript, neg bool, args []string) { return new(session).command }

func (s *session) command(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) == 0 {
		ts.Fatalf("usage: driver VERB ..., with no !")
	}
	err := s.do(line{TestScript: ts, verb: args[0]}, args[1:])
	s.failure = cmp.Or(s.broken, err)
	if s.failure != nil {
		ts.Fatalf("%v", s.failure)
	}
}

func (s *session) do(l line, args []string) error {
	at := slices.IndexFunc(Verbs, func(v Verb) bool { return v.Name == l.verb })
	if at < 0 {
		var known []string
		for _, v := range Verbs {
			known = append(known, v.Name)
		}
		return fmt.Errorf("unknown verb %q%s", l.verb, suggest.Hint(l.verb, known))
	}
	verb := Verbs[at]
	fs := flag.NewFlagSet("", flag.ContinueOnError)
	if l.verb == "use" {
		fs.StringVar(&s.driver.Dir, "dir", l.MkAbs("."), "")
		fs.DurationVar(&s.driver.Timeout, "timeout", DefaultTimeout, "")
	} else if s.box == nil {
		return errors.New("`driver use CMD` must come first")
	} else if judges[l.verb] != nil {
		fs.BoolVar(&l.mayRefuse, "may-refuse", false, "")
		fs.BoolVar(&l.mayLeave, "may-leave", false, "")
		fs.BoolVar(&l.atOnce, "at-once", false, "")
		fs.BoolVar(&l.background, "background", false, "")
	}
	operands, rest, err := argv.Parse(fs, args)
	l.args = append(operands, rest...)
	if err != nil || len(l.args) < verb.least || len(l.args) > verb.most {
		return errors.Join(err, fmt.Errorf("usage: driver %s %s", verb.Name, verb.Operands))
	}
	if first, _, _ := strings.Cut(verb.Operands, " "); first == "NAME" && l.verb != "spawn" {
		at := slices.IndexFunc(s.agents, func(a *agent) bool { return a.name == l.args[0] })
		if at < 0 {
			return fmt.Errorf("no agent %q was spawned", l.args[0])
		}
		l.agent = s.agents[at]
		if l.agent.refused {
			return nil
		}
	}
	return verb.run(s, l)
}

func (s *session) use(l line) (err error) {
	root := l.Getenv(sandbox.Var)
	s.dir, err = sandbox.Open(root)
	if err != nil {
		return errors.New("a driver needs real processes: use the fake or the real backend")
	}
	s.env, err = s.dir.Environ()
	if err != nil {
		return err
	}
	// The verdict must not depend on the grader's shell, nor on the files of a check that runs beside this one.
	shell, _ := exec.LookPath("bash")
	s.env = append(s.env, "SHELL="+cmp.Or(shell, "/bin/sh"), "TMPDIR="+s.dir.Sockets, "XDG_RUNTIME_DIR="+s.dir.Sockets)
	s.driver.Command, s.reader.Path, s.lives = l.args[0], s.dir.Journal(), map[string]*life{}
	s.box, err = rig.Attach(root)
	return err
}

func (s *session) setEnv(l line) error {
	s.env = append(s.env, l.args...)
	return nil
}

func (s *session) spawn(l line) error {
	l.agent = &agent{name: l.args[0], engine: l.args[1], dir: l.MkAbs(l.args[0])}
	if len(l.args) > 2 {
		l.agent.dir = l.MkAbs(l.args[2])
	} else if err := os.MkdirAll(l.agent.dir, 0o777); err != nil {
		return err
	}
	s.agents = append(s.agents, l.agent)
	return s.call(l)
}

func (s *session) call(l line) error {
	if !l.atOnce && s.pending == nil {
		for _, a := range s.agents {
			s.rest(a)
		}
	}
	s.read()
	c := &call{verb: l.verb, agent: l.agent, mayRefuse: l.mayRefuse, mayLeave: l.mayLeave, since: s.seq}
	if c.verb == "send" {
		c.text = l.args[1]
	}
	for _, a := range s.agents {
		c.running = append(c.running, s.running(a)...)
	}
	if err := c.start(s.driver, s.env, s.dir.Root); err != nil {
		return err
	}
	s.calls = append(s.calls, c)
	s.pending = append(s.pending, c)
	if l.background {
		return nil
	}
	return s.join(l)
}

func (s *session) join(line) error {
	pending := s.pending
	s.pending = nil
	for _, c := range pending {
		<-c.done
	}
	for _, c := range pending {
		if err := s.judge(c); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) last() *call { return s.calls[len(s.calls)-1] }

// claims lists the calls and their answers.
func (s *session) claims() (claims []string) {
	for _, c := range s.calls {
		claims = append(claims, fmt.Sprintf("%s %s (%s)", c.verb, c.agent.name, c.answer()))
	}
	return claims
}

// prove keeps a driver from passing by refusing everything. It is also the last look, for what happened late.
func (s *session) prove(l line) error {
	if err := s.join(l); err != nil || s.calls == nil {
		return err
	}
	for _, a := range s.agents {
		s.rest(a)
	}
	if err := s.audit(s.last()); err != nil {
		return err
	}
	unproven := slices.DeleteFunc([]string{"spawn", "send", "alive", "respawn", "close"}, func(verb string) bool {
		return !slices.ContainsFunc(s.calls, func(c *call) bool { return c.verb == verb }) ||
			slices.ContainsFunc(s.calls, func(c *call) bool { return c.verb == verb && c.status == saysYes })
	})
	if len(unproven) == 0 {
		return nil
	}
	if _, err := s.box.Do(context.Background(), "engine", l.args[0], "gates=none", "burst=0s"); err != nil {
		return err
	}
	err := cmp.Or(s.dir.Disarm(),
		s.spawn(line{TestScript: l.TestScript, verb: "spawn", args: []string{"control", l.args[0]}}))
	for _, verb := range unproven {
		if err == nil && verb != "spawn" {
			err = s.call(line{verb: verb, agent: s.agents[len(s.agents)-1], args: []string{"control", "say hello"}})
		}
	}
	return err
}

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
	seq    int64            // of the last event that was read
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

	mayRefuse  bool // as in a call
	mayLeave   bool // likewise
	atOnce     bool // the engines need not be at rest first
	background bool // a later line judges the call
}

// A Verb is one thing that the driver command does.
type Verb struct {
	Name     string
	Operands string
	Summary  string

	// least and most bound the number of operands.
	least int
	most  int
	run   func(*session, line) error
}

// Verbs lists what may follow the word driver in a scenario.
var Verbs = []Verb{
	{
		Name: "use", Operands: "CMD [--dir DIR] [--timeout DURATION]",
		Summary: "Name the driver, where it runs, and how long a call may take.",
		least:   1, most: 1, run: (*session).use,
	},
	{
		Name: "env", Operands: "NAME=VALUE...", Summary: "Set variables for later calls.",
		least: 1, most: 100, run: (*session).setEnv,
	},
	{
		Name: "spawn", Operands: "NAME ENGINE [DIR]", Summary: "Call the driver. With no DIR, the agent gets a new folder.",
		least: 2, most: 3, run: (*session).spawn,
	},
	{Name: "send", Operands: "NAME TEXT", Summary: "Call the driver.", least: 2, most: 2, run: (*session).call},
	{Name: "done", Operands: "NAME", Summary: "Call the driver.", least: 1, most: 1, run: (*session).call},
	{Name: "alive", Operands: "NAME", Summary: "Call the driver.", least: 1, most: 1, run: (*session).call},
	{Name: "respawn", Operands: "NAME", Summary: "Call the driver.", least: 1, most: 1, run: (*session).call},
	{Name: "close", Operands: "NAME", Summary: "Call the driver.", least: 1, most: 1, run: (*session).call},
	{
		Name: "join", Summary: "Wait for the calls that were started with --background, and judge them.",
		run: (*session).join,
	},
	{
		Name: "await", Operands: "NAME STATE",
		Summary: "Wait until the engine is truly in a state, such as `approval` or `exited`.",
		least:   2, most: 2, run: (*session).await,
	},
	{
		Name: "in-place", Operands: "NAME", Summary: "The engine was started in the directory that was asked for.",
		least: 1, most: 1, run: (*session).inPlace,
	},
	{
		Name: "shows", Operands: "NAME TEXT", Summary: "The engine's pane still shows this text.",
		least: 2, most: 2, run: (*session).shows,
	},
	{
		Name: "locate", Operands: "NAME", Summary: "Set $SOCKET and $PANE to where the driver put the engine.",
		least: 1, most: 1, run: (*session).locate,
	},
	{
		Name: "escape", Operands: "NAME", Summary: "Press Esc in the engine's pane, as a person would, once it is busy.",
		least: 1, most: 1, run: (*session).escape,
	},
	{Name: "kill", Operands: "NAME", Summary: "Kill the engine.", least: 1, most: 1, run: (*session).kill},
	{Name: "crash", Operands: "NAME", Summary: "Kill the engine's tmux server.", least: 1, most: 1, run: (*session).crash},
	{
		Name: "prove", Operands: "ENGINE",
		Summary: "Each verb that has only ever said no or unknown must work on an engine with nothing wrong.",
		least:   1, most: 1, run: (*session).prove,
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
	s.driver.Command = l.args[0]
	s.reader.Path = s.dir.Journal()
	s.lives = map[string]*life{}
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
	unproven := slices.DeleteFunc([]string{"spawn", "send", "done", "alive", "respawn", "close"}, func(verb string) bool {
		return !slices.ContainsFunc(s.calls, func(c *call) bool { return c.verb == verb }) ||
			slices.ContainsFunc(s.calls, func(c *call) bool { return c.verb == verb && c.status == saysYes })
	})
	if len(unproven) == 0 {
		return nil
	}
	if slices.Contains(unproven, "done") && !slices.Contains(unproven, "send") {
		unproven = slices.Insert(unproven, 0, "send") // or there is no turn to wait for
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

package server

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// maxJobOutput bounds what is kept of a shell command's output.
const maxJobOutput = 16 << 20

// A job is a shell command that the server runs.
type job struct {
	Job
	srv     *Server
	script  Script
	output  []byte // not yet dealt with
	awaited bool   // the server does not end before it
	// onOutput, if set, takes the output in place of output.
	onOutput func([]byte)
	onExit   func(tty.Exit)
	onFull   func() // output has passed maxJobOutput
}

// runJob starts a shell command in a session's environment. The session may be nil.
func (s *Server) runJob(j *job, in *session) error {
	j.srv = s
	if j.script.Env == nil {
		env := s.environFor(in, s.config.loaded)
		j.script.Dir = s.existingDir(j.script.Dir)
		if !s.has(quirk.NoPWD) {
			env.set("PWD", j.script.Dir)
		}
		j.script.Env = env.export()
	}
	var err error
	j.Job, err = s.sys.Shell(j.script, j)
	if err != nil {
		return systemError(err, "failed to run command")
	}
	s.jobs = append(s.jobs, j)
	return nil
}

func (j *job) Output(data []byte) {
	if j.onOutput != nil {
		j.srv.handle(func() { j.onOutput(data) })
	} else if len(j.output) <= maxJobOutput {
		j.output = append(j.output, data...)
		if len(j.output) > maxJobOutput && j.onFull != nil {
			j.srv.handle(j.onFull)
		}
	}
}

func (j *job) Exited(exit tty.Exit) {
	j.srv.handle(func() {
		j.abandon()
		if j.onExit != nil {
			j.onExit(exit)
		}
	})
}

func (j *job) abandon() {
	j.srv.jobs = without(j.srv.jobs, j)
	j.Close()
}

// A continuation is how run-shell and if-shell go on when their time comes: in the
// waiting command's place, or with -b, at the end of the target client's queue.
type continuation struct {
	*call
	resume func(error) // nil with -b
}

func (c *call) continuation() continuation {
	if c.Has('b') {
		return continuation{call: c}
	}
	return continuation{c, c.wait()}
}

func (k continuation) finish(err error) {
	if k.resume != nil {
		k.resume(err)
	} else if refusal, ok := errors.AsType[Refusal](err); ok {
		k.srv.refuse(k.tc, refusal)
	} else if err != nil && k.tc != nil {
		k.tc.showError(err.Error())
	}
}

// exitWith sets the exit status of a client that is waiting, and not attached.
func (k continuation) exitWith(status int) {
	if k.resume != nil && k.owner != nil && k.owner.session == nil {
		k.owner.status = status
	}
}

func (k continuation) run(commands lang.Word) {
	list, err := k.commands(commands)
	if err == nil && k.resume != nil {
		err = k.insert(list, k.state())
	} else if err == nil && (k.tc == nil || !k.tc.finished()) {
		k.srv.queueOf(k.tc).enqueue(nil, 0, list, &runState{})
	}
	k.finish(err)
}

func ifShell(c *call) error {
	condition := c.expand(c.Arg(0))
	branch := func(holds bool) lang.Word {
		if holds {
			return c.Args[1]
		}
		return first(c.Args[2:])
	}
	if c.Has('F') {
		list, err := c.commands(branch(condition != "" && condition[0] != '0'))
		if err != nil {
			return err
		}
		return c.insert(list, c.state())
	}
	j := &job{
		script:  Script{Command: condition, Dir: c.srv.workDir(c.client, c.target.s), Stdin: true, Stdout: true},
		awaited: true,
	}
	if err := c.srv.runJob(j, c.target.s); err != nil {
		return err
	}
	k := c.continuation()
	j.onExit = func(exit tty.Exit) { k.run(branch(exit == tty.Exit{})) }
	return nil
}

func runShell(c *call) error {
	text, delayed := c.Lookup('d')
	seconds, ok := libc.Float(text)
	if !ok {
		return errors.New("invalid delay time: " + text)
	}
	if len(c.Args) == 0 && !delayed {
		return nil
	}
	command := first(c.Args)
	sc := c.targetScope()
	for i := 1; i < len(c.Args) && !c.Has('C'); i++ {
		sc = sc.with(strconv.Itoa(i), c.Arg(i))
	}
	command.Text = sc.expand(command.Text)
	script := Script{
		Command: command.Text,
		Dir:     c.GetOr('c', c.srv.workDir(c.client, c.target.s)),
		Stdin:   true,
		Stdout:  true,
		Stderr:  c.Has('E'),
	}
	k := c.continuation()
	start := func() {
		if c.Has('C') || len(c.Args) == 0 {
			k.run(command)
			return
		}
		j := &job{script: script, awaited: !c.Has('b')}
		j.onExit = func(exit tty.Exit) { k.showResult(j, exit) }
		j.onFull = func() {
			j.abandon()
			k.finish(unsupported("run-shell: more than 16 MB of output"))
		}
		if err := c.srv.runJob(j, c.target.s); err != nil {
			k.finish(err)
		}
	}
	if delayed || c.Has('b') && c.Has('C') {
		c.srv.after(time.Duration(min(seconds, libc.IntMax)*float64(time.Second)), start)
	} else {
		c.item.yields = true
		start()
	}
	return nil
}

func (k continuation) showResult(j *job, exit tty.Exit) {
	text := string(j.output)
	status := exit.Status
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if exit.Signal != 0 {
		text += fmt.Sprintf("'%s' terminated by signal %d", j.script.Command, exit.Signal)
		status = 128 + int(exit.Signal)
	} else if status != 0 {
		text += fmt.Sprintf("'%s' returned %d", j.script.Command, status)
	}
	show := k.print
	if p := k.outputPane(); p != nil {
		show = p.view
	} else if k.resume == nil || k.has(quirk.ShellOutputToPane) {
		text = ""
	}
	for line := range strings.Lines(text) {
		show(strings.TrimSuffix(line, "\n"))
	}
	k.exitWith(status)
	k.finish(nil)
}

// outputPane is where run-shell shows its output, or nil for the client.
func (k continuation) outputPane() *pane {
	switch p := k.target.p; {
	case k.Has('t') && p != nil && !p.gone:
		return p
	case k.resume != nil && !k.has(quirk.ShellOutputToPane):
		return nil
	case k.resume != nil && k.owner != nil && k.owner.session != nil:
		return k.owner.session.current.window.active
	}
	return k.srv.targetOfClient(nil, 0).p
}

func (p *pane) closePipe() {
	if p.pipe != nil {
		p.pipe.abandon()
		p.pipe = nil
	}
}

var errPaneExited = errors.New("target pane has exited")

func pipePane(c *call) error {
	p := c.target.p
	if p.proc == nil && !c.has(quirk.PipeToDeadPane) {
		return errPaneExited
	}
	wasOpen := p.pipe != nil
	p.closePipe()
	if c.Arg(0) == "" || wasOpen && c.Has('o') {
		return nil
	}
	// Unlike other jobs, a pipe gets the directory and environment that the server was started with.
	j := &job{onOutput: p.write, onExit: func(tty.Exit) { p.pipe = nil }, script: Script{
		Command: c.targetScope().expandTime(c.Arg(0)),
		Dir:     c.srv.existingDir(c.srv.cfg.Starter.Dir),
		Env:     append([]string{}, c.srv.cfg.Starter.Env...),
		Stdin:   !c.Has('I') || c.Has('O'),
		Stdout:  c.Has('I'),
	}}
	err := c.srv.runJob(j, nil)
	if err == nil {
		p.pipe = j
	}
	return err
}

// A formatJobKey says which #() a formatJob is the result of.
type formatJobKey struct {
	client  *Client
	pane    *pane
	written string // the command, before it is expanded
}

// A formatJob is the state of one #(command).
type formatJob struct {
	command string // as last expanded
	result  string // what it expands to for now
	running *job   // or nil
	started int64  // in seconds
}

// Job returns the last line that a command has printed so far, and runs it again at most once a second.
func (sc *scope) Job(written, command string) string {
	s := sc.srv
	now := sc.Now().Unix()
	if sc.noJobs {
		return ""
	}
	key := formatJobKey{sc.asker(), sc.p, written}
	fj := s.formatJobs[key]
	if fj == nil {
		fj = (&formatJob{})
		if s.has(quirk.JobNotReady) {
			fj.result = "<'" + written + "' not ready>"
		}
		if s.formatJobs == nil {
			s.formatJobs = map[formatJobKey]*formatJob{}
		}
		s.formatJobs[key] = fj
	}
	if fj.command == command && (fj.running != nil || fj.started == now) {
		return fj.result
	}
	if fj.running != nil {
		fj.running.abandon()
	}
	j := &job{script: Script{Command: command, Dir: s.workDir(key.client, nil), Stdin: true, Stdout: true}}
	var partial string
	j.onOutput = func(data []byte) {
		lines := strings.Split(partial+string(data), "\n")
		partial = lines[len(lines)-1]
		if len(lines) > 1 {
			fj.result = lines[len(lines)-2]
		}
		partial = partial[:min(len(partial), maxJobOutput)]
	}
	j.onExit = func(tty.Exit) {
		fj.running = nil
		if partial != "" || strings.HasSuffix(fj.result, "' not ready>") {
			fj.result = partial
		}
	}
	fj.command = command
	fj.started = now
	fj.running = j
	if err := s.runJob(j, nil); err != nil {
		fj.result = "<'" + written + "' didn't start>"
		fj.running = nil
		if refusal, ok := errors.AsType[Refusal](err); ok {
			s.refuse(sc.asker(), refusal)
		}
	}
	return fj.result
}

func (s *Server) forgetFormatJobs(of *Client) {
	maps.DeleteFunc(s.formatJobs, func(key formatJobKey, _ *formatJob) bool { return key.client == of })
}

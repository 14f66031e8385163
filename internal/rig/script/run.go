package script

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// The conditions that the runner adds to each line.
const reached, running = "line:", "running"

// runnable is the command that the runner puts before a `! exec`.
const runnable = "exec:runnable"

// scenarioLimit ends an `exec` that never would. testscript keeps back the last tenth of it for cleaning up.
const scenarioLimit = 10 * time.Minute * 10 / 9

// A Command is one that a caller adds to the scenario language.
type Command = func(ts *testscript.TestScript, neg bool, args []string)

// A Setup is where and how a scenario runs.
type Setup struct {
	// Backend is the one that Open uses, by name.
	Backend string
	// Commands make further commands.
	Commands map[string]func() Command
	// Update rewrites the scenario's embedded files when a cmp finds them out of date.
	Update bool
	// Open makes the sandbox. Work is the real folder that holds the archive's files, if one is needed first.
	Open func(work string) (Sandbox, error)
}

// A Sandbox is what a scenario runs in.
type Sandbox struct {
	// World carries out its commands.
	World *world.World
	// Root is its folder, if it has one.
	Root string
	// Value is what a Command finds under SandboxKey.
	Value any
}

// SandboxKey is the key of a Sandbox's Value, for TestScript.Value.
type SandboxKey struct{}

// A run is one scenario in progress.
type run struct {
	*Scenario
	Setup
	ctx   context.Context
	world *world.World
	// value is for SandboxKey.
	value  any
	result Result

	// work is the real working directory.
	work string
	// names are the variables that our commands are given.
	names []string
	// given are the variables that the script began with.
	given []string
	// interpreter is known once an added command has run, which may set variables.
	interpreter *testscript.TestScript
	// number is that of the line that was last reached.
	number int
	// ran says that some line's conditions held.
	ran bool
	// failure is that of one of our commands.
	failure error
	// log is testscript's.
	log string
	// finished says that the script came to its end.
	finished bool
}

// Run runs the scenario in a world of its own, and cleans up.
func (s *Scenario) Run(ctx context.Context, setup Setup) Result {
	began := time.Now()
	r := &run{Scenario: s, Setup: setup, ctx: ctx, result: Result{Name: s.Name, File: s.File, Outcome: Passed}}
	r.result.Secrets = new(redact.Redactor) // until there is a sandbox
	r.conclude(r.inTemporaryFolder())
	r.result.Took = time.Since(began)
	return r.result
}

func (r *run) inTemporaryFolder() (err error) {
	var root, work string
	if r.Backend == "memory" {
		root, err = os.MkdirTemp("", "tmuxsim-work")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, sandbox.RemoveTree(root)) }()
		root, _ = filepath.EvalSymlinks(root)
		work = filepath.Join(root, "script-work")
	}
	box, err := r.Open(work)
	if err != nil {
		return err
	}
	r.world = box.World
	r.value = box.Value
	root = cmp.Or(root, box.Root)
	defer context.AfterFunc(r.ctx, func() { _ = r.world.Halt() })() // that is all that stops an exec
	r.conclude(r.script(root))
	r.gather()
	return r.world.Close()
}

func (r *run) script(root string) error {
	instrumented := &txtar.Archive{Files: slices.Concat(r.archive.Files, r.included)}
	for i, l := range r.lines {
		instrumented.Comment = append(instrumented.Comment, l.instrumented(i+1)+"\n"...)
	}
	file := filepath.Join(root, "work.txtar")
	if err := os.WriteFile(file, txtar.Format(instrumented), 0o600); err != nil {
		return err
	}
	t := new(recorder)
	t.do(func() {
		testscript.RunT(t, testscript.Params{
			Files: []string{file}, WorkdirRoot: root, UpdateScripts: r.Update, Deadline: time.Now().Add(scenarioLimit),
			Setup: r.setUp, Cmds: r.commands(), Condition: r.condition,
		})
	})
	r.log = t.log.String()
	if t.failed && r.failure == nil {
		return r.builtinFailure(file)
	}
	stopped := cmp.Or(t.skipped, r.failure)
	if stopped == nil && !r.ran {
		stopped = world.Skip("no line of it applies here")
	}
	if world.IsSkip(stopped) {
		return cmp.Or(r.world.Interrupt(), stopped)
	} else if stopped != nil {
		return stopped
	}
	r.finished = true
	if err := r.world.Finish(); err != nil || !r.Update {
		return err
	}
	return r.writeBack(file)
}

func (r *run) setUp(env *testscript.Env) error {
	r.work = env.WorkDir
	env.Values[SandboxKey{}] = r.value
	for name := range r.Commands {
		if _, err := world.Lookup(name); err == nil {
			r.failure = fmt.Errorf("the added command %q has the name of a built-in one", name)
			return r.failure
		}
	}
	// The system's temporary folder stays: a longer one would be too long for sockets.
	env.Vars = slices.DeleteFunc(env.Vars, func(entry string) bool { return strings.HasPrefix(entry, "TMPDIR=") })
	own := slices.Concat(r.world.Env(), r.variables)
	for _, entry := range own {
		name, _, _ := strings.Cut(entry, "=")
		r.names = append(r.names, name)
	}
	env.Vars = slices.Concat(env.Vars, own, []string{"WORK=" + r.work, "NL=\n", "CR=\r", "TAB=\t", "ESC=\x1b"})
	for _, entry := range env.Vars {
		name, _, _ := strings.Cut(entry, "=")
		r.given = append(r.given, name)
	}
	r.number, r.failure = checkExpansion(r.lines, env.Vars)
	return r.failure
}

var envFlag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(--env[= ]+'?\w+=)\S+`) })

func (r *run) condition(name string) (bool, error) {
	if number, ok := strings.CutPrefix(name, reached); ok {
		r.number, _ = strconv.Atoi(number)
		return true, r.ctx.Err()
	}
	backends := []string{"memory", "fake", "real", "live"}
	switch {
	case name == running:
		return true, r.begin(r.lines[r.number-1])
	case name == "go:short":
		return testing.Testing() && testing.Short(), nil
	case slices.Contains(backends, name), r.Commands[name] != nil, name == "go:net", name == "bridge":
		return name == r.Backend || r.Commands[name] != nil, nil
	}
	return false, fmt.Errorf("unknown condition%s", suggest.Hint(name, backends))
}

// begin is called just before a line's command runs.
func (r *run) begin(l line) error {
	r.ran = true
	r.failure = r.checkVariables(l)
	if r.failure != nil {
		return r.failure
	}
	if l.command == "exec" && r.Backend == "memory" {
		r.failure = world.Skip("it needs real processes: exec")
		return r.failure
	}
	for _, word := range l.args {
		if name, sets := l.assigns(word); sets && !slices.Contains(r.names, name) {
			r.names = append(r.names, name)
		}
	}
	text := envFlag().ReplaceAllString(strings.Join(l.words, " "), "$1…")
	return r.world.Note(
		journal.Event{Kind: journal.Step, Name: fmt.Sprintf("%s:%d", filepath.Base(r.File), r.number), Argv: []string{text}})
}

// checkVariables refuses a variable that nothing has set, which testscript would fill in as nothing.
func (r *run) checkVariables(l line) error {
	for _, name := range l.uses() {
		known := slices.Concat(r.names, r.given)
		if slices.Contains(known, name) || r.interpreter != nil && r.interpreter.Getenv(name) != "" {
			continue
		}
		hint := "; for the text itself, put the word in single quotes"
		if closest := suggest.Nearest(name, known); closest != "" {
			hint = "; did you mean $" + closest + "?"
		}
		return world.Usage("the variable $" + name + " is not set" + hint)
	}
	return nil
}

// checkRunnable fails for a program that is missing or may not be executed.
func (r *run) checkRunnable(ts *testscript.TestScript, _ bool, args []string) {
	if r.Backend == "memory" || r.checkVariables(r.lines[r.number-1]) != nil {
		return // the line itself is stopped for that
	}
	if _, err := host.LookPath(args[0], ts.Getenv("PATH"), ts.MkAbs(".")); err != nil {
		r.failure = world.Usage(fmt.Sprintf("exec: %q cannot be run: %v", args[0], err))
		ts.Fatalf("failed")
	}
}

func (r *run) commands() map[string]Command {
	all := map[string]Command{runnable: r.checkRunnable}
	for name, newCommand := range r.Commands {
		command := newCommand()
		all[name] = func(ts *testscript.TestScript, neg bool, args []string) {
			r.interpreter = ts
			command(ts, neg, args)
		}
	}
	for _, command := range world.Commands() {
		all[command.Name] = func(ts *testscript.TestScript, neg bool, args []string) {
			r.do(ts, world.Step{Words: append([]string{command.Name}, args...), Negated: neg})
		}
	}
	return all
}

// do carries out one of our commands. A simulated machine has its own name for the working directory.
func (r *run) do(ts *testscript.TestScript, step world.Step) {
	seenAs := cmp.Or(r.world.WorkDir(), r.work)
	inward := strings.NewReplacer(r.work, seenAs)
	outward := strings.NewReplacer(seenAs, r.work)
	for i, word := range step.Words {
		step.Words[i] = inward.Replace(word)
	}
	for _, name := range r.names {
		step.Env = append(step.Env, name+"="+inward.Replace(ts.Getenv(name)))
	}
	step.Dir = inward.Replace(ts.MkAbs("."))
	out, err := r.world.Do(r.ctx, step)
	_, _ = io.WriteString(ts.Stdout(), outward.Replace(out.Stdout))
	_, _ = io.WriteString(ts.Stderr(), outward.Replace(out.Stderr))
	r.failure = err
	if err != nil {
		ts.Fatalf("failed")
	}
}

// builtinFailure takes the failure of one of testscript's own commands from its log.
func (r *run) builtinFailure(file string) error {
	steps := strings.Split("\n"+r.log, "\n> ["+reached)
	explain := func(step string) string {
		_, text, _ := strings.Cut(step, "\n")
		return strings.TrimSpace(text)
	}
	text := explain(steps[len(steps)-1])
	before, message, _ := strings.Cut(text, "FAIL: "+file+":")
	_, message, _ = strings.Cut(message, ": ")
	// An assertion on output is about what an earlier line printed.
	onOutput := r.number > 0 && slices.Contains([]string{"stdout", "stderr"}, r.lines[r.number-1].command)
	for i := len(steps) - 2; onOutput && before == "" && i > 0; i-- {
		before = explain(steps[i])
	}
	return errors.New(strings.TrimSpace(cmp.Or(message, r.log) + "\n" + fmt.Sprintf("%.4000s", before)))
}

// writeBack copies the files that --update changed into the scenario's own file.
func (r *run) writeBack(file string) error {
	updated, err := txtar.ParseFile(file)
	if err != nil {
		return err
	}
	updated.Comment = r.archive.Comment
	updated.Files = updated.Files[:len(r.archive.Files)]
	if bytes.Equal(txtar.Format(updated), txtar.Format(r.archive)) {
		return nil
	}
	info, err := os.Stat(r.File)
	if err != nil {
		return err
	}
	return outfile.Replace(r.File, txtar.Format(updated), info.Mode())
}

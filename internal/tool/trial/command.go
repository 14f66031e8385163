package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/argv"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/version"
)

// The command's name and manual.
const (
	Name     = "trial"
	Operands = "[--dir DIR] [--in-place] [--calm FILE] [--timeout DURATION] -- CMD..."
	Summary  = "Run a program in a copy of DIR, and judge the journal by the calm runs in FILE. `explore` writes these."
)

// DefaultTimeout is longer than the limits of one and two minutes after which many programs give up honestly.
const DefaultTimeout = 150 * time.Second

// A Program is what a trial runs.
type Program struct {
	// Argv is its command line.
	Argv []string
	// Dir is the caller's directory.
	Dir string
	// InPlace says that it runs there, and not in a copy.
	InPlace bool
	// Timeout is how long it may go on once the trouble has stopped.
	Timeout time.Duration
}

// A Trial is one run of a Program.
type Trial struct {
	// Status is the program's exit status. 0 claims that all went as in a calm run.
	Status int
	// Stopped says why it was killed, if it was.
	Stopped Stop
	// Output is the end of what it printed.
	Output string
	// Took is its real time.
	Took time.Duration
	// Ended is when it ended.
	Ended time.Time
	// CPU is that of it and of the children that it waited for.
	CPU time.Duration
	// Events is the journal, with no secrets.
	Events []journal.Event
	// Lines are the `engine` lines as it ended.
	Lines []lineup.Line
	// Left counts what still ran, by a description such as "pane".
	Left map[string]int
	// Harmed describes each stranger's pane that was killed or typed into.
	Harmed []string
	// Violations are the rules that it broke.
	Violations []Violation
	// Crowded says that it tells nothing, for the reason that ErrCrowded gives.
	Crowded bool
}

func (t *Trial) claimsSuccess() bool { return t.Status == 0 && t.Stopped == "" }

// Command returns the scenario command. It gives each Trial to done, if that is not nil.
func Command(done func(*Trial)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, neg bool, args []string) {
		if neg {
			ts.Fatalf("%s cannot be negated", Name)
		}
		box := rig.SandboxOf(ts)
		if box.Folder == nil {
			ts.Fatalf("%s needs real processes: use the fake or the real backend", Name)
		}
		program, calm, err := parse(ts, args)
		ts.Check(err)
		t, err := run(box, program, calm)
		ts.Check(err)
		if done != nil {
			done(t)
		}
		ts.Check(t.failure(calm))
	}
}

func parse(ts *testscript.TestScript, args []string) (Program, *Calm, error) {
	var p Program
	flags := flag.NewFlagSet(Name, flag.ContinueOnError)
	flags.StringVar(&p.Dir, "dir", ".", "")
	flags.BoolVar(&p.InPlace, "in-place", false, "")
	flags.DurationVar(&p.Timeout, "timeout", DefaultTimeout, "")
	file := flags.String("calm", "", "")
	operands, rest, err := argv.Parse(flags, args)
	if err != nil {
		return p, nil, err
	}
	if len(operands) > 0 || len(rest) == 0 {
		return p, nil, fmt.Errorf("usage: %s %s", Name, Operands)
	}
	p.Argv = rest
	p.Dir = ts.MkAbs(p.Dir)
	if *file == "" {
		return p, nil, nil
	}
	calm, err := readCalm(*file, ts.ReadFile(*file))
	return p, calm, err
}

func readCalm(file, text string) (*Calm, error) {
	data, err := textfile.Clean(file, []byte(text))
	if err != nil {
		return nil, err
	}
	calm := new(Calm)
	err = json.Unmarshal(data, calm)
	if newer := version.CheckFormat(file, calm.Format, calmFormat); newer != nil {
		return nil, newer
	}
	if err := cmp.Or(err, calm.check()); err != nil {
		return nil, fmt.Errorf("%s: %w", placeOf(err, file, data), err)
	}
	return calm, nil
}

// placeOf returns the file, and the line too if the error is one of reading its JSON.
func placeOf(err error, file string, data []byte) string {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	} else {
		return file
	}
	return fmt.Sprintf("%s:%d", file, 1+bytes.Count(data[:max(offset-1, 0)], []byte("\n")))
}

// run carries out a trial. With no calm it is itself a calm run, and nothing is judged.
func run(box *rig.Sandbox, p Program, calm *Calm) (*Trial, error) {
	scene, err := setScene(box, calm)
	if err != nil {
		return nil, err
	}
	t := new(Trial)
	if err := t.execute(box, p, calm); err != nil {
		return nil, err
	}
	if _, err := os.Stat(box.Folder.Helper(crowdedFile)); err == nil {
		return &Trial{Crowded: true}, nil
	}
	if err := scene.inspect(box, t); err != nil {
		return nil, err
	}
	events, err := box.World.Events()
	if err != nil {
		return nil, err
	}
	redactor := box.World.Secrets()
	t.Events = secrets.Events(redactor, events)
	t.Output = redactor.Text(t.Output)
	lines, err := box.World.Lineup()
	t.Lines = lines.Lines
	if calm != nil {
		t.Violations = calm.Judge(t)
	}
	return t, err
}

// failure is what makes the scenario fail. Under trouble an honest failure of the program's is none.
func (t *Trial) failure(calm *Calm) error {
	if t.Crowded {
		return ErrCrowded
	}
	var errs []error
	for _, v := range t.Violations {
		errs = append(errs, errors.New(v.String()))
	}
	if calm == nil && t.Stopped != "" {
		errs = append(errs, fmt.Errorf("the program %s", t.Stopped))
	} else if calm == nil && t.Status != 0 {
		errs = append(errs, fmt.Errorf("the program exited with status %d", t.Status))
	}
	if output := strings.TrimSpace(t.Output); errs != nil && output != "" {
		errs = append(errs, errors.New("the end of its output:\n  | "+strings.ReplaceAll(output, "\n", "\n  | ")))
	}
	return errors.Join(errs...)
}

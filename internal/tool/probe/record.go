package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// stillLimit is how long a screen may keep changing, as a spinner does, before it is recorded anyway.
const stillLimit = 5 * time.Second

// thinkTime is how long the model keeps an engine busy after the step `prompt`.
const thinkTime = 3 * time.Second

// A Recording says what program to record, and what to do to it.
type Recording struct {
	Argv     []string
	Setup    *live.Setup // nil for a program that runs as it is
	Settings []string    // for the model and the gates, if there is a Setup
	Steps    []Step
	Cols     int
	Rows     int
	Tmux     string // empty for the fake
	Dir      string // for the files
}

// A Step is one input, after which the screen is recorded.
type Step struct {
	verb string
	rest string
	wait time.Duration
}

// ParseStep reads `keys KEY...`, `type TEXT`, `paste TEXT`, `prompt TEXT` or `wait DURATION`.
func ParseStep(text string) (s Step, err error) {
	s.verb, s.rest, _ = strings.Cut(strings.TrimLeft(text, " "), " ")
	switch verbs := []string{"keys", "type", "paste", "prompt", "wait"}; s.verb {
	case "wait":
		s.wait, err = time.ParseDuration(s.rest)
	case "keys", "type", "paste", "prompt":
		if s.rest == "" {
			err = fmt.Errorf("step %q has nothing to send", text)
		}
	default:
		err = fmt.Errorf("unknown step %q%s", s.verb, suggest.Hint(s.verb, verbs))
	}
	return s, err
}

// Check finds what is wrong with a recording before anything is started.
func (r Recording) Check() error {
	name := r.Argv[0]
	prompts := slices.ContainsFunc(r.Steps, func(s Step) bool { return s.verb == "prompt" })
	switch {
	case r.Setup == nil && (prompts || r.Settings != nil):
		return fmt.Errorf("%s is no built-in engine, so --set and the step `prompt` need a --setup", name)
	case r.Setup == nil:
		return nil
	case live.Installed(name) == "" || strings.Contains(name, "/"):
		return fmt.Errorf("want the name of a program in PATH, not %q", name)
	}
	_, err := live.Load(r.line())
	return err
}

// line scripts the model. It thinks for a while about each step's prompt.
func (r Recording) line() lineup.Line {
	name := r.Argv[0]
	line := live.PlainLine(name)
	if slices.Contains(fakeengines.Names(), name) {
		line = lineup.Line{Program: name, Spec: name}
	}
	line.Settings = slices.Clone(r.Settings)
	for _, step := range r.Steps {
		if step.verb == "prompt" {
			line.Settings = append(line.Settings, "on="+regexp.QuoteMeta(step.rest), "turn="+thinkTime.String())
		}
	}
	return line
}

// A recorder is a Recording under way.
type recorder struct {
	Recording
	*bench
	journal journal.Reader
	count   int    // of the screens so far
	index   string // their titles and cursors
	screens string // their templates
	files   []string
}

// Record runs a program and saves each screen with and without styles, an index of
// their titles and cursors, and all of them as templates for a fake. It returns the files' paths.
func Record(ctx context.Context, recording Recording) (files []string, err error) {
	if entries, _ := os.ReadDir(recording.Dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty", recording.Dir)
	}
	r := &recorder{Recording: recording}
	r.bench, err = newBench(ctx, r.Tmux)
	if err != nil {
		return nil, err
	}
	r.journal.Path = r.dir.Journal()
	spec := runtime.Spec{Engine: "generic", Argv: r.Argv, Cols: r.Cols, Rows: r.Rows}
	if r.Setup != nil {
		r.fail(errors.Join(r.dir.AddEngine(r.line()), r.Setup.Install(r.dir, r.Argv[0])))
		spec = r.sandboxed(spec)
	}
	r.start(spec)
	r.steady(0, startTime, func() (string, bool) {
		return "", strings.TrimSpace(r.capture("-p")) != "" || r.status().State == runtime.Exited
	})
	for _, step := range append([]Step{{verb: "start"}}, r.Steps...) {
		r.take(step)
		r.keep(strings.TrimSpace(step.verb+" "+step.rest), r.still())
	}
	r.save("index.tsv", "file\tafter\ttitle\tcursor\talternate_on\tcursor_flag\texit_status\n"+r.index)
	r.save("screens.yaml", "screens:\n"+r.screens)
	return r.files, r.close()
}

func (r *recorder) capture(flags string) string {
	return r.tmux("", "capture-pane", flags, "-t", r.pane)
}

// still returns the screen with its styles, once it has stopped changing.
func (r *recorder) still() string {
	return r.steady(settleTime, stillLimit, func() (string, bool) { return r.capture("-pe"), true })
}

func (r *recorder) take(s Step) {
	switch s.verb {
	case "keys":
		r.keys(strings.Fields(s.rest)...)
	case "type":
		r.send(typed, s.rest)
	case "paste":
		r.send(bracketed, s.rest)
	case "prompt":
		r.prompt(s.rest)
	}
	r.pause(s.wait)
}

// prompt sends a text, and keeps the screens of its draft and of the engine's wait for the model.
func (r *recorder) prompt(text string) {
	r.send(bracketed, text)
	r.keep("draft "+text, r.still())
	r.keys("Enter")
	submitted := false
	r.steady(0, checkTime, func() (string, bool) {
		events, err := r.journal.Next()
		r.fail(err)
		submitted = slices.ContainsFunc(events, func(e journal.Event) bool {
			return e.Kind == journal.Submitted && strings.Contains(e.Text, text)
		})
		return "", submitted
	})
	if !submitted {
		r.fail(fmt.Errorf("the model never got the prompt %q; the screen of %s:\n%s", text, r.Argv[0], r.capture("-p")))
	}
	r.pause(thinkTime / 3)
	r.keep("busy "+text, r.capture("-pe"))
	r.pause(thinkTime - thinkTime/3)
}

// keep saves one screen, and notes what it came after.
func (r *recorder) keep(after, styled string) {
	plain := r.capture("-p")
	fields := r.tmux("", "display-message", "-p", "-t", r.pane,
		"#{cursor_x},#{cursor_y} #{alternate_on} #{cursor_flag} #{pane_dead_status}")
	title := strings.TrimSuffix(r.tmux("", "display-message", "-p", "-t", r.pane, "#{pane_title}"), "\n")
	name := fmt.Sprintf("%02d.%dx%d", r.count, r.Cols, r.Rows)
	r.save(name+".ansi", styled)
	r.save(name+".txt", plain)
	r.index += fmt.Sprintf("%s.txt\t%q\t%s\t%s", name, after, title, strings.ReplaceAll(fields, " ", "\t"))
	var x, y int
	_, _ = fmt.Sscanf(fields, "%d,%d", &x, &y) // they are missing only after an error
	r.screens += fmt.Sprintf("  screen-%02d: |2\n%s", r.count, template(styled, r.Cols, r.Rows, x, y))
	r.count++
}

func (r *recorder) save(name, text string) {
	if r.err != nil {
		return
	}
	file := filepath.Join(r.Dir, name)
	r.fail(cmp.Or(os.MkdirAll(r.Dir, 0o755), os.WriteFile(file, []byte(text), 0o644)))
	if r.err != nil {
		_ = os.Remove(file) // what a full disk left of it
		return
	}
	r.files = append(r.files, file)
}

package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// stillLimit is how long a screen may keep changing, as a spinner does, before it is recorded anyway.
const stillLimit = 5 * time.Second

// A Recording says what program to record, and what to do to it.
type Recording struct {
	Argv     []string
	Settings []string // for an engine that the live backend knows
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

// ParseStep reads `keys KEY...`, `type TEXT`, `paste TEXT` or `wait DURATION`.
func ParseStep(text string) (s Step, err error) {
	s.verb, s.rest, _ = strings.Cut(strings.TrimLeft(text, " "), " ")
	switch verbs := []string{"keys", "type", "paste", "wait"}; s.verb {
	case "wait":
		s.wait, err = time.ParseDuration(s.rest)
	case "keys", "type", "paste":
		if s.rest == "" {
			err = fmt.Errorf("step %q has nothing to send", text)
		}
	default:
		err = fmt.Errorf("unknown step %q%s", s.verb, suggest.Hint(s.verb, verbs))
	}
	return s, err
}

// Record runs a program and saves each screen with and without styles, an index of
// their titles and cursors, and all of them as templates for a fake. It returns the files' paths.
func Record(ctx context.Context, r Recording) (files []string, err error) {
	if entries, _ := os.ReadDir(r.Dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty", r.Dir)
	}
	b, err := newBench(ctx, r.Tmux)
	if err != nil {
		return nil, err
	}
	spec := runtime.Spec{Engine: "generic", Argv: r.Argv, Cols: r.Cols, Rows: r.Rows}
	if name := r.Argv[0]; live.Package(name) != "" {
		b.fail(errors.Join(b.dir.AddEngine(lineup.Line{Program: name, Spec: name, Settings: r.Settings}),
			live.Install(b.dir, name)))
		spec = b.sandboxed(spec)
	}
	save := func(name, text string) {
		if b.err == nil {
			file := filepath.Join(r.Dir, name)
			b.fail(cmp.Or(os.MkdirAll(r.Dir, 0o755), os.WriteFile(file, []byte(text), 0o644)))
			if b.err == nil {
				files = append(files, file)
			} else {
				_ = os.Remove(file) // what a full disk left of it
			}
		}
	}
	capture := func(flags string) string { return b.tmux("", "capture-pane", flags, "-t", b.pane) }
	b.start(spec)
	b.steady(0, startTime, func() (string, bool) {
		return "", strings.TrimSpace(capture("-p")) != "" || b.status().State == runtime.Exited
	})
	index := "file\tafter\ttitle\tcursor\talternate_on\tcursor_flag\texit_status\n"
	screens := "screens:\n"
	for i, step := range append([]Step{{verb: "start"}}, r.Steps...) {
		step.take(b)
		styled := b.steady(settleTime, stillLimit, func() (string, bool) { return capture("-pe"), true })
		fields := b.tmux("", "display-message", "-p", "-t", b.pane,
			"#{cursor_x},#{cursor_y} #{alternate_on} #{cursor_flag} #{pane_dead_status}")
		title := strings.TrimSuffix(b.tmux("", "display-message", "-p", "-t", b.pane, "#{pane_title}"), "\n")
		name := fmt.Sprintf("%02d.%dx%d", i, r.Cols, r.Rows)
		save(name+".ansi", styled)
		save(name+".txt", capture("-p"))
		index += fmt.Sprintf("%s.txt\t%q\t%s\t%s",
			name, strings.TrimSpace(step.verb+" "+step.rest), title, strings.ReplaceAll(fields, " ", "\t"))
		var x, y int
		_, _ = fmt.Sscanf(fields, "%d,%d", &x, &y) // they are missing only after an error
		screens += fmt.Sprintf("  screen-%02d: |2\n%s", i, template(styled, r.Cols, r.Rows, x, y))
	}
	save("index.tsv", index)
	save("screens.yaml", screens)
	return files, b.close()
}

func (s Step) take(b *bench) {
	switch s.verb {
	case "keys":
		b.keys(strings.Fields(s.rest)...)
	case "type":
		b.send(typed, s.rest)
	case "paste":
		b.send(bracketed, s.rest)
	}
	b.pause(s.wait)
}

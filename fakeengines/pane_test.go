package fakeengines_test

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

const (
	home = "/home/demo"
	cwd  = "/tmp/w/demo"
	ms   = time.Millisecond
)

// files is a System in memory.
type files map[string]string

func (f files) ReadFile(path string) ([]byte, error) {
	if !f.Exists(path) {
		return nil, fs.ErrNotExist
	}
	return []byte(f[path]), nil
}
func (f files) WriteFile(path string, data []byte) error  { f[path] = string(data); return nil }
func (f files) AppendFile(path string, data []byte) error { f[path] += string(data); return nil }
func (f files) Exists(path string) bool                   { _, ok := f[path]; return ok }
func (files) Fork(driver.Child) (int, error)              { return 4242, nil }

func (f files) ReadDir(dir string) (names []string, err error) {
	for path := range f {
		if rest, under := strings.CutPrefix(path, dir+"/"); under {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A launch says how to start a pane. Only engine is needed.
type launch struct {
	engine   string
	fake     *fakeengines.Fake
	settings []string
	args     []string
	env      []string
	files    files
	cols     int
	rows     int
	dir      string
	pid      int
}

// A pane is a fake on a screen, in virtual time.
type pane struct {
	t       testing.TB
	machine *fakeengines.Machine
	screen  *screen.Screen
	files   files
	now     time.Time
	last    driver.Effects
	exit    *tty.Exit
	events  []journal.Event
	output  []byte
	jobs    []driver.Job // those that wait for a result
}

// start launches a fake, and lets no time pass.
func (l launch) start(t testing.TB) *pane {
	t.Helper()
	var err error
	if l.fake == nil {
		l.fake, err = fakeengines.Builtin(l.engine)
		require.NoError(t, err)
	}
	fake, err := l.fake.With(l.settings...)
	require.NoError(t, err)
	if l.cols == 0 {
		l.cols = 80
		l.rows = 24
	}
	if l.files == nil {
		l.files = files{}
	}
	l.dir = cmp.Or(l.dir, cwd)
	l.files[l.dir+"/.git"] = ""
	p := &pane{t: t, files: l.files, now: time.Date(2026, 12, 25, 5, 44, 0, 0, time.UTC)}
	p.screen = screen.New(screen.Options{Cols: l.cols, Rows: l.rows, HistoryLimit: 2000})
	var step driver.Effects
	p.machine, step = fake.Start(p.now, driver.Launch{
		Argv: append([]string{fake.Name()}, l.args...), Env: append([]string{"HOME=" + home}, l.env...),
		Dir: l.dir, ID: "1", Pid: cmp.Or(l.pid, 100), Cols: l.cols, Rows: l.rows, Terminal: true,
	}, l.files)
	p.apply(step)
	return p
}

// settle launches a fake and waits a second.
func (l launch) settle(t testing.TB) *pane {
	t.Helper()
	return l.start(t).wait(time.Second)
}

// ready launches an engine with no gates.
func ready(t testing.TB, engine string, settings ...string) *pane {
	t.Helper()
	return launch{
		engine:   engine,
		args:     interactive[strings.Split(engine, "@")[0]],
		settings: append([]string{"gates=none"}, settings...),
	}.settle(t)
}

// interactive is the arguments that an engine needs to show its input box.
var interactive = map[string][]string{"openclaw": {"tui", "--local"}, "nanobot": {"agent"}}

func (p *pane) apply(step driver.Effects) {
	p.last = step
	p.events = append(p.events, step.Events...)
	p.output = append(p.output, step.Output...)
	p.jobs = append(p.jobs, step.Jobs...)
	p.jobs = slices.DeleteFunc(p.jobs, func(j driver.Job) bool { return slices.Contains(step.Cancel, j.ID) })
	for _, w := range step.Writes {
		switch w.Mode {
		case driver.Remove:
			delete(p.files, w.Path)
		case driver.Revise:
			p.files[w.Path] = string(w.Revised([]byte(p.files[w.Path])))
		case driver.Replace:
			p.files[w.Path] = string(w.Data)
		default:
			p.files[w.Path] += string(w.Data)
		}
	}
	_, _ = p.screen.Write(bytes.ReplaceAll(step.Output, []byte("\n"), []byte("\r\n")))
	if step.Exit != nil {
		p.exit = step.Exit
	}
}

func (p *pane) wait(d time.Duration) *pane {
	end := p.now.Add(d)
	for !p.last.WakeAt.IsZero() && !p.last.WakeAt.After(end) {
		p.now = p.last.WakeAt
		p.apply(p.machine.Wake(p.now))
	}
	p.now = end
	return p
}

// send delivers bytes as a terminal does: in reads of at most 4,095, and with LF for CR in line mode.
func (p *pane) send(text string) *pane {
	if !p.last.Raw {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	for text != "" {
		n := min(len(text), 4095)
		p.apply(p.machine.Input(p.now, []byte(text[:n])))
		text = text[n:]
	}
	return p
}

// keys sends each key by itself, as a person would.
func (p *pane) keys(keys ...string) *pane {
	for _, key := range keys {
		p.send(key).wait(200 * ms)
	}
	return p
}

func bracketed(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

// prompt pastes and submits, with time to spare.
func (p *pane) prompt(text string) *pane { return p.keys(bracketed(text), enter) }

const (
	enter  = "\r"
	escape = "\x1b"
	up     = "\x1b[A"
	down   = "\x1b[B"
	ctrlC  = "\x03"
	ctrlU  = "\x15"
)

// all lists one field of each event of a kind.
func (p *pane) all(kind journal.Kind, field func(journal.Event) string) (values []string) {
	for _, e := range p.events {
		if e.Kind == kind {
			values = append(values, field(e))
		}
	}
	return values
}

func (p *pane) texts(kind journal.Kind) []string {
	return p.all(kind, func(e journal.Event) string { return e.Text })
}

func (p *pane) received() []string { return p.texts(journal.Submitted) }

func (p *pane) states() []string {
	return p.all(journal.State, func(e journal.Event) string { return e.Name })
}

func (p *pane) state() string {
	if p.exit != nil {
		return "exited"
	}
	states := p.states()
	return states[len(states)-1]
}

func (p *pane) text() string { return p.screen.Text() }

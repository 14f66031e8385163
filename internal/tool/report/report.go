// Package report writes scenario runs as one HTML file that replays them, and
// their terminals as asciicast files.
package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// An Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Failed  Outcome = "failed"
	Passed  Outcome = "passed"
	Skipped Outcome = "skipped"
)

// A Run is one scenario, command or check.
type Run struct {
	Name    string
	Detail  string // such as the backend and the seed
	Outcome Outcome
	Message string // why it failed or was skipped
	// Secrets is the run's redactor. Without one, only what Events and this process's environment show is hidden.
	Secrets *redact.Redactor
	// Ended is when the outcome was decided, which is before the clean-up. If
	// it is zero, that is the last thing recorded.
	Ended     time.Time
	Events    []journal.Event
	Terminals []journal.Terminal
}

// page is the data that the report's script reads.
type page struct {
	Runs []pageRun    `json:"runs"`
	Rows [][]web.Span `json:"rows"` // every distinct row, once

	rowNumbers map[string]int  // places in Rows
	names      map[string]bool // of the files so far
}

type pageRun struct {
	Key     string  `json:"key"`
	Name    string  `json:"name"`
	Detail  string  `json:"detail"`
	Outcome Outcome `json:"outcome"`
	Message string  `json:"message"`
	Entries []entry `json:"entries"`
	Panes   []pane  `json:"panes"`
}

// Write writes dir/index.html, whose path it returns, and a file in dir/casts for each terminal.
func Write(dir string, runs []Run) (string, error) {
	order := []Outcome{Failed, Passed, Skipped}
	runs = slices.SortedStableFunc(slices.Values(runs), func(a, b Run) int {
		return slices.Index(order, a.Outcome) - slices.Index(order, b.Outcome)
	})
	p := page{Runs: []pageRun{}, rowNumbers: map[string]int{}, names: map[string]bool{}}
	if err := removeCasts(dir); err != nil {
		return "", fmt.Errorf("report: %w", err)
	}
	for _, run := range runs {
		if err := p.add(dir, run.hidden()); err != nil {
			return "", fmt.Errorf("report: %w", err)
		}
	}
	path := filepath.Join(dir, "index.html")
	html, err := web.Page("report", p)
	if err == nil {
		err = outfile.Write(path, html)
	}
	if err != nil {
		return "", fmt.Errorf("report: %w", err)
	}
	return path, nil
}

// hidden returns a copy of the run with no secret in it.
func (r Run) hidden() Run {
	hide := cmp.Or(r.Secrets, new(redact.Redactor))
	hide.LearnEnv(os.Environ())
	r.Events = secrets.Events(hide, r.Events)
	r.Terminals = secrets.Terminals(hide, r.Terminals)
	r.Name = hide.Text(r.Name)
	r.Detail = hide.Text(r.Detail)
	r.Message = hide.Text(r.Message)
	return r
}

// removeCasts removes those of an earlier report in dir, which may hold what this run's redactor does not know.
func removeCasts(dir string) error {
	files, _ := os.ReadDir(filepath.Join(dir, "casts")) // most often there is no such folder
	for _, file := range files {
		if path := filepath.Join(dir, "casts", file.Name()); file.Type().IsRegular() && isOurCast(path) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// isOurCast knows a cast by its header, whose keys asciinema itself writes in another order.
func isOurCast(path string) bool {
	const opening = `{"height":`
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(opening))))
	return strings.HasSuffix(path, ".cast") && string(head) == opening
}

func (p *page) add(dir string, run Run) error {
	start, last := run.span()
	clock := clock{start: start, ended: cmp.Or(run.Ended, last)}
	out := pageRun{
		Key: p.fileName(run.Name), Name: run.Name, Detail: run.Detail, Outcome: run.Outcome,
		Message: shorten(run.Message), Entries: timeline(run, clock), Panes: []pane{},
	}
	for _, t := range run.Terminals {
		cast := "casts/" + p.fileName(out.Key+"-"+t.Name) + ".cast"
		if err := outfile.Write(filepath.Join(dir, cast), asciicast(run.Name+": "+t.Name, t.Changes)); err != nil {
			return err
		}
		out.Panes = append(out.Panes, pane{Name: t.Name, Cast: cast, Frames: p.frames(t.Changes, clock)})
	}
	p.Runs = append(p.Runs, out)
	return nil
}

// span returns the times of the first and last things recorded.
func (r Run) span() (first, last time.Time) {
	see := func(t time.Time) {
		if first.IsZero() || t.Before(first) {
			first = t
		}
		if t.After(last) {
			last = t
		}
	}
	for _, e := range r.Events {
		see(e.Time)
	}
	for _, t := range r.Terminals {
		for _, c := range t.Changes {
			see(c.Time)
		}
	}
	return cmp.Or(first, r.Ended), last
}

type clock struct {
	start time.Time
	ended time.Time
}

// at gives a time as the page counts it, in milliseconds from the start.
func (c clock) at(t time.Time) float64 { return float64(t.Sub(c.start).Microseconds()) / 1000 }

// fileName returns a name that is safe in a path or an address, and new in this report.
func (p *page) fileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	name = cmp.Or(strings.Trim(name[max(len(name)-100, 0):], "-"), "run")
	unique := name
	for n := 2; p.names[unique]; n++ {
		unique = fmt.Sprintf("%s-%d", name, n)
	}
	p.names[unique] = true
	return unique
}

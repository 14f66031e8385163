// Package report writes scenario runs as one HTML file that replays them, and
// their terminals as asciicast files.
package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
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
	// Scenario is the file's text. It is not shown, but its env files name secrets to leave out.
	Scenario []byte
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

	rowNumbers map[string]int
	names      map[string]bool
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
	for _, run := range runs {
		if err := p.add(dir, redact(run, os.Environ())); err != nil {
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

func (p *page) add(dir string, run Run) error {
	start, last := run.span()
	clock := clock{start, cmp.Or(run.Ended, last)}
	out := pageRun{
		Key: p.fileName(run.Name), Name: run.Name, Detail: run.Detail, Outcome: run.Outcome,
		Message: shorten(run.Message), Entries: timeline(run, clock), Panes: []pane{},
	}
	for _, t := range run.Terminals {
		cast := "casts/" + p.fileName(out.Key+"-"+t.Name) + ".cast"
		if err := outfile.Write(filepath.Join(dir, cast), asciicast(run.Name+": "+t.Name, t.Changes)); err != nil {
			return err
		}
		out.Panes = append(out.Panes, pane{t.Name, cast, p.frames(t.Changes, clock)})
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

// Package report writes runs as one HTML file that replays them, and their terminals as asciicast files.
//
// report.go lists the runs and keeps the page within its limits. replay.go makes one run's replay: panes.go finds its
// panes, late.go their true times, timeline.go and describe.go its entries, target.go the pane of each, lane.go
// the states and frames.go the screens.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// An Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Failed      Outcome = "failed"
	Interrupted Outcome = "interrupted"
	Passed      Outcome = "passed"
	Skipped     Outcome = "skipped"
)

// A Run is one scenario, command or check.
type Run struct {
	Name string
	// Seed tells a run from its repeats. It is empty if it has none.
	Seed string
	// Detail is a few words, such as the backend.
	Detail  string
	Outcome Outcome
	// Situation is what the run sets out to try.
	Situation string
	// Message is why it failed or was skipped.
	Message string
	// Repeat is the command that runs it again.
	Repeat string
	// Output is what a command printed, if the run was one.
	Output []tape.Change
	// Recording may lack its redactor, which then knows only the journal and this process's environment.
	// If it has no end, that is the last thing recorded.
	world.Recording
}

// Limits that keep the page, and the memory that it is made in, from growing with the number of runs.
const (
	// mostRepeats is how many runs of one name and outcome are listed, unless they failed. The rest are counted.
	mostRepeats = 50
	// failureRoom is how many bytes the replays of failed and interrupted runs may take.
	failureRoom = 64 << 20
	// otherRoom is that for all the others.
	otherRoom = 24 << 20
)

// A Report is being written. It holds on to nothing of the runs that it is given.
type Report struct {
	dir     string
	listed  []*listing
	replays [][]byte
	// room is what is left for replays, of failures and of the others.
	room map[bool]int
	// repeats has the listings of each name and outcome.
	repeats map[repeatKey][]*listing
	// names are those of the keys and files so far.
	names map[string]bool
	err   error
}

type repeatKey struct {
	name    string
	outcome Outcome
}

// A listing is a run as the page's list has it.
type listing struct {
	Key       string  `json:"key"`
	Name      string  `json:"name"`
	Seed      string  `json:"seed,omitempty"`
	Detail    string  `json:"detail,omitempty"`
	Outcome   Outcome `json:"outcome"`
	Situation string  `json:"situation,omitempty"`
	Message   string  `json:"message,omitempty"`
	Repeat    string  `json:"repeat,omitempty"`
	// Replay is the number of its block, unless there was no room for one.
	Replay *int `json:"replay,omitempty"`
	// Count is how many runs it stands for. With more than one, Seed is the first's and LastSeed the last's.
	Count    int    `json:"count"`
	LastSeed string `json:"lastSeed,omitempty"`
}

// New begins a report in a folder.
func New(dir string) *Report {
	return &Report{
		dir:     dir,
		room:    map[bool]int{true: failureRoom, false: otherRoom},
		repeats: map[repeatKey][]*listing{},
		names:   map[string]bool{},
		err:     os.RemoveAll(filepath.Join(dir, draftCasts)),
	}
}

// Write writes a whole report, and returns the path of its page.
func Write(dir string, runs []Run) (string, error) {
	r := New(dir)
	for _, run := range runs {
		r.Add(run)
	}
	return r.Close()
}

// Add takes a run. Close returns any error.
func (r *Report) Add(run Run) {
	isFailure := run.Outcome == Failed || run.Outcome == Interrupted
	key := repeatKey{run.Name, run.Outcome}
	earlier := len(r.repeats[key])
	if earlier > mostRepeats {
		rest := r.repeats[key][mostRepeats]
		rest.Count++
		rest.LastSeed = run.Seed
		return
	}
	run.Secrets = cmp.Or(run.Secrets, new(redact.Redactor))
	run.Secrets.LearnEnv(os.Environ())
	secrets.Learn(run.Secrets, run.Events)
	secrets.Learn(run.Secrets, run.Remarks)
	l := r.list(run)
	if !isFailure {
		r.repeats[key] = append(r.repeats[key], l)
	}
	if earlier == mostRepeats || r.room[isFailure] <= 0 || r.err != nil {
		return
	}
	replay := replayOf(run, func(pane string, cast []byte) string {
		name := r.fileName(l.Key+"-"+pane) + ".cast"
		r.err = cmp.Or(r.err, outfile.Write(filepath.Join(r.dir, draftCasts, name), cast))
		return casts + "/" + name
	})
	block, _ := json.Marshal(replay) // it has nothing that cannot be encoded
	l.Replay = new(len(r.replays))
	r.replays = append(r.replays, block)
	r.room[isFailure] -= len(block)
}

func (r *Report) list(run Run) *listing {
	hide := run.Secrets.Text
	l := &listing{
		Name:      hide(run.Name),
		Seed:      run.Seed,
		Detail:    hide(run.Detail),
		Outcome:   run.Outcome,
		Situation: hide(run.Situation),
		Message:   shorten(hide(run.Message)),
		Repeat:    hide(run.Repeat),
		Count:     1,
	}
	if run.Seed == "" {
		l.Key = r.fileName(l.Name)
	} else {
		l.Key = r.fileName(l.Name + "-seed-" + run.Seed)
	}
	r.listed = append(r.listed, l)
	return l
}

// Close writes dir/index.html, whose path it returns, and a file in dir/casts for each pane.
// If the page cannot be written, an earlier report stays as it was.
func (r *Report) Close() (string, error) {
	order := []Outcome{Failed, Interrupted, Passed, Skipped}
	slices.SortStableFunc(r.listed, func(a, b *listing) int {
		return slices.Index(order, a.Outcome) - slices.Index(order, b.Outcome)
	})
	path := filepath.Join(r.dir, "index.html")
	html, err := web.Page("report", map[string]any{"runs": append([]*listing{}, r.listed...)}, r.replays...)
	if err == nil && r.err == nil {
		err = outfile.Write(path, html)
	}
	if err == nil && r.err == nil {
		err = replaceCasts(r.dir)
	}
	if err := cmp.Or(r.err, err, os.RemoveAll(filepath.Join(r.dir, draftCasts))); err != nil {
		return "", fmt.Errorf("report: %w", err)
	}
	return path, nil
}

// fileName returns a name that is safe in a path or an address, and new in this report.
func (r *Report) fileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	name = cmp.Or(strings.Trim(name[max(len(name)-100, 0):], "-"), "run")
	unique := name
	for n := 2; r.names[unique]; n++ {
		unique = fmt.Sprintf("%s-%d", name, n)
	}
	r.names[unique] = true
	return unique
}

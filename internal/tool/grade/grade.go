// Package grade scores any runtime against the known kinds of failure, through
// a driver: a program that spawns, sends, probes, respawns and closes, and says
// by its exit status how that went.
//
// Each check is a scenario, whose `driver` lines call the driver and hold its
// claim against the journal and the process table. So the file that reproduces
// a failure is the very text that was run.
package grade

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

//go:embed checks/*.txtar
var files embed.FS

const (
	// enginesLine lists the engines that a check suits. The first is its default.
	enginesLine = "# each: ENGINE="
	// otherwiseLine says what happened if the line below it fails.
	otherwiseLine = "# Otherwise: "
)

// AllEngines selects every engine that a check suits.
const AllEngines = "all"

// A Check is one situation, with one engine.
type Check struct {
	// Name is the kind, with a variant after a dot if the kind has several.
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Engine    string `json:"engine"`
	Situation string `json:"situation"`

	text string
}

// Select returns the checks of those kinds or names, on those engines. No kinds
// means all, and no engines means one for each check.
func Select(kinds, engines []string) (checks []Check, err error) {
	entries, _ := files.ReadDir("checks")
	knownKinds := []string{}
	knownEngines := []string{AllEngines}
	for _, entry := range entries {
		text, _ := files.ReadFile("checks/" + entry.Name())
		c := Check{Name: strings.TrimSuffix(entry.Name(), ".txtar"), text: string(text)}
		c.Kind, _, _ = strings.Cut(c.Name, ".")
		summary, rest, _ := strings.Cut(c.text, "\n"+enginesLine)
		list, _, _ := strings.Cut(rest, "\n")
		c.Situation = strings.TrimPrefix(summary, "# ")
		suited := strings.Split(list, ",")
		knownKinds = append(knownKinds, c.Name)
		knownEngines = append(knownEngines, suited...)
		if len(kinds) > 0 && !slices.Contains(kinds, c.Kind) && !slices.Contains(kinds, c.Name) {
			continue
		}
		for i, engine := range suited {
			c.Engine = engine
			if len(engines) == 0 && i == 0 || slices.Contains(engines, engine) || slices.Contains(engines, AllEngines) {
				checks = append(checks, c)
			}
		}
	}
	if err := errors.Join(allKnown("kind", kinds, knownKinds), allKnown("engine", engines, knownEngines)); err != nil {
		return nil, err
	}
	if checks == nil {
		return nil, errors.New("no check of those kinds suits those engines")
	}
	slices.SortStableFunc(checks, func(a, b Check) int { return cmp.Compare(a.Name, b.Name) })
	return checks, nil
}

func allKnown(what string, chosen, known []string) error {
	for _, name := range chosen {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no check has the %s %q%s",
				what, name, suggest.Hint(name, slices.Compact(slices.Sorted(slices.Values(known)))))
		}
	}
	return nil
}

// A Driver is how to call the runtime that is graded.
type Driver struct {
	Command string // a shell line, to which each call's words are added
	Dir     string // where it runs
	Timeout time.Duration
}

// DefaultTimeout is how long one call of a driver may take.
const DefaultTimeout = 30 * time.Second

// Scenario returns the check as a file for `tmuxsim run`.
func (c Check) Scenario(d Driver) []byte {
	before, rest, _ := strings.Cut(c.text, enginesLine)
	_, after, _ := strings.Cut(rest, "\n")
	use := words.Line("driver", "use", "--dir", d.Dir, "--timeout", d.Timeout.String(), "--", d.Command)
	archive := txtar.Parse([]byte(after))
	archive.Comment = fmt.Appendf(nil, "%s\nenv ENGINE=%s\n%s\n\n%s\ndriver prove $ENGINE\n",
		before, c.Engine, use, strings.TrimSpace(string(archive.Comment)))
	return txtar.Format(archive)
}

// A Verdict is how a check ended.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "pass"
	Fail Verdict = "fail"
	Skip Verdict = "skip"
)

// A Result is one check's verdict on one driver.
type Result struct {
	Check
	Verdict Verdict `json:"verdict"`
	Why     string  `json:"why"`
	// Claimed and Happened are the two halves of a failure's Why.
	Claimed  string `json:"claimed,omitempty"`
	Happened string `json:"happened,omitempty"`
	// Unsupported says that it was skipped for a call which the fakes do not implement.
	Unsupported bool `json:"-"`

	Run script.Result `json:"-"`
}

// Run grades a driver on one check. An error is tmuxsim's own, and says nothing of the driver.
func (c Check) Run(ctx context.Context, d Driver, o rig.Options) (Result, error) {
	text := c.Scenario(d)
	scenarios, err := rig.Load(c.Name+".txtar", text)
	if err != nil {
		return Result{}, err
	}
	s := new(session)
	o.Commands = map[string]func() func(*testscript.TestScript, bool, []string){
		"driver": func() func(*testscript.TestScript, bool, []string) { return s.command },
	}
	r := Result{Check: c, Run: scenarios[0].Run(ctx, o)}
	err = r.conclude(s, string(text))
	for _, text := range []*string{&r.Why, &r.Claimed, &r.Happened} {
		*text = r.Run.Secrets.Text(*text)
	}
	return r, err
}

// conclude turns the run of a check's scenario, with that text, into a verdict.
func (r *Result) conclude(s *session, text string) error {
	unsupported := slices.IndexFunc(r.Run.Events, func(e journal.Event) bool { return e.Kind == journal.Unsupported })
	var found finding
	switch {
	case r.Run.Outcome == script.Passed:
		r.Verdict = Pass
		r.Why = "every claim was true: " + strings.Join(s.claims(), ", ")
	case unsupported >= 0:
		r.Verdict = Skip
		r.Unsupported = true
		r.Why = "the fakes lack something that the driver uses: " + r.Run.Events[unsupported].Summary(excerpt)
	case errors.As(s.failure, new(unreachable)):
		r.Verdict = Skip
		r.Why = s.failure.Error()
	case len(s.calls) == 0 || s.failure != nil && !errors.As(s.failure, &found):
		return fmt.Errorf("%s: %s", r.Name, r.Run.Failure())
	default:
		if s.failure == nil { // a line of another command failed
			found = finding{claimed: s.last().claim(), happened: otherwise(text, r.Run)}
		}
		r.Verdict = Fail
		r.Why = found.Error()
		r.Claimed = found.claimed
		r.Happened = found.happened
	}
	return nil
}

// otherwise returns the scenario's own words for the line that failed, or else that line's message.
func otherwise(text string, run script.Result) string {
	if meaning, ok := strings.CutPrefix(strings.Split(text, "\n")[max(run.Line-2, 0)], otherwiseLine); ok {
		return meaning
	}
	headline, _, _ := strings.Cut(run.Message, "\n")
	return fmt.Sprintf("`%s` failed: %s", run.Command, headline)
}

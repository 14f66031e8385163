// Package explore searches for failures that nobody thought of. Each seed draws
// a scenario, which the real runtime then lives through on the memory backend.
package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/check"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

const (
	secret     = "sk-explore-0123456789"
	secretFile = "key.env"
	secretText = "API_KEY=" + secret + "\n"
)

// A Plan is a scenario, as words.
type Plan struct {
	Seed        uint64
	TmuxVersion string
	Lines       []Line
}

// A Line is one command.
type Line struct {
	Words []string
	// Fixed lines are kept when a failure is shrunk: without them, failing would be right.
	Fixed bool
}

// A Failure is a run that broke a rule.
type Failure struct {
	Plan    Plan
	Message string
	// kind tells this failure from others, so that shrinking does not wander to another.
	kind string
}

// Run lives through the plan, and returns its journal. The Failure is nil if all was well.
func (p Plan) Run(ctx context.Context) (events []journal.Event, failure *Failure) {
	return p.RunOn(ctx, rig.Options{Backend: rig.Memory, TmuxVersion: p.TmuxVersion})
}

// RunOn is Run on any backend.
func (p Plan) RunOn(ctx context.Context, o rig.Options) (events []journal.Event, failure *Failure) {
	defer func() { // a crash is a finding like any other, with its seed and its least plan
		if cause := recover(); cause != nil {
			failure = &Failure{Plan: p, Message: fmt.Sprint("panic: ", cause), kind: "panic"}
		}
	}()
	o.Seed = p.Seed
	o.Files = map[string]string{secretFile: secretText}
	box, err := rig.Open(o)
	if err != nil {
		return nil, &Failure{Plan: p, Message: err.Error(), kind: "open"}
	}
	defer func() { _ = box.Close() }() // nothing outlives a simulated machine
	for _, line := range p.Lines {
		if _, err := box.Do(ctx, line.Words...); err != nil {
			failure = &Failure{Plan: p, Message: fmt.Sprintf("%s: %v", words.Line(line.Words...), err), kind: kindOf(line, err)}
			break
		}
	}
	if err := box.Finish(); err != nil && failure == nil {
		failure = &Failure{Plan: p, Message: err.Error(), kind: "finish"}
	}
	events, _ = box.Journal()
	return events, failure
}

func kindOf(line Line, err error) string {
	var violation *check.Violation
	if errors.As(err, &violation) {
		return violation.Rule
	}
	if errors.As(err, new(world.Usage)) || errors.As(err, new(world.Skip)) {
		return "invalid"
	}
	text := err.Error()
	for _, sign := range []string{"survivor", "bystander", "leaked"} {
		if strings.Contains(text, sign) {
			return sign
		}
	}
	return line.Words[0] + text[strings.LastIndexByte(text, '\n')+1:]
}

// Text returns the failure as a scenario file, which `tmuxsim run` replays.
func (f *Failure) Text() string {
	headline, _, _ := strings.Cut(f.Message, "\n")
	text := fmt.Sprintf("# %.300s\n# options: backend=memory seed=%d tmux-version=%s\n",
		headline, f.Plan.Seed, f.Plan.TmuxVersion)
	usesSecret := false
	for _, line := range f.Plan.Lines {
		text += words.Line(line.Words...) + "\n"
		usesSecret = usesSecret || slices.Contains(line.Words, secretFile)
	}
	if usesSecret {
		text += "-- " + secretFile + " --\n" + secretText
	}
	return text
}

// Shrink returns the smallest plan that it can find which fails in the same way.
func (f *Failure) Shrink(ctx context.Context, limit time.Duration) *Failure {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for smaller := f; smaller != nil; smaller = f.step(ctx) {
		f = smaller
	}
	return f
}

// step tries leaving out runs of lines, longest first, and then single settings.
func (f *Failure) step(ctx context.Context) *Failure {
	lines := f.Plan.Lines
	for length := len(lines) / 2; length > 0; length /= 2 {
		for end := len(lines); end > 0; end -= length {
			start := max(end-length, 0)
			kept := slices.DeleteFunc(slices.Clone(lines[start:end]), func(l Line) bool { return !l.Fixed })
			if len(kept) == end-start {
				continue
			}
			if smaller := f.try(ctx, slices.Concat(lines[:start], kept, lines[end:])); smaller != nil {
				return smaller
			}
		}
	}
	for i, line := range lines {
		for w, word := range line.Words {
			isSetting := !line.Fixed && line.Words[0] == "engine" && strings.Contains(word, "=")
			if isSetting || word == "--background" {
				changed := slices.Clone(lines)
				changed[i].Words = slices.Delete(slices.Clone(line.Words), w, w+1)
				if smaller := f.try(ctx, changed); smaller != nil {
					return smaller
				}
			}
		}
	}
	return nil
}

// try also uses the next few seeds, since leaving a line out shifts every later random choice.
func (f *Failure) try(ctx context.Context, lines []Line) *Failure {
	const seeds = 6
	for offset := uint64(0); offset < seeds && ctx.Err() == nil; offset++ {
		plan := Plan{Seed: f.Plan.Seed + offset, TmuxVersion: f.Plan.TmuxVersion, Lines: lines}
		if _, again := plan.Run(context.Background()); again != nil && again.kind == f.kind {
			return again
		}
	}
	return nil
}

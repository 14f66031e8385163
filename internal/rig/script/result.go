package script

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/text/envfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// An Outcome is how a scenario ended.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
)

// A Result is one run of a scenario.
type Result struct {
	// Name is the scenario's.
	Name string
	// File is the one that it was read from.
	File string
	// Outcome is how it ended.
	Outcome Outcome
	// Took is the real time that it needed.
	Took time.Duration

	// Line is the number of the one that failed. For the verdict at the end, it is the last.
	Line int
	// Command is that line's text.
	Command string
	// Message says why it failed or was skipped.
	Message string
	// Evidence is the panes' last screens, the engines' last events and the last tmux calls, if it failed.
	Evidence string

	// Recording is for a replay. The texts above have been through its redactor.
	world.Recording
}

// conclude keeps the first thing that went wrong. A failure overrides a skip.
func (r *run) conclude(err error) {
	switch {
	case err == nil || r.result.Outcome == Failed:
	case world.IsSkip(err):
		r.result.Outcome = Skipped
		r.result.Message = err.Error()
	default:
		r.result.Outcome = Failed
		r.result.Message = err.Error()
		r.result.Line = max(r.number, 1)
		r.result.Command = "(at the end)"
		if !r.finished && r.number > 0 {
			r.result.Command = strings.TrimSpace(r.lines[r.number-1].text)
			r.result.Message += r.missingInclude(r.lines[r.number-1])
		}
	}
}

// missingInclude is a hint for a line that names a file which lies beside the scenario, and so not where it runs.
func (r *run) missingInclude(l line) string {
	moves := func(l line) bool { return l.command == "cd" || slices.Contains(l.args, "--dir") }
	if slices.ContainsFunc(r.lines[:r.number], moves) {
		return "" // it may run beside that file after all
	}
	for _, word := range l.args {
		name := strings.Trim(word[strings.LastIndex(word, "=")+1:], "'")
		beside, err := os.Stat(filepath.Join(filepath.Dir(r.File), name))
		_, inWork := os.Stat(filepath.Join(r.work, name))
		if err == nil && beside.Mode().IsRegular() && inWork != nil && strings.Contains(r.result.Message, name) {
			return fmt.Sprintf("\na scenario runs in a folder of its own; to have this file there, add `# include: %s`",
				words.Line(name))
		}
	}
	return ""
}

func (r *run) gather() {
	var damage error
	r.result.Recording, damage = r.world.Recording()
	r.conclude(damage)
	r.hideSecrets(r.result.Secrets)
	if r.result.Outcome == Failed && r.ctx.Err() == nil {
		r.result.Evidence = r.world.Evidence()
	}
	r.world.Abandon()
}

// hideSecrets learns what only the scenario's text can tell, and takes the secrets out of the result's texts.
func (r *run) hideSecrets(secrets *redact.Redactor) {
	for _, l := range r.lines {
		secrets.Line(strings.TrimSpace(l.text))
	}
	for _, file := range slices.Concat(r.archive.Files, r.included) {
		isEnvFile := slices.ContainsFunc(r.lines, func(l line) bool {
			return strings.Contains(l.text, "-env-file") && strings.Contains(l.text, filepath.Base(file.Name))
		})
		vars, _ := envfile.Parse(file.Name, file.Data) // most files are none
		for name, value := range vars {
			secrets.LearnEnv([]string{name + "=" + value})
			if isEnvFile {
				secrets.Learn(value)
			}
		}
	}
	for _, text := range []*string{&r.result.Name, &r.result.Command, &r.result.Message} {
		*text = secrets.Text(*text)
	}
}

// Failure returns all that a person needs in order to see what went wrong.
func (r Result) Failure() string {
	return strings.TrimSpace(fmt.Sprintf("%s:%d: %.300s\n%s\n\n%s", r.File, r.Line, r.Command, r.Message, r.Evidence))
}

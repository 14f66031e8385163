package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/tool/hunt"
	"github.com/tmuxsim/tmuxsim/internal/tool/report"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// A presented is a finding with its files, as --json prints it.
type presented struct {
	trial.Violation
	Besides  []trial.Violation `json:"besides,omitempty"`
	Trouble  []string          `json:"trouble"`
	Scenario string            `json:"scenario"`
	Kind     string            `json:"kind"`
	Remedy   string            `json:"remedy"`
	Also     []string          `json:"also,omitempty"`
	Repeat   string            `json:"repeat"`

	snippets  []hunt.Snippet
	recording world.Recording
}

// present writes the findings' files, and prints them.
func (f *exploreFlags) present(cmd *cobra.Command, s hunt.Summary, o rig.Options) error {
	folder, err := f.findingsFolder(cmd, s)
	if err != nil {
		return err
	}
	findings, findingsErr := saveFindings(folder, s.Findings, o)
	unconfirmed, unconfirmedErr := saveFindings(filepath.Join(folder, "unconfirmed"), s.Unconfirmed, o)
	replay, replayErr := writeReplays(cmp.Or(f.command.report, folder), findings, f.command.report != "")
	unwritten := errors.Join(findingsErr, unconfirmedErr, replayErr)
	if f.json {
		return errors.Join(unwritten, printJSON(map[string]any{
			"runs":        s.Runs,
			"findings":    findings,
			"unconfirmed": unconfirmed,
			"calls":       s.Calls,
			"troubles":    s.Troubles,
			"unreached":   append([]string{}, s.Unreached...),
			"serial":      s.Serial,
			"replay":      replay,
		}))
	}
	for _, p := range findings {
		p.print()
	}
	for _, p := range unconfirmed {
		fmt.Fprintf(stdout, "%s  %s, under %s\n", yellow.paint("not confirmed"), p.Rule, strings.Join(p.Trouble, "; "))
	}
	if s.Unreached != nil {
		fmt.Fprint(stdout, "never reached:\n", indent(strings.Join(s.Unreached, "\n")))
	}
	if s.Serial {
		fmt.Fprintln(stdout, "two calm runs at once disturbed each other, so the trials ran one at a time")
	}
	if replay != "" {
		fmt.Fprintln(stdout, "replay:", replay)
	}
	fmt.Fprintln(stdout, tallyOf(s))
	return unwritten
}

// findingsFolder is not the caller's directory unless --out says so, since the search leaves that as it was.
func (f *exploreFlags) findingsFolder(cmd *cobra.Command, s hunt.Summary) (string, error) {
	switch {
	case cmd.Flags().Changed("out"):
		return f.out, nil
	case f.command.report != "" || len(s.Findings)+len(s.Unconfirmed) == 0:
		return f.command.report, nil
	}
	return os.MkdirTemp("", "tmuxsim-findings")
}

func saveFindings(folder string, findings []*hunt.Finding, o rig.Options) ([]presented, error) {
	all := []presented{}
	var errs []error
	for _, found := range findings {
		file, err := writeScenario(filepath.Join(folder, found.Rule()+"."+found.Kind+rig.Suffix), found.Scenario)
		errs = append(errs, err)
		again := []string{"tmuxsim", "run", file}
		if o.Tmux != "" || o.PassThrough != nil {
			again = append(again, repeat(o)...)
		}
		all = append(all, presented{
			Violation: found.Violations[0],
			Besides:   found.Violations[1:],
			Trouble:   found.Trouble(),
			Scenario:  file,
			Kind:      found.Kind,
			Remedy:    found.Remedy(),
			Also:      found.Also,
			Repeat:    host.Quote(again...),
			snippets:  found.Snippets(),
			recording: found.Run.Recording,
		})
	}
	return all, errors.Join(errs...)
}

func writeReplays(folder string, findings []presented, wanted bool) (string, error) {
	if len(findings) == 0 && !wanted {
		return "", nil
	}
	var runs []report.Run
	for _, found := range findings {
		message := []string{found.Sentence}
		for _, v := range found.Besides {
			message = append(message, v.Sentence)
		}
		runs = append(runs, report.Run{
			Name:      found.Rule + "." + found.Kind,
			Detail:    "explore",
			Outcome:   report.Failed,
			Situation: "Under the trouble: " + strings.Join(found.Trouble, "; "),
			Message:   strings.Join(append(message, found.Remedy), "\n"),
			Repeat:    found.Repeat,
			Recording: found.recording,
		})
	}
	return report.Write(folder, runs)
}

func (p presented) print() {
	fmt.Fprintf(stdout, "%s  %s\n", red.paint(p.Rule), p.Sentence)
	row := func(label string, lines ...string) {
		for _, line := range lines {
			fmt.Fprintf(stdout, "    %-9s%s\n", label, line)
			label = ""
		}
	}
	for _, v := range p.Besides {
		row("besides:", v.String())
	}
	row("trouble:", p.Trouble...)
	const shownAlso = 2
	row("also:", p.Also[:min(len(p.Also), shownAlso)]...)
	if more := len(p.Also) - shownAlso; more > 0 {
		row("", fmt.Sprintf("and %d more", more))
	}
	row("kind:", p.Kind+". "+p.Remedy)
	row("repeat:", p.Repeat)
	for _, s := range p.snippets {
		row(s.Runner+":", s.Lines...)
	}
	fmt.Fprintln(stdout)
}

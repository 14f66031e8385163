package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/tool/report"
)

// A record is how one scenario, command or check ended.
type record struct {
	Name    string         `json:"name"`
	File    string         `json:"file"`
	Outcome script.Outcome `json:"outcome"`
	Seconds float64        `json:"seconds"`
	Line    int            `json:"line,omitempty"`
	Message string         `json:"message,omitempty"`
	Repeat  string         `json:"repeat,omitempty"`

	detail    string
	failure   string
	events    []journal.Event
	terminals []journal.Terminal
	ended     time.Time
	// secrets hides the run's secrets in events and terminals.
	secrets *redact.Redactor
}

// outputs are the files that a run may leave.
type outputs struct {
	report  string
	journal string
	junit   string
	json    bool
}

func (o *outputs) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.report, "report", "", "write an HTML replay and asciicast files to this `folder`")
	cmd.Flags().StringVar(&o.journal, "journal", "", "write the journal to this `file`")
}

func (o *outputs) registerJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object")
}

func (o *outputs) write(records []record) error {
	var errs []error
	if o.journal != "" {
		var lines []byte
		for _, r := range records {
			for _, e := range secrets.Events(cmp.Or(r.secrets, new(redact.Redactor)), r.events) {
				lines = append(lines, e.Line()...)
			}
		}
		errs = append(errs, outfile.Write(o.journal, lines))
	}
	if o.junit != "" {
		errs = append(errs, outfile.Write(o.junit, junit(records)))
	}
	if o.report != "" {
		errs = append(errs, writeReport(o.report, records))
	}
	return errors.Join(errs...)
}

func writeReport(dir string, records []record) error {
	runs := make([]report.Run, len(records))
	for i, r := range records {
		runs[i] = report.Run{
			Name:      r.Name,
			Detail:    r.detail,
			Outcome:   report.Outcome(r.Outcome),
			Message:   r.Message,
			Ended:     r.ended,
			Events:    r.events,
			Terminals: r.terminals,
			Secrets:   r.secrets,
		}
		if r.Line > 0 {
			runs[i].Message = fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Message)
		}
	}
	path, err := report.Write(dir, runs)
	if err == nil {
		fmt.Fprintln(os.Stderr, "report:", path)
	}
	return err
}

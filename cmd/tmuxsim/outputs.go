package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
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

	// failure is all that is printed of one.
	failure string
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

// A replayWriter takes runs as they end, for --journal and --report, so that none need stay in memory.
type replayWriter struct {
	*outputs
	page *report.Report
	// spool has the journals so far.
	spool *os.File
	err   error
}

func (o *outputs) openReplays() *replayWriter {
	w := &replayWriter{outputs: o}
	if o.report != "" {
		w.page = report.New(o.report)
	}
	if o.journal != "" {
		w.spool, w.err = os.CreateTemp("", "tmuxsim-journal")
	}
	if w.spool != nil {
		w.err = os.Remove(w.spool.Name()) // it lasts while it is open
	}
	return w
}

func (w *replayWriter) add(run report.Run) {
	if w.spool != nil {
		lines := bufio.NewWriter(w.spool)
		for _, e := range secrets.Events(cmp.Or(run.Secrets, new(redact.Redactor)), run.Events) {
			_, _ = lines.Write(e.Line()) // Flush reports it
		}
		w.err = cmp.Or(w.err, lines.Flush())
	}
	if w.page != nil {
		w.page.Add(run)
	}
}

// close writes the files.
func (w *replayWriter) close() error {
	if w.spool != nil {
		defer w.spool.Close()
		if w.err == nil {
			w.err = outfile.Copy(w.journal, io.NewSectionReader(w.spool, 0, math.MaxInt64))
		}
	}
	if w.page == nil {
		return w.err
	}
	path, err := w.page.Close()
	if err == nil {
		fmt.Fprintln(os.Stderr, "report:", path)
	}
	return errors.Join(w.err, err)
}

// cutShort is the replay of a scenario that was running when the command was interrupted.
func cutShort(run report.Run, result script.Result) report.Run {
	run.Outcome = report.Interrupted
	run.Message = fmt.Sprintf("interrupted at line %d: %s", result.Line, result.Command)
	return run
}

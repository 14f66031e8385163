package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/cmd/tmuxsim/internal/report"
	"github.com/tmuxsim/tmuxsim/internal/journal"
	"github.com/tmuxsim/tmuxsim/scenarios"
)

// A record is how one scenario, command or check ended.
type record struct {
	Name    string  `json:"name"`
	File    string  `json:"file"`
	Outcome string  `json:"outcome"`
	Seconds float64 `json:"seconds"`
	Line    int     `json:"line,omitempty"`
	Message string  `json:"message,omitempty"`
	Repeat  string  `json:"repeat,omitempty"`

	detail, failure string
	events          []journal.Event
	terminals       []journal.Terminal
	ended           time.Time
}

// outputs are the files that a run may leave.
type outputs struct {
	report, journal, junit string
	json                   bool
}

func (o *outputs) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.report, "report", "", "write an HTML replay and asciicast files to this `folder`")
	cmd.Flags().StringVar(&o.journal, "journal", "", "write the journal to this `file`")
	if cmd.Name() != "exec" {
		cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object")
	}
}

func (o *outputs) write(records []record) error {
	var errs []error
	if o.journal != "" {
		var lines []byte
		for _, r := range records {
			for _, e := range r.events {
				lines = append(lines, e.Line()...)
			}
		}
		errs = append(errs, writeFile(o.journal, lines))
	}
	if o.junit != "" {
		errs = append(errs, writeFile(o.junit, junit(records)))
	}
	if o.report != "" {
		errs = append(errs, writeReport(o.report, records))
	}
	return errors.Join(errs...)
}

// writeFile makes the file's folder, and keeps the old file if it cannot write the new one.
func writeFile(name string, data []byte) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, data, 0o666) // such as /dev/stderr
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(name+".new", data, 0o666); err != nil {
		_ = os.Remove(name + ".new")
		return err
	}
	return os.Rename(name+".new", name)
}

func writeReport(dir string, records []record) error {
	runs := make([]report.Run, len(records))
	for i, r := range records {
		runs[i] = report.Run{Name: r.Name, Detail: r.detail, Outcome: report.Outcome(r.Outcome), Message: r.Message, Ended: r.ended, Events: r.events, Terminals: r.terminals}
		var err error
		if runs[i].Scenario, err = os.ReadFile(r.File); err != nil && r.File != "" {
			runs[i].Scenario = scenarios.Text(strings.TrimSuffix(filepath.Base(r.File), scenarioSuffix))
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

func junit(records []record) []byte {
	type problem struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type testcase struct {
		Name    string   `xml:"name,attr"`
		Class   string   `xml:"classname,attr"`
		File    string   `xml:"file,attr"`
		Line    int      `xml:"line,attr,omitempty"`
		Time    string   `xml:"time,attr"`
		Failure *problem `xml:"failure"`
		Skipped *problem `xml:"skipped"`
	}
	suite := struct {
		XMLName  xml.Name   `xml:"testsuite"`
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testcase `xml:"testcase"`
	}{Name: "tmuxsim", Tests: len(records)}
	for _, r := range records {
		c := testcase{Name: r.Name, Class: "tmuxsim", File: r.File, Line: r.Line, Time: fmt.Sprintf("%.3f", r.Seconds)}
		switch headline, _, _ := strings.Cut(r.Message, "\n"); r.Outcome {
		case "failed":
			c.Failure, suite.Failures = &problem{headline, r.failure}, suite.Failures+1
		case "skipped":
			c.Skipped, suite.Skipped = &problem{Message: headline}, suite.Skipped+1
		}
		suite.Cases = append(suite.Cases, c)
	}
	body, _ := xml.MarshalIndent(suite, "  ", "  ") // it has nothing that cannot be encoded
	return []byte(xml.Header + "<testsuites>\n" + string(body) + "\n</testsuites>\n")
}

// annotation is the workflow command that marks the failing line in GitHub Actions.
func (r record) annotation() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	return fmt.Sprintf("::error file=%s,line=%d,title=%s::%s", property.Replace(r.File), r.Line, property.Replace(r.Name), data.Replace(r.Message))
}

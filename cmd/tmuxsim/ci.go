package main

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
)

// junit returns the records as JUnit XML.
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
		case script.Failed:
			c.Failure = &problem{headline, r.failure}
			suite.Failures++
		case script.Skipped:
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
	return fmt.Sprintf("::error file=%s,line=%d,title=%s::%s",
		property.Replace(r.File), r.Line, property.Replace(r.Name), data.Replace(r.Message))
}

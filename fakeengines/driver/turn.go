package driver

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Turn is how one prompt is answered.
type Turn struct {
	For    time.Duration // before the first step
	Steps  []Step
	Flood  int           // bytes to print before the reply
	Reply  string        // the last text
	Stream time.Duration // how long the engine stays busy after it
	Silent bool          // it shows no sign of working

	// A turn may go wrong in one of these ways, once FailsAfter of its steps are done.
	FailsAfter int
	Hang       bool
	Crash      *int          // an exit status
	Limit      string        // banner, menu or silent
	Error      int           // an HTTP status
	Recover    time.Duration // when a limit or an error ends for good
	Retries    []int         // the errors that the engine retries

	// Values are the named groups of the patterns that the prompt matched, and Output.
	Values map[string]string
}

// Output is the name among a turn's Values of the last step's result.
const Output = "output"

// AfterBackground is what an engine says once its background work has ended.
const AfterBackground = "The background work is done."

// A Step is one thing that a turn does.
type Step struct {
	Kind StepKind
	// Text is the command, path, text, question or label. Of an MCP step it is SERVER.TOOL.
	Text string
	// Detail is an approval's output, a file's text, a question's choices, or a tool's input.
	Detail string
	// For is how long background work takes.
	For time.Duration
}

// A StepKind is the word of an `engine` line that makes a Step.
type StepKind string

// The kinds of step.
const (
	Run        StepKind = "run"
	MCP        StepKind = "mcp"
	Approval   StepKind = "approval"
	WriteFile  StepKind = "write"
	Say        StepKind = "say"
	Ask        StepKind = "ask"
	Wait       StepKind = "wait"
	Background StepKind = "background"
)

// Expand replaces each ${NAME} that names one of the turn's Values. All other text is literal.
func (t *Turn) Expand(text string) string {
	return t.replace(text, func(value string) string { return value })
}

// Input is the input of an MCP step, with the turn's Values escaped as inside a JSON string.
func (t *Turn) Input(s Step) (json.RawMessage, error) {
	input := t.replace(s.Detail, func(value string) string {
		quoted, _ := json.Marshal(value) // a string always encodes
		return string(quoted[1 : len(quoted)-1])
	})
	if err := json.Unmarshal([]byte(input), new(map[string]any)); err != nil {
		return nil, fmt.Errorf("the input of %s is no JSON object: %w: %.200s", s.Text, err, input)
	}
	return json.RawMessage(input), nil
}

// Choices are the answers that an Ask step offers.
func (t *Turn) Choices(s Step) (choices []string) {
	if s.Detail == "" {
		return []string{"Yes", "No"}
	}
	for choice := range strings.SplitSeq(s.Detail, ",") {
		choices = append(choices, t.Expand(strings.TrimSpace(choice)))
	}
	return choices
}

// Variables are the turn's Values as KEY=VALUE, for a Run step's shell.
func (t *Turn) Variables() (variables []string) {
	for _, name := range slices.Sorted(maps.Keys(t.Values)) {
		variables = append(variables, name+"="+strings.ReplaceAll(t.Values[name], "\x00", ""))
	}
	return variables
}

// SetOutput keeps a step's result for the steps after it, without its final line breaks.
func (t *Turn) SetOutput(result string) { t.Values[Output] = strings.TrimRight(result, "\r\n") }

func (t *Turn) replace(text string, spell func(string) string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	var pairs []string
	for name, value := range t.Values {
		pairs = append(pairs, "${"+name+"}", spell(value))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

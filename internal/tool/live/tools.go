package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
)

// A toolbox is what is known of one launch's tools.
type toolbox struct {
	toolNames
	cwd    string
	marker string // the file that an approval step's command makes
	// variables is the file that the engine's bash reads as BASH_ENV. Through it
	// a run step gets its values, while its command stays exactly as it was written.
	variables string
}

// toolNames are an engine's names for its tools, in engines.yaml. A step whose tool has none is for fakes only.
type toolNames struct {
	Shell      string // if it is not bash, exec or run_shell_command
	Write      string
	Path       string // the key of that tool's input
	Content    string // its other key, if that is not content
	Creates    bool   // that tool refuses a file that exists
	Read       string // the tool that must have read a file before it may be written over
	MCP        string // with {server} and {tool}
	Ask        string
	Question   string // the form of that tool's input: form, typed, or none for the usual one
	Background string
}

// A toolCall is a step as the engine's tool takes it.
type toolCall struct {
	name  string
	input any // a string is a script

	step    driver.Step // with its values filled in
	prelude bool        // it only prepares for the step, which is still to come
}

// prepareCall makes a step into the turn's next call, or journals why it cannot be one.
func (m *model) prepareCall(r *request, t *turn, step driver.Step) {
	call, err := m.tools.call(r, t, step)
	if err != nil {
		m.note(journal.Event{Kind: journal.Broken, Reason: string(step.Kind) + "=" + step.Text + ": " + err.Error()})
		return
	}
	if call.prelude {
		t.done--
	} else if r.scripted() {
		call.asScript()
	}
	t.call = call
}

func (b *toolbox) call(r *request, t *turn, step driver.Step) (*toolCall, error) {
	c := &toolCall{step: driver.Step{Kind: step.Kind, Text: t.Expand(step.Text), Detail: t.Expand(step.Detail)}}
	switch step.Kind {
	case driver.Run:
		c.step.Text = step.Text
		c.shell(r, b.Shell, step.Text)
		return c, b.export(t.Variables())
	case driver.Approval:
		// A real engine runs what is approved, so the scenario's command goes in a comment.
		command := "touch " + host.Quote(b.marker)
		if c.step.Detail != "" {
			command += "; printf %s " + host.Quote(c.step.Detail)
		}
		c.shell(r, b.Shell, command+" # "+strings.Join(strings.Fields(c.step.Text), " "))
	case driver.MCP:
		input, err := t.Input(step)
		server, tool, _ := strings.Cut(c.step.Text, ".")
		c.name = strings.NewReplacer("{server}", server, "{tool}", tool).Replace(b.MCP)
		c.input = input
		c.step.Detail = string(input)
		if r.offered("codemode") != "" && r.offered(strings.ToLower(c.name)) == "" { // pi's way to most servers
			c.input = object{"code": fmt.Sprintf("return await tools.%s(%s);", identifier(c.name), input)}
			c.name = "codemode"
		}
		return c, err
	case driver.WriteFile:
		b.write(c, t)
	case driver.Ask:
		c.name = b.Ask
		c.input = questionInput(b.Question, c.step.Text, t.Choices(step))
	case driver.Background:
		c.name = b.Background
		c.input = object{
			"description":       "Background work",
			"prompt":            subagentPrefix + step.For.String(),
			"subagent_type":     "general-purpose",
			"run_in_background": true,
		}
	}
	return c, nil
}

func questionInput(form, text string, choices []string) object {
	if form == "form" {
		field := object{"type": "string", "enum": choices}
		return object{"message": text, "requestedSchema": object{"properties": object{"answer": field}}}
	}
	var options []object
	for _, choice := range choices {
		options = append(options, object{"label": choice, "description": choice})
	}
	question := object{"question": text, "header": "Question", "multiSelect": false, "options": options}
	if form == "typed" {
		question["type"] = "choice"
	}
	return object{"questions": []object{question}}
}

func (b *toolbox) export(variables []string) error {
	var script strings.Builder
	for _, variable := range variables {
		script.WriteString("export " + host.Quote(variable) + "\n")
	}
	return outfile.Replace(b.variables, []byte(script.String()), 0o600)
}

func (c *toolCall) shell(r *request, name, command string) {
	if r.Input == nil {
		c.name = cmp.Or(name, r.offered("bash", "exec", "run_shell_command"), "run_shell_command")
		c.input = object{"command": command, "description": "Run a command"} // some engines insist on one
		return
	}
	input := object{"cmd": command}
	c.name = cmp.Or(r.offered("shell_command"), "exec_command")
	if c.name == "shell_command" {
		input = object{"command": command}
	}
	// Codex asks only about a command that is to leave its sandbox, and refuses such a one if it may not ask.
	if !mentions(r.Input, "Approval policy is currently never") {
		input["sandbox_permissions"] = "require_escalated"
		input["justification"] = "Run this outside the sandbox?"
	}
	c.input = input
}

func (b *toolbox) write(c *toolCall, t *turn) {
	file := c.step.Text
	if rest, inHome := strings.CutPrefix(file, "~/"); inHome {
		file = filepath.Join(os.Getenv("HOME"), rest)
	} else if !filepath.IsAbs(file) {
		file = filepath.Join(b.cwd, file)
	}
	c.step.Text = file
	c.name = b.Write
	c.input = object{b.Path: file, cmp.Or(b.Content, "content"): c.step.Detail}
	if b.Creates {
		_ = os.Remove(file) // if it stays, the engine's refusal fails the run
	}
	if _, err := os.Stat(file); err == nil && b.Read != "" && t.read != file {
		t.read = file
		c.prelude = true
		c.name = b.Read
		c.input = object{b.Path: file}
	}
	if b.Write == "apply_patch" {
		lines := strings.Split(strings.TrimSuffix(c.step.Detail, "\n"), "\n")
		c.input = "*** Begin Patch\n*** Add File: " + file + "\n+" + strings.Join(lines, "\n+") + "\n*** End Patch"
	}
}

// identifier is a tool's name as a script spells it.
func identifier(name string) string { return regexp.MustCompile(`\W`).ReplaceAllString(name, "_") }

// asScript makes the call from a script, as newer Codex models do. The script outwaits a long command.
func (c *toolCall) asScript() {
	name := identifier(c.name)
	script := fmt.Sprintf("// @exec: {\"yield_time_ms\": 3600000}\nlet r = await tools.%s(%s);\n", name, encode(c.input))
	if c.name == "exec_command" {
		script += `let output = r.output;
while (r.exit_code == null) {
  r = await tools.write_stdin({session_id: r.session_id, chars: ""});
  output += r.output;
}
r = {exit_code: r.exit_code, output};
`
	}
	c.name = "exec"
	c.input = script + "text(r);"
}

// takeResult journals what a call did, and keeps its output for the steps after it.
func (m *model) takeResult(t *turn, got result) {
	call := t.call
	t.call = nil
	if call.prelude {
		return
	}
	step := call.step
	switch step.Kind {
	case driver.Run:
		output, status, ran := got.ofCommand()
		t.SetOutput(output)
		if ran {
			m.note(journal.Event{Kind: journal.Approved, Text: step.Text})
			m.note(journal.Event{Kind: journal.Ran, Text: step.Text, Status: status, Output: t.Values[driver.Output]})
		}
	case driver.Approval:
		t.SetOutput(step.Detail)
		if os.Remove(m.tools.marker) == nil {
			m.note(journal.Event{Kind: journal.Approved, Text: step.Text})
		}
	case driver.MCP:
		output, status := got.ofTool()
		t.SetOutput(output)
		m.note(journal.Event{
			Kind:   journal.Called,
			Name:   step.Text,
			Text:   step.Detail,
			Output: t.Values[driver.Output],
			Status: &status,
		})
	case driver.WriteFile:
		if err := checkWrite(step.Text, step.Detail); err != nil {
			m.note(journal.Event{Kind: journal.Broken, Reason: fmt.Sprintf("write=%s: %v: %.300s", step.Text, err, got.text)})
		} else {
			m.note(journal.Event{Kind: journal.Wrote, Name: step.Text})
		}
	case driver.Ask:
		t.SetOutput(got.ofQuestion())
		if !got.failed {
			m.note(journal.Event{Kind: journal.Asked, Text: step.Text, Choice: t.Values[driver.Output]})
		}
	case driver.Background:
		if !got.failed {
			t.subagents++
		}
	}
}

// checkWrite sees that the engine wrote a file. Codex can only write whole lines, so its last line break is taken off.
func checkWrite(file, text string) error {
	written, err := os.ReadFile(file)
	switch {
	case err != nil || string(written) == text:
		return err
	case string(written) == text+"\n":
		return os.Truncate(file, int64(len(text)))
	}
	return errors.New("the engine did not write it")
}

// plain is the result without what Gemini CLI puts around it.
func (r result) plain() string {
	return strings.TrimSuffix(strings.TrimPrefix(r.text, "<untrusted_context>\n"), "\n</untrusted_context>")
}

// commandReports are how engines word a command's result. Each may have the groups `output` and `status`.
var commandReports = []string{
	// Claude Code, for a failure
	`^Exit code (?P<status>\d+)\n?(?P<output>.*)$`,
	// Codex, without scripts
	`^Exit code: (?P<status>\d+)\n.*?\nOutput:\n(?P<output>.*)$`,
	// Qwen Code
	`^Command: .*?\nOutput: (?:\(empty\)|(?P<output>.*))\nError: .*\nExit Code: (?P<status>\d+)\n`,
	// Gemini CLI
	`^Output: (?:\(empty\)|(?P<output>.*?))(?:\nExit Code: (?P<status>\d+))?\nProcess Group PGID`,
	// Copilot
	`^(?P<output>.*)\n<shellId: \S+ completed with exit code (?P<status>\d+)>$`,
	// pi, for a failure
	`^(?:\(no output\)|(?P<output>.*))\n\nCommand exited with code (?P<status>\d+)$`,
	// Claude Code, OpenCode and pi
	`^\((?:Bash completed with )?no output\)$`,
}

// ofCommand reads the result of a shell tool. If the command was refused, the output is why.
func (r result) ofCommand() (output string, status *int, ran bool) {
	var scripted struct {
		Status *int `json:"exit_code"`
		Output string
	}
	if json.Unmarshal([]byte(r.text), &scripted) == nil && scripted.Status != nil {
		return scripted.Output, scripted.Status, true
	}
	for _, report := range commandReports {
		pattern := regexp.MustCompile("(?s)" + report)
		if match := pattern.FindStringSubmatchIndex(r.plain()); match != nil {
			code, _ := strconv.Atoi(string(pattern.ExpandString(nil, "$status", r.plain(), match))) // none is 0
			return string(pattern.ExpandString(nil, "$output", r.plain(), match)), &code, true
		}
	}
	return r.text, new(0), !r.failed && !strings.HasPrefix(r.text, "Script error")
}

// ofTool reads the result of an MCP tool.
func (r result) ofTool() (output string, status int) {
	var scripted struct {
		Content parts
		IsError bool
	}
	output = r.plain()
	if json.Unmarshal([]byte(r.text), &scripted) == nil && scripted.Content != nil {
		output = scripted.Content.text()
	}
	output, _, _ = strings.Cut(output, "\n\nThis tool's input schema was not in your prompt") // Claude Code's advice
	if r.failed || scripted.IsError || strings.HasPrefix(r.text, "Script error") {
		status = 1
	}
	return output, status
}

// ofQuestion reads the user's answer, as Claude Code, OpenCode, Gemini CLI or Qwen Code words it.
func (r result) ofQuestion() string {
	match := regexp.MustCompile(`(?s)"="(.*)"\. |^\{"answers":\{"0":"(.*)"\}\}$|\*\*Question\*\*: (.*)$`).
		FindStringSubmatch(r.plain())
	if match == nil {
		return r.text
	}
	return cmp.Or(match[1:]...)
}

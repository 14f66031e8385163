package live

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A request is what the four APIs have in common: a conversation, and tools.
type request struct {
	Model    string
	Messages []message
	Input    []message
	Contents []message
	Tools    []struct {
		Name     string
		Function struct{ Name string }
	}
}

type message struct {
	Role    string
	Type    string
	Content parts
	Parts   parts // Gemini's
	Output  parts // of a call, in OpenAI Responses
}

// parts are a message's content. An API gives them as one string, or as a list of objects.
type parts []part

type part struct {
	Type    string
	Text    string
	Content parts // of a tool's result, in Anthropic Messages
	IsError bool  `json:"is_error"`

	FunctionResponse *struct {
		Response struct {
			Output string
			Error  any
		}
	}
}

func (p *parts) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*p = make(parts, 1)
		return json.Unmarshal(data, &(*p)[0].Text)
	}
	return json.Unmarshal(data, (*[]part)(p))
}

// text joins the texts of the parts, but for those that the engine added.
func (p parts) text() string {
	var texts []string
	for _, part := range p {
		texts = append(texts, wordings().reminder.ReplaceAllString(part.Text, ""))
	}
	return strings.Join(texts, "\n")
}

// A wording tells the user's own words from what engines send in the user's name.
type wording struct {
	injected *regexp.Regexp // a text that is not the user's
	aside    *regexp.Regexp // a request that is no turn
	pasted   *regexp.Regexp // what Claude Code puts around a long paste
	framed   *regexp.Regexp // what OpenClaw and Copilot put around every prompt
	reminder *regexp.Regexp // what engines add to a tool's result
}

var wordings = sync.OnceValue(func() wording {
	anyOf := func(starts ...string) *regexp.Regexp {
		return regexp.MustCompile(`^\s*(` + strings.Join(starts, "|") + `)`)
	}
	return wording{
		injected: anyOf(
			`<(system[-_]reminder|environment_context|session_context|turn_aborted|task-notification|hook_prompt)\b`,
			`<(local-command-\w+|command-name|command-message|tools-used-before-summary|state_snapshot)>`, `<<<BEGIN_OPENCLAW`,
			`# AGENTS\.md instructions`, `\[Request interrupted by user`, `Stop hook feedback:`,
			`This session is being continued from`, `Another language model started to solve`,
			`Caveat: The messages below were generated`, `Unknown slash command: `),
		aside: anyOf(`\[SUGGESTION MODE`, `Warmup$`, `Generate a concise, single-line task title`, `Managed memory has`,
			`CRITICAL: Respond with TEXT ONLY`, `You are performing a CONTEXT CHECKPOINT`),
		pasted: regexp.MustCompile(`(?s)\n{0,2}<pasted_content id="[^"]*">\n(.*?)\n</pasted_content[^>]*>\n?`),
		framed: regexp.MustCompile(`(?s)^\[\w{3} \d{4}-\d\d-\d\d \d\d:\d\d \w+\] |\n\nRuntime: agent=.*$` +
			`|^<current_datetime>[^<]*</current_datetime>\n\n|\n\n<system_reminder>.*</system_reminder>\s*$`),
		reminder: regexp.MustCompile(`(?s)\s*<system-reminder>.*</system-reminder>\s*`),
	}
})

func (r *request) conversation() []message { return slices.Concat(r.Messages, r.Input, r.Contents) }

func (m message) fromModel() bool {
	return m.Role == "assistant" || m.Role == "model" || strings.HasSuffix(m.Type, "_call")
}

// news are the messages after the model's last word.
func (r *request) news() []message {
	all := r.conversation()
	for i, m := range slices.Backward(all) {
		if m.fromModel() {
			return all[i+1:]
		}
	}
	return all
}

// mentions reports whether any of the messages holds a text.
func mentions(messages []message, text string) bool {
	return slices.ContainsFunc(messages, func(m message) bool {
		return slices.ContainsFunc(m.Content, func(p part) bool { return strings.Contains(p.Text, text) })
	})
}

// scripted reports whether tools are listed among the messages, and called from a script.
func (r *request) scripted() bool {
	return slices.ContainsFunc(r.Input, func(m message) bool { return m.Type == "additional_tools" })
}

// offered returns the first of the engine's tools that has one of these names, in any letter case.
func (r *request) offered(names ...string) string {
	for _, t := range r.Tools {
		if name := t.Name + t.Function.Name; slices.Contains(names, strings.ToLower(name)) {
			return name
		}
	}
	return ""
}

// A prompt is a user's text, and a digest of it with all that came before.
type prompt struct {
	text   string
	id     [sha256.Size]byte
	before [sha256.Size]byte // the id of the one before
}

// prompts lists the user's texts after the model's last word. It is not a turn if the
// request is one of an engine's own, such as for a title: those have no tools, or a known wording.
func (r *request) prompts() (last []prompt, turn bool) {
	w := wordings()
	var id [sha256.Size]byte
	for _, m := range r.conversation() {
		if m.fromModel() {
			last = nil
		}
		texts := slices.Concat(m.Content, m.Parts)
		for i, part := range texts {
			// Prompts that were never answered are joined by a line break, and a custom command ends in one.
			if i < len(texts)-1 || i > 0 && strings.HasPrefix(texts[i-1].Text, "<command-message>") {
				part.Text = strings.TrimSuffix(part.Text, "\n")
			}
			if m.Role == "user" && part.Text != "" && !w.injected.MatchString(part.Text) {
				text := w.framed.ReplaceAllString(w.pasted.ReplaceAllString(part.Text, "$1"), "")
				p := prompt{text: text, id: sha256.Sum256(append(id[:], text...)), before: id}
				last = append(last, p)
				id = p.id
			}
		}
	}
	aside := slices.ContainsFunc(last, func(p prompt) bool { return w.aside.MatchString(p.text) })
	return last, !aside && (len(r.Tools) > 0 || r.scripted())
}

// without takes an earlier prompt off the start of one that stands in its place. Kimi joins them after a failure.
func (p prompt) without(earlier prompt) prompt {
	if p.before == earlier.before && earlier.text != "" {
		p.text = strings.TrimPrefix(p.text, earlier.text+"\n\n")
	}
	return p
}

// A result is what a tool gave, as the engine words it for the model.
type result struct {
	text   string
	failed bool // the API marks it so
}

// result returns that of the model's last call, if the request brings it.
func (r *request) result() (result, bool) {
	for _, m := range r.news() {
		switch {
		case strings.HasSuffix(m.Type, "_call_output"):
			return result{text: m.Output[max(0, len(m.Output)-1):].text()}, true // a script's own report comes first
		case m.Role == "tool":
			return result{text: m.Content.text()}, true
		}
		for _, p := range slices.Concat(m.Content, m.Parts) {
			if p.Type == "tool_result" {
				return result{text: p.Content.text(), failed: p.IsError}, true
			}
			if f := p.FunctionResponse; f != nil {
				failure, _ := f.Response.Error.(string)
				return result{text: cmp.Or(f.Response.Output, failure), failed: f.Response.Error != nil}, true
			}
		}
	}
	return result{}, false
}

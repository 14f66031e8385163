package live

import (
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
	Stream   bool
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
	Parts   parts
}

// parts are a message's texts. An API gives them as one string, or as a list of objects.
type parts []struct{ Text string }

func (p *parts) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*p = make(parts, 1)
		return json.Unmarshal(data, &(*p)[0].Text)
	}
	return json.Unmarshal(data, (*[]struct{ Text string })(p))
}

// patterns tell the user's own words from what engines send in the user's name.
var patterns = sync.OnceValue(func() (p struct{ injected, aside, pasted, framed *regexp.Regexp }) {
	p.injected = regexp.MustCompile(
		`^\s*(<(system-reminder|environment_context|session_context|turn_aborted|local-command-\w+|command-name)>|<<<BEGIN_OPENCLAW|# AGENTS\.md instructions|\[Request interrupted by user)`)
	p.aside = regexp.MustCompile(
		`^(\[SUGGESTION MODE|Warmup$|Generate a concise, single-line task title|Managed memory has)`)
	p.pasted = regexp.MustCompile(`(?s)\n{0,2}<pasted_content id="[^"]*">\n(.*?)\n</pasted_content[^>]*>\n?`)
	p.framed = regexp.MustCompile(`(?s)^\[\w{3} \d{4}-\d\d-\d\d \d\d:\d\d \w+\] |\n\nRuntime: agent=.*$`)
	return p
})

// scripted reports whether tools are listed among the messages, and called from a script.
func (r *request) scripted() bool {
	return slices.ContainsFunc(r.Input, func(m message) bool { return m.Type == "additional_tools" })
}

// shellTool is the name under which the engine offers its shell.
func (r *request) shellTool() string {
	for _, t := range r.Tools {
		if name := t.Name + t.Function.Name; slices.Contains(
			[]string{"bash", "exec", "run_shell_command", "shell_command"}, strings.ToLower(name)) {
			return name
		}
	}
	return "exec_command"
}

// A prompt is a user's text, and a digest of it with all that came before.
type prompt struct {
	text string
	id   [sha256.Size]byte
}

// prompts lists the user's texts after the model's last word. It is not a turn if the
// request is one of an engine's own, such as for a title: those have no tools, or a known wording.
func (r *request) prompts() (last []prompt, turn bool) {
	p := patterns()
	var id [sha256.Size]byte
	for _, m := range slices.Concat(r.Messages, r.Input, r.Contents) {
		if m.Role == "assistant" || m.Role == "model" || strings.HasSuffix(m.Type, "_call") {
			last = nil
		}
		texts := slices.Concat(m.Content, m.Parts)
		for i, part := range texts {
			if i < len(texts)-1 { // prompts that were never answered are joined by a line break
				part.Text = strings.TrimSuffix(part.Text, "\n")
			}
			if m.Role == "user" && part.Text != "" && !p.injected.MatchString(part.Text) {
				text := p.framed.ReplaceAllString(p.pasted.ReplaceAllString(part.Text, "$1"), "")
				id = sha256.Sum256(append(id[:], text...))
				last = append(last, prompt{text, id})
			}
		}
	}
	aside := slices.ContainsFunc(last, func(q prompt) bool { return p.aside.MatchString(q.text) })
	return last, !aside && (len(r.Tools) > 0 || r.scripted())
}

package runtime

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

// takeRequest finds the call that the approval on the screen is for. Shown is that screen's fingerprint.
func (l *look) takeRequest(calls []conversation.Call, shown string) {
	own := fingerprint(l.reading.Input)
	// One command may be the start of another, so the dialog's very words count first.
	for _, call := range calls {
		if request, subject := requestOf(call, l.reading.Input); own != "" && subject == own {
			l.status.Request = request
			return
		}
	}
	// Calls are asked about in order. One that is not on the screen is running, or waits for its own subagent's.
	for _, call := range calls {
		request, subject := requestOf(call, l.reading.Input)
		if len(calls) == 1 && !startsSubagent(call) || isAbout(subject, own, shown) {
			l.status.Request = request
			return
		}
	}
}

// requestOf describes a call. Subject is the fingerprint of its command or path, and named is what the dialog shows.
func requestOf(call conversation.Call, named string) (request Request, subject string) {
	request = Request{Tool: call.Tool, Input: string(call.Input)}
	if json.Valid(call.Input) {
		request.Arguments = call.Input
	}
	var script string
	if json.Unmarshal(call.Input, &script) == nil {
		command := stringIn(script, named)
		request.Input = cmp.Or(command, script)
		return request, fingerprint(command)
	}
	var input map[string]any
	_ = json.Unmarshal(call.Input, &input) // any other is given as it is
	for _, key := range []string{"command", "cmd", "file_path", "filePath", "path", "url"} {
		value, _ := input[key].(string)
		subject = cmp.Or(subject, value)
		if value != "" && strings.HasPrefix(key, "c") {
			request.Input = value
		}
	}
	return request, fingerprint(subject)
}

// stringIn returns the string of a script that a dialog shows. Each command of a script is approved by itself.
// Where the dialog leaves the end out, only one string may begin as it does.
func stringIn(script, named string) string {
	shown, _, isCut := strings.Cut(named, "…")
	whole := fingerprint(named)
	start := strings.TrimSuffix(fingerprint(shown), "[")
	var alike []string
	for at, char := range script {
		var text string
		if char != '"' || json.NewDecoder(strings.NewReader(script[at:])).Decode(&text) != nil {
			continue
		}
		found := fingerprint(text)
		if whole != "" && found == whole {
			return text
		}
		if isCut && start != "" && strings.HasPrefix(found, start) && !slices.Contains(alike, text) {
			alike = append(alike, text)
		}
	}
	if len(alike) != 1 {
		return ""
	}
	return alike[0]
}

func startsSubagent(call conversation.Call) bool {
	var input map[string]any
	_ = json.Unmarshal(call.Input, &input) // any other starts none
	return input["subagent_type"] != nil
}

// isAbout compares the fingerprints of a call's subject, of what the dialog names, and of the whole screen.
func isAbout(subject, own, shown string) bool {
	const start = 40
	switch {
	case subject == "":
		return false
	case own != "":
		return strings.Contains(subject, own) || strings.Contains(own, subject)
	}
	return strings.Contains(shown, subject[:min(len(subject), start)])
}

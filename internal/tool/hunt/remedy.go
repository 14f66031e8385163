package hunt

import (
	"encoding/json"
	"fmt"
	"strings"
)

// kindOf names the known kind of failure: the rule's own if it has one, and otherwise that of the last trouble.
func kindOf(p plan, rule string) string {
	last := p[len(p)-1].kind
	switch rule {
	case "bystander":
		if len(p) > 1 {
			return "prefix-target"
		}
		return "not-ours"
	case "leaked":
		if last == "create-races" {
			return last
		}
		return "orphans"
	case "duplicated":
		return "duplicate-or-queued"
	}
	return last
}

// remedies say what mends each kind.
var remedies = map[string]string{
	"busy-idle":           "Wait for the end of the turn itself. The input box stays drawn while the engine works.",
	"copy-mode":           "Leave copy mode, with `copy-mode -q`, in the same call that pastes or presses a key.",
	"create-races":        "After a create that failed or was slow, look for the session before you give up or try again.",
	"draft-collision":     "Read the input box before you type and before Enter. It must hold only your text.",
	"duplicate-or-queued": "Never send again on a guess. A failed call, or a lagging screen, can hide a delivery.",
	"early-exit":          "Check that the engine still runs while you wait. remain-on-exit keeps its last words.",
	"engine-not-ready":    "Wait for the input box and not for a time, and see your text in it before Enter.",
	"enter-swallowed":     "See the text leave the input box, and press Enter again while it is still there.",
	"ghost-text":          "Tell a dim suggestion from typed text, by its style or by the cursor.",
	"mid-session-dialog":  "Look at the screen just before each key, and send none while a dialog is open.",
	"not-ours":            "Kill only what you created, by its id, and never the server.",
	"orphans":             "After a kill, see the pane and its processes gone, and signal those that are left.",
	"prefix-target":       "Give each call a target, as =NAME or an id. A bare name matches any that begins with it.",
	"probe-fails":         "Check each tmux call's status. A failed call means unknown, and neither done nor gone.",
	"startup-dialog":      "Answer each start-up dialog by its labels, and stop at one that you do not know.",
	"truncated":           "Compare what the input box holds with the prompt before Enter.",
	"turn-ending":         "Read how the turn ended in the transcript or a hook. An idle input box is no success.",
	"usage-limit":         "Look for the limit's banner before you call a turn finished.",
}

// A Snippet is a finding's trouble as the lines of a test.
type Snippet struct {
	// Runner is pytest, vitest or Go.
	Runner string
	Lines  []string
}

// dialects say how each runner makes each sort of line. A form takes the quoted words after the first.
var dialects = []struct {
	runner string
	forms  map[string]string
}{
	{"pytest", map[string]string{
		"engine": "tmuxsim.engine(%s)",
		"fault":  "tmuxsim.fault(%s)",
		"tmux":   `subprocess.run(["tmux", %s], check=True)`,
	}},
	{"vitest", map[string]string{
		"engine": "await tmuxsim.engine(%s);",
		"fault":  "await tmuxsim.fault(%s);",
		"tmux":   `execFileSync("tmux", [%s], { env: tmuxsim.env });`,
	}},
	{"Go", map[string]string{
		"engine": "h.Engine(%s)",
		"fault":  "h.Fault(%s)",
		"tmux":   `h.Do("tmux", %s)`,
	}},
}

// Snippets returns the lines to paste before the program's call in a test.
func (f *Finding) Snippets() []Snippet {
	var snippets []Snippet
	for _, d := range dialects {
		s := Snippet{Runner: d.runner}
		for _, line := range f.Lines {
			var quoted []string
			for _, word := range line[1:] {
				literal, _ := json.Marshal(word) // a JSON string is one in all three languages
				quoted = append(quoted, string(literal))
			}
			s.Lines = append(s.Lines, fmt.Sprintf(d.forms[line[0]], strings.Join(quoted, ", ")))
		}
		snippets = append(snippets, s)
	}
	return snippets
}

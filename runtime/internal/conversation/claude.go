package conversation

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// claude reads Claude Code's status file, and its transcript in projects/DIRECTORY/ID.jsonl.
type claude struct{}

// longestProjectName is where Claude Code cuts the name of a directory's folder, and adds a hash.
const longestProjectName = 200

var claudeActivities = map[string]Activity{"idle": Idle, "shell": Idle, "busy": Busy, "waiting": Waiting}

func (claude) Home(getenv func(string) string) string {
	return cmp.Or(getenv("CLAUDE_CONFIG_DIR"), getenv("HOME")+"/.claude")
}

func (c claude) Present(files host.Files, l Launch) Presence {
	s, ok := readStatus(files, l)
	if !ok && l.ID == "" {
		return Presence{}
	} else if !ok { // older releases have no status file
		return Presence{Ref: Ref{ID: l.ID, Path: c.project(files, l.Home, l.Dir) + "/" + l.ID + ".jsonl"}}
	}
	ref := Ref{ID: s.SessionID, Path: c.project(files, l.Home, cmp.Or(s.Cwd, l.Dir)) + "/" + s.SessionID + ".jsonl"}
	return Presence{Ref: ref, Vouched: true, Activity: claudeActivities[s.Status], Up: true, Pid: s.Pid}
}

func (c claude) Candidates(files host.Files, l Launch) []Ref {
	return filesIn(files, c.project(files, l.Home, l.Dir))
}

func (claude) project(files host.Files, home, dir string) string {
	name := dashed(dir)
	if len(name) > longestProjectName {
		for _, folder := range files.ListDir(home + "/projects") {
			if strings.HasPrefix(folder, name[:longestProjectName]) {
				name = folder
			}
		}
	}
	return home + "/projects/" + name
}

func (claude) open(files host.Files, ref Ref) log {
	p := &claudeParser{started: map[string]bool{}}
	return &lineLog{files: files, path: ref.Path, parse: promptFirst(p.parse)}
}

type claudeRow struct {
	Type      string
	Subtype   string
	Operation string
	Content   string
	Message   struct {
		ID      string
		Content parts
	}
	Attachment struct {
		Type   string
		Prompt parts
	}
	ToolUseID string

	IsSidechain                 bool // a subagent's
	IsMeta                      bool // written for the model, in the user's name
	IsCompactSummary            bool
	IsAPIErrorMessage           bool
	PendingBackgroundAgentCount int
}

type claudeParser struct {
	started map[string]bool // the calls that were allowed to run
}

func (p *claudeParser) parse(data []byte) ([]event, error) {
	var row claudeRow
	if err := decode(data, &row); err != nil || row.IsSidechain || row.IsMeta || row.IsCompactSummary {
		return nil, err
	}
	switch row.Type {
	case "user":
		return p.user(row.Message.Content), nil
	case "assistant":
		return p.assistant(row), nil
	case "system":
		return p.system(row), nil
	case "call-started":
		p.started[row.ToolUseID] = true
	case "queue-operation":
		if row.Operation == "enqueue" {
			return []event{{kind: queued, text: row.Content}}, nil
		}
	case "attachment": // a queued prompt that joins the running turn
		if row.Attachment.Type == "queued_command" {
			return []event{{kind: prompted, text: row.Attachment.Prompt.text()}}, nil
		}
	}
	return nil, nil
}

func (p *claudeParser) user(content parts) (events []event) {
	for _, part := range content {
		if part.Type != "tool_result" {
			continue
		}
		result := event{kind: returned, id: part.ToolUseID}
		// Esc during a tool leaves the same words, but that tool had started.
		if part.IsError && !p.started[result.id] && bytes.Contains(part.Content, []byte("want to proceed")) {
			result.kind = refused
		}
		delete(p.started, result.id)
		events = append(events, result)
	}
	switch text := content.text(); {
	case strings.HasPrefix(text, "[Request interrupted by user"):
		return append(events, event{kind: ended, ending: Interrupted})
	case events != nil:
		return events
	case strings.HasPrefix(text, "<task-notification>"):
		return []event{{kind: woke}}
	default:
		return p.typed(text)
	}
}

// typed reads what a person entered, which may be a command or a shell line, or the output of one.
func (*claudeParser) typed(text string) []event {
	for _, tag := range []string{"local-command-stdout", "bash-stdout"} {
		if strings.HasPrefix(text, "<"+tag+">") {
			return []event{{kind: stopped, ending: Completed, text: between(text, tag)}}
		}
	}
	switch {
	case strings.HasPrefix(text, "<command-"):
		return prompt(between(text, "command-name") + " " + between(text, "command-args"))
	case strings.HasPrefix(text, "<bash-input>"):
		return prompt("!" + between(text, "bash-input"))
	}
	return prompt(text)
}

func between(text, tag string) string {
	_, text, _ = strings.Cut(text, "<"+tag+">")
	text, _, _ = strings.Cut(text, "</"+tag+">")
	return text
}

func (*claudeParser) assistant(row claudeRow) (events []event) {
	if row.IsAPIErrorMessage {
		return []event{{kind: ended, ending: Failed, text: row.Message.Content.text()}}
	}
	for _, part := range row.Message.Content {
		switch part.Type {
		case "text":
			events = append(events, event{kind: said, id: row.Message.ID, text: part.Text})
		case "tool_use":
			events = append(events, event{kind: called, id: part.ID, tool: part.Name, input: part.Input})
		}
	}
	return events
}

func (p *claudeParser) system(row claudeRow) []event {
	switch {
	case row.Subtype == "turn_duration" && row.PendingBackgroundAgentCount > 0:
		return []event{{kind: paused}}
	case row.Subtype == "turn_duration":
		return []event{{kind: ended}}
	case row.Subtype == "local_command":
		return p.typed(row.Content)
	case strings.HasPrefix(row.Content, "UserPromptSubmit operation blocked"):
		reason, original, _ := strings.Cut(row.Content, "\n\nOriginal prompt:")
		return []event{{kind: began}, {kind: ended, ending: Rejected, text: reason, rejected: original}}
	}
	return nil
}

package conversation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// codex reads Codex's rollout in sessions/YEAR/MONTH/DAY/rollout-TIME-ID.jsonl.
type codex struct{}

func (codex) Home(getenv func(string) string) string {
	return cmp.Or(getenv("CODEX_HOME"), getenv("HOME")+"/.codex")
}

// Present goes by the files that the process holds open.
func (c codex) Present(files host.Files, l Launch) Presence {
	p, isCodex := c.presentIn(files, l.Pid)
	if isCodex || len(files.OpenFiles(l.Pid)) == 0 {
		return p
	}
	for _, pid := range l.Family() {
		p, isCodex = c.presentIn(files, pid)
		if isCodex {
			break
		}
	}
	return p
}

// presentIn takes the conversation that was last used, since a process keeps its earlier ones open.
func (c codex) presentIn(files host.Files, pid int) (p Presence, isCodex bool) {
	rollouts := map[string]string{} // by id; a conversation with no prompt yet has only a lock
	for _, file := range files.OpenFiles(pid) {
		id, isLock := strings.CutSuffix(path.Base(file), ".lock")
		if isRollout(file) {
			rollouts[refOf(file).ID] = file
		} else if isLock && path.Base(path.Dir(file)) == "thread-writer-locks" {
			rollouts[id] += ""
		}
	}
	var latest time.Time
	for _, id := range slices.Sorted(maps.Keys(rollouts)) {
		ref := Ref{ID: id, Path: rollouts[id]}
		if len(rollouts) > 1 {
			used := c.lastUsed(files, ref)
			if used.Before(latest) || c.isSubagents(files, ref.Path) {
				continue
			}
			latest = used
		}
		p = Presence{Ref: ref, Vouched: true, Up: true, Pid: pid}
	}
	return p, len(rollouts) > 0
}

func isRollout(file string) bool {
	return strings.HasPrefix(path.Base(file), "rollout-") && strings.HasSuffix(file, ".jsonl")
}

// lastUsed is the time of a conversation's last row, or else the time in its id, which is a UUID of version 7.
func (codex) lastUsed(files host.Files, ref Ref) time.Time {
	const rowStart = `{"timestamp":"`
	_, size, _ := files.ReadPart(ref.Path, 0, 0)
	tail, _, _ := files.ReadPart(ref.Path, max(size-tailSize, 0), tailSize)
	if at := bytes.LastIndex(tail, []byte("\n"+rowStart)); at >= 0 {
		stamp, _, _ := bytes.Cut(tail[at+1+len(rowStart):], []byte(`"`))
		if used, err := time.Parse(time.RFC3339, string(stamp)); err == nil {
			return used
		}
	}
	digits := strings.ReplaceAll(ref.ID, "-", "")
	milliseconds, _ := strconv.ParseInt(digits[:min(len(digits), 12)], 16, 64)
	return time.UnixMilli(milliseconds)
}

func (codex) isSubagents(files host.Files, rollout string) bool {
	const beforeInstructions = 2048
	head, _, _ := files.ReadPart(rollout, 0, beforeInstructions)
	return bytes.Contains(head, []byte(`"source":{"subagent"`))
}

// Candidates covers the days around now in any time zone.
func (codex) Candidates(files host.Files, l Launch) (refs []Ref) {
	for _, days := range []int{-1, 0, 1} {
		refs = append(refs, filesIn(files, l.Home+"/sessions/"+l.Now.UTC().AddDate(0, 0, days).Format("2006/01/02"))...)
	}
	return refs
}

func (codex) open(files host.Files, ref Ref) log {
	return &lineLog{files: files, path: ref.Path, parse: new(codexParser).parse}
}

type codexRow struct {
	Type    string
	Payload struct {
		Type    string
		Message string
		Item    struct {
			Type    string
			Status  string
			Content parts
		}
		CallID           string `json:"call_id"`
		Name             string
		Arguments        string
		Input            string
		LastAgentMessage string `json:"last_agent_message"`
		Error            *struct{ Message string }
	}
}

type codexParser struct {
	empty bool // the task has had no prompt and no item of any kind
	older bool // its rows are those of the releases which may leave an error out of the rollout
	tasks bool // it has rows for the start and end of a task, which 0.77.0 lacks
}

func (p *codexParser) parse(data []byte) ([]event, error) {
	var row codexRow
	if err := decode(data, &row); err != nil || row.Type != "event_msg" && row.Type != "response_item" {
		return nil, err
	}
	e := p.eventOf(row)
	if e.kind != 0 || row.Payload.Type == "item_completed" {
		p.empty = e.kind == began
	}
	if e.kind == 0 {
		return nil, nil
	}
	return []event{e}, nil
}

func (p *codexParser) eventOf(row codexRow) event {
	payload := row.Payload
	switch payload.Type + " " + payload.Item.Type {
	case "task_started ", "turn_started ":
		p.tasks = true
		return event{kind: began}
	case "user_message ":
		p.older = true
		return event{kind: prompted, text: payload.Message}
	case "item_completed UserMessage":
		p.older = false
		return event{kind: prompted, text: payload.Item.Content.text()}
	case "agent_message ":
		p.older = true
		return event{kind: said, text: payload.Message, interim: p.tasks}
	case "item_completed AgentMessage":
		return event{kind: said, text: payload.Item.Content.text(), interim: true}
	case "item_completed CommandExecution", "item_completed FileChange":
		if payload.Item.Status == "declined" {
			return event{kind: refused}
		}
	case "function_call ":
		return event{kind: called, id: payload.CallID, tool: payload.Name, input: json.RawMessage(payload.Arguments)}
	case "custom_tool_call ":
		tool, input := scriptedCall(payload.Name, payload.Input)
		return event{kind: called, id: payload.CallID, tool: tool, input: input}
	case "function_call_output ", "custom_tool_call_output ":
		return event{kind: returned, id: payload.CallID}
	case "error ":
		return event{kind: stopped, ending: Failed, text: payload.Message}
	case "turn_aborted ":
		return event{kind: ended, ending: Interrupted}
	case "task_complete ", "turn_complete ":
		switch {
		case payload.Error != nil:
			return event{kind: ended, ending: Failed, text: payload.Error.Message}
		case payload.LastAgentMessage != "":
			return event{kind: ended, ending: Completed, text: payload.LastAgentMessage}
		case p.empty:
			return event{kind: ended, ending: Rejected}
		case p.older:
			return event{kind: ceased}
		}
		return event{kind: ended}
	}
	return event{}
}

// scriptedCall finds the tool in a script that calls only one, as newer models write them.
// Any other script is itself the input.
func scriptedCall(name, script string) (tool string, input json.RawMessage) {
	const call = "await tools."
	_, rest, _ := strings.Cut(script, call)
	tool, arguments, _ := strings.Cut(rest, "(")
	if strings.Count(script, "tools.") == 1 && json.NewDecoder(strings.NewReader(arguments)).Decode(&input) == nil {
		return tool, input
	}
	input, _ = json.Marshal(script) // a string always encodes
	return name, input
}

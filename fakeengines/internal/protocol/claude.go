package protocol

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// claude is Claude Code: its hooks, its transcript, its status file, and the output of --print.
type claude struct {
	scribe
	old bool // release 2.0, which has no status file, no rows at a turn's end, and fewer hooks

	servers []Server
	sources map[string]string // where each server was configured

	parent    string // the uuid of the transcript's last row
	rows      int    // how many this launch has written
	gitBranch string
	promptID  string
	started   time.Time // the launch
	began     time.Time // the turn
	status    string    // as the status file has it, with what it waits for

	result   string   // what a one-shot run prints
	failure  int      // the HTTP status that it ended with
	requests int      // how many it made
	denials  []object // the calls that it was refused
}

// Tell implements Protocol.
func (c *claude) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		return c.open(e.Text)
	case Changed:
		c.keepStatus(e.Text)
	case Submitting:
		if !e.Prompt.Queued {
			c.promptID = c.NewID()
		}
		return c.promptHook(e.Prompt)
	case Rejected:
		c.reject(e.Prompt, e.Verdict)
	case Enqueued:
		c.note(object{"type": "queue-operation", "operation": "enqueue", "content": c.promptText(e.Prompt)})
	case Began:
		return c.begin(e.Prompt)
	case Said:
		c.assistant(textBlocks("text", e.Text), "tool_use")
	case Calling, Asking, Reminding, Returned, SubagentEnded:
		return c.tellOfCall(e)
	case Replied:
		c.result = e.Text
		c.assistant(textBlocks("text", e.Text), "end_turn")
		return c.hook("Stop", "", c.modelFields().with(c.stopFields(e)))
	case SentBack:
		c.user(fmt.Sprintf("Stop hook feedback:\n[%s]: %s\n", e.Verdict.By, e.Verdict.Reason), object{"isMeta": true})
		c.summarizeHooks(e.Verdict)
	case Completed:
		c.complete(e)
	case Failed:
		return c.fail(e)
	case Interrupted:
		c.interrupt(e)
	case Compacting:
		c.promptID = c.NewID()
		fields := object{"prompt_id": c.promptID, "trigger": "manual", "custom_instructions": orNull(e.Text)}
		return c.hook("PreCompact", "manual", fields)
	case Compacted:
		return c.compact(e.Text)
	case Concluding:
		c.conclude()
	case Closing:
		return c.close(e.Text)
	}
	return nil
}

func (c *claude) entrypoint() string {
	if c.oneShot() {
		return "sdk-cli"
	}
	return "cli"
}

func (c *claude) transcript() string { return c.transcriptOf(c.session()) }

func (c *claude) transcriptOf(id string) string {
	return c.Value("project-folder") + "/" + id + ".jsonl"
}

func (c *claude) conversations() []string { return c.stems(c.Value("project-folder"), ".jsonl") }

// Keeps implements Store.
func (c *claude) Keeps(id string) bool { return c.Files().Exists(c.Path(c.transcriptOf(id))) }

// Latest implements Store. It is the conversation that was last written to.
func (c *claude) Latest() string { return c.lastWritten(c.conversations(), c.transcriptOf) }

// Find implements Finder, for the name that --name gave a conversation.
func (c *claude) Find(name string) string {
	title := []byte(`"customTitle":` + spell(name))
	others := func(id string) bool { return !bytes.Contains(c.read(c.transcriptOf(id)), title) }
	return c.lastWritten(slices.DeleteFunc(c.conversations(), others), c.transcriptOf)
}

func (c *claude) hook(event, match string, fields object) []Hook {
	fields["session_id"] = c.session()
	fields["transcript_path"] = c.transcript()
	fields["cwd"] = c.cwd()
	fields["hook_event_name"] = event
	return []Hook{{Event: event, Match: match, payload: fields}}
}

// newHook is a hook that release 2.0 lacks.
func (c *claude) newHook(event, match string, fields object) []Hook {
	if c.old {
		return nil
	}
	return c.hook(event, match, fields)
}

func (c *claude) turnFields() object {
	return object{"prompt_id": c.promptID, "permission_mode": c.Value("mode")}
}

// modelFields are those of the hooks that follow something that the model said.
func (c *claude) modelFields() object {
	return c.turnFields().with(object{
		"model":          c.Value("model"),
		"context_window": object{"context_window_size": 1000000},
		"effort":         object{"level": "medium"},
	})
}

func (c *claude) stopFields(e Event) object {
	tasks := []object{}
	for _, call := range e.Subagents {
		tasks = append(tasks, object{
			"id":          agentID(call),
			"type":        "subagent",
			"status":      "running",
			"description": call.Text,
			"agent_type":  subagentType,
		})
	}
	return object{
		"stop_hook_active":       e.Continued,
		"last_assistant_message": e.Text,
		"background_tasks":       tasks,
		"session_crons":          []object{},
	}
}

func (c *claude) open(source string) []Hook {
	c.parent = lastUUID(c.recall(c.transcript()))
	c.gitBranch = c.branch()
	if source == Clear {
		c.localCommand("clear")
		c.system("local_command", object{"content": "<local-command-stdout></local-command-stdout>"})
	} else {
		c.started = c.Now()
	}
	c.status = ""
	c.keepStatus("ready")
	c.streamInit()
	fields := object{"source": source}
	if source == Startup && !c.oneShot() {
		fields["model"] = c.Value("model")
	}
	return c.hook("SessionStart", source, fields)
}

func (c *claude) close(why string) []Hook {
	reason := why
	if why == Exit {
		c.Write(driver.Write{Path: c.statusFile(), Mode: driver.Remove})
		reason = "prompt_input_exit"
		if c.oneShot() || c.Value("signal") != "" {
			reason = "other"
		}
	}
	fields := object{"reason": reason}
	if c.promptID != "" {
		fields["prompt_id"] = c.promptID
	}
	return c.hook("SessionEnd", reason, fields)
}

func (c *claude) statusFile() string {
	return fmt.Sprintf("%s/sessions/%d.json", c.Value("home"), c.Launch().Pid)
}

// keepStatus brings the status file up to date with the true state.
func (c *claude) keepStatus(state string) {
	status := "idle"
	waitingFor := map[string]string{"approval": "permission prompt", "question": "input needed"}[state]
	if strings.HasPrefix(state, "gate:") {
		waitingFor = "dialog open"
	}
	switch {
	case waitingFor != "":
		status = "waiting"
	case state == "busy":
		status = "busy"
	}
	if c.old || c.oneShot() || state == "exiting" || c.status == status+waitingFor {
		return
	}
	c.status = status + waitingFor
	file := object{
		"pid":             c.Launch().Pid,
		"sessionId":       c.session(),
		"cwd":             c.cwd(),
		"startedAt":       c.started.UnixMilli(),
		"version":         c.Value("version"),
		"kind":            "interactive",
		"entrypoint":      c.entrypoint(),
		"name":            path.Base(c.cwd()),
		"status":          status,
		"updatedAt":       c.millis(),
		"statusUpdatedAt": c.millis(),
	}
	if waitingFor != "" {
		file["waitingFor"] = waitingFor
	}
	if !c.began.IsZero() {
		file["promptedAt"] = c.began.UnixMilli()
	}
	c.replace(c.statusFile(), encode(file))
}

// note adds a row that is no part of the conversation.
func (c *claude) note(row object) {
	if c.Value("--no-session-persistence") == "" {
		c.append(c.transcript(), row.with(object{"timestamp": c.stamp(), "sessionId": c.session()}))
	}
}

// row adds the conversation's next row.
func (c *claude) row(kind string, fields object) {
	id := c.NewID()
	c.note(fields.with(object{
		"parentUuid":  orNull(c.parent),
		"isSidechain": false,
		"type":        kind,
		"uuid":        id,
		"userType":    "external",
		"entrypoint":  c.entrypoint(),
		"cwd":         c.cwd(),
		"version":     c.Value("version"),
		"gitBranch":   c.gitBranch,
	}))
	c.parent = id
	c.rows++
}

func (c *claude) user(content any, fields object) {
	fields["message"] = object{"role": "user", "content": content}
	if c.promptID != "" {
		fields["promptId"] = c.promptID
	}
	c.row("user", fields)
}

func (c *claude) system(subtype string, fields object) {
	fields["subtype"] = subtype
	c.row("system", fields)
}

func (c *claude) assistant(content []object, stop string) {
	c.speak(fmt.Sprint(content))
	c.requests++
	message := c.message(content, stop, c.last)
	c.row("assistant", object{"message": message})
	c.streamMessage(message, content)
}

func (c *claude) message(content []object, stop string, used tokens) object {
	return object{
		"id":          "msg_" + c.hexID(24),
		"type":        "message",
		"role":        "assistant",
		"model":       c.Value("model"),
		"content":     content,
		"stop_reason": orNull(stop),
		"usage":       claudeUsage(used),
	}
}

func claudeUsage(used tokens) object {
	return object{
		"input_tokens":                used.input,
		"cache_creation_input_tokens": 0,
		"cache_read_input_tokens":     0,
		"output_tokens":               used.output,
	}
}

// localCommand adds the rows of a command that the model never sees as a request.
func (c *claude) localCommand(name string) {
	c.user("<local-command-caveat>The command below was run in Claude Code itself.</local-command-caveat>",
		object{"isMeta": true})
	c.user(fmt.Sprintf("<command-name>/%s</command-name>\n<command-message>%[1]s</command-message>\n"+
		"<command-args></command-args>", name), object{})
}

func (c *claude) promptText(p Prompt) string {
	if p.Subagent == nil {
		return p.Typed
	}
	return fmt.Sprintf("<task-notification>\n<task-id>%s</task-id>\n<tool-use-id>%s</tool-use-id>\n"+
		"<status>completed</status>\n</task-notification>", agentID(p.Subagent), toolUseID(p.Subagent))
}

func (c *claude) promptHook(p Prompt) []Hook {
	return c.hook("UserPromptSubmit", "", c.turnFields().with(object{"prompt": c.promptText(p)}))
}

func (c *claude) reject(p Prompt, v Verdict) {
	c.result = fmt.Sprintf("UserPromptSubmit operation blocked by hook:\n[%s]: %s\n\n\nOriginal prompt: %s",
		v.By, v.Reason, p.Typed)
	switch {
	case v.By == "": // the engine itself refused, as it does when it is logged out
		c.result = v.Reason
		return
	case v.Decision == Halt:
		c.result = "Operation stopped by hook: " + v.Reason
		c.user(p.Text, object{})
		c.user(c.result, object{"isMeta": true})
	}
	c.system("informational",
		object{"content": c.result, "level": "warning", "isMeta": false, "preventContinuation": true})
}

func (c *claude) begin(p Prompt) (hooks []Hook) {
	if name := c.Value("--name"); name != "" && c.began.IsZero() {
		c.note(object{"type": "custom-title", "customTitle": name})
	}
	c.began = c.Now()
	c.hear(p.Text)
	fields := object{"permissionMode": c.Value("mode"), "origin": object{"kind": "human"}, "promptSource": "typed"}
	if c.oneShot() && p.Subagent == nil { // its prompt passes through the queue
		delete(fields, "origin")
		c.note(object{"type": "queue-operation", "operation": "enqueue", "content": p.Typed})
		c.note(object{"type": "queue-operation", "operation": "dequeue"})
	}
	if p.Queued {
		c.promptID = c.NewID()
		c.note(object{"type": "queue-operation", "operation": "dequeue"})
		fields["promptSource"] = "queued"
	}
	switch {
	case p.Subagent != nil:
		c.user(c.promptText(p), fields.with(object{"origin": object{"kind": "task-notification"}, "promptSource": "system"}))
		return c.promptHook(p)
	case p.Text != p.Typed:
		name, arguments, _ := strings.Cut(strings.TrimSpace(p.Typed), " ")
		c.user(fmt.Sprintf("<command-message>%s</command-message>\n<command-name>%s</command-name>\n"+
			"<command-args>%s</command-args>", name[1:], name, arguments), object{"origin": fields["origin"]})
		c.user(textBlocks("text", p.Text), object{"isMeta": true})
	default:
		c.user(p.Text, fields)
	}
	if !c.oneShot() {
		c.append(c.Value("home")+"/history.jsonl", object{
			"display":        strings.ToValidUTF8(p.Typed[:min(len(p.Typed), 200)], ""),
			"pastedContents": object{},
			"timestamp":      c.millis(),
			"project":        c.cwd(),
			"sessionId":      c.session(),
		})
	}
	return nil
}

func (c *claude) summarizeHooks(v Verdict) {
	if len(v.Hooks) == 0 {
		return
	}
	var infos []object
	for _, command := range v.Hooks {
		infos = append(infos, object{"command": command})
	}
	objections := []string{}
	if v.Decision == Deny {
		objections = append(objections, v.Reason)
	}
	c.system("stop_hook_summary", object{
		"hookCount":             len(infos),
		"hookInfos":             infos,
		"hookErrors":            objections,
		"preventedContinuation": v.Decision == Halt,
		"level":                 "suggestion",
	})
}

func (c *claude) complete(e Event) {
	c.summarizeHooks(e.Verdict)
	if c.old || c.oneShot() {
		return
	}
	fields := object{"durationMs": c.Now().Sub(c.began).Milliseconds(), "messageCount": c.rows, "isMeta": false}
	if len(e.Subagents) > 0 {
		fields["pendingBackgroundAgentCount"] = len(e.Subagents)
	}
	c.system("turn_duration", fields)
}

func (c *claude) fail(e Event) []Hook {
	c.failure = e.Status
	c.result = fmt.Sprintf("API Error: %d %s", e.Status, requestFailure)
	kind := "unknown"
	if e.Limit {
		c.result = "You've hit your 5-hour limit · resets 12:05pm (UTC)"
		kind = "rate_limit"
	}
	message := c.message(textBlocks("text", c.result), "stop_sequence", tokens{}).with(object{"model": "<synthetic>"})
	c.row("assistant", object{"message": message, "error": kind, "isApiErrorMessage": true, "apiErrorStatus": e.Status})
	fields := c.modelFields().with(object{"error": kind, "last_assistant_message": c.result})
	delete(fields, "permission_mode")
	return c.newHook("StopFailure", kind, fields)
}

// interrupt fires no hook. A prompt that was taken back before any answer leaves no row either.
func (c *claude) interrupt(e Event) {
	notice := "[Request interrupted by user]"
	switch {
	case e.Recalled:
		return
	case e.Call != nil:
		notice = "[Request interrupted by user for tool use]"
		c.toolResult(e.Call, "The user doesn't want to proceed with this tool use.", true,
			object{"toolUseResult": "User rejected tool use", "toolDenialKind": "user-rejected"})
	case e.Text != "":
		message := c.message(textBlocks("text", e.Text), "", c.last)
		c.row("assistant", object{"message": message, "isAbortedMidStream": true})
	}
	c.user(textBlocks("text", notice), object{})
}

func (c *claude) compact(summary string) []Hook {
	before := c.parent
	c.parent = ""
	c.system("compact_boundary", object{
		"logicalParentUuid": orNull(before),
		"content":           "Conversation compacted",
		"level":             "info",
		"compactMetadata":   object{"trigger": "manual", "preTokens": c.context},
	})
	c.context = 0
	c.hear(summary)
	c.user("This session is being continued from a previous conversation.\n\n"+summary,
		object{"isCompactSummary": true, "isVisibleInTranscriptOnly": true})
	c.localCommand("compact")
	c.user("<local-command-stdout>Compacted</local-command-stdout>", object{})
	restart := object{"prompt_id": c.promptID, "source": "compact", "model": c.Value("model")}
	after := object{"prompt_id": c.promptID, "trigger": "manual", "compact_summary": summary}
	writer := Event{Text: summary} // a subagent with no type, whose end Claude Code reports twice
	return slices.Concat(c.subagentStop(writer, "a"+c.hexID(16), ""), c.subagentStop(writer, "a"+c.hexID(16), ""),
		c.hook("SessionStart", "compact", restart), c.newHook("PostCompact", "manual", after))
}

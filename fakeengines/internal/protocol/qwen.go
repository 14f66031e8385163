package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// qwen is Qwen Code: its hooks, its chat file, and the output of --prompt.
type qwen struct {
	scribe
	parent  string   // the uuid of the chat's last row
	prompts int      // how many the conversation has had
	said    []object // the parts of the model's next row
	idle    bool     // the hooks have been told so

	began    time.Time // the launch
	messages []object  // what a one-shot run prints
	result   string    // its last text
	failed   bool
}

const qwenContextWindow = 131072

// Configure implements Protocol.
func (q *qwen) Configure() *Settings {
	f := family{
		folder:   ".qwen",
		env:      []string{"QWEN_CODE=1", "QWEN_PROJECT_DIR=" + q.cwd(), "CLAUDE_PROJECT_DIR=" + q.cwd()},
		client:   "qwen-cli-mcp-client",
		toolName: qwenTool,
		layers:   []any{Document(q, q.Value("$QWEN_CODE_SYSTEM_DEFAULTS_PATH"))},
	}
	for _, source := range q.Flag("--mcp-config") {
		f.last = append(f.last, Document(q, source))
	}
	s := q.configureFamily(f)
	for i := range s.Servers {
		s.Servers[i].Client += "-" + s.Servers[i].Name
		s.Servers[i].ListsAll = true
	}
	return s
}

func qwenTool(call *Call) string {
	switch call.Kind {
	case driver.MCP:
		return "mcp__" + call.Server + "__" + call.Tool
	case driver.Ask:
		return "ask_user_question"
	case driver.Background:
		return "agent"
	}
	return geminiTool(call)
}

// Tell implements Protocol.
func (q *qwen) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		q.open()
		return q.hook("SessionStart", e.Text, object{"source": e.Text, "model": q.Value("model")})
	case Changed:
		return q.changed(e.Text)
	case Submitting:
		q.prompts++
		return q.hook("UserPromptSubmit", "", object{"prompt": e.Prompt.Text, "submitted_prompt": e.Prompt.Typed})
	case Rejected:
		q.result = "UserPromptSubmit operation blocked by hook:\n" + e.Verdict.Reason
	case Began:
		if e.Prompt.Subagent == nil {
			q.hear(e.Prompt.Text)
			q.row("user", "real_user", object{"message": object{"role": "user", "parts": []object{{"text": e.Prompt.Text}}}})
		}
	case Said:
		q.said = append(q.said, object{"text": e.Text})
	case Calling, Asking, Starting, Returned:
		return q.tellOfCall(e)
	case Replied:
		return q.reply(e)
	case Failed:
		return q.fail(e.Status)
	case Interrupted:
		q.said = nil
		if e.Call != nil {
			q.keepResult(e.Call, "cancelled", "[Operation Cancelled] Reason: User did not allow tool call")
		}
	case Compacting:
		return q.hook("PreCompact", "manual", object{"trigger": "manual", "custom_instructions": e.Text})
	case Compacted:
		q.context = 0
		q.row("system", "system", object{"subtype": "chat_compression", "systemPayload": object{}})
		return slices.Concat(q.hook("PostCompact", "manual", object{"trigger": "manual", "compact_summary": e.Text}),
			q.hook("SessionStart", "compact", object{"source": "compact", "model": q.Value("model")}))
	case Concluding:
		q.conclude()
	case Closing:
		q.Write(driver.Write{Path: q.registration(), Mode: driver.Remove})
		reason := strings.Replace(e.Text, Exit, "prompt_input_exit", 1)
		return outsidePrompt(e.Text == Exit, q.hook("SessionEnd", reason, object{"reason": reason}))
	}
	return nil
}

func (q *qwen) chats() string { return q.Path("~/.qwen/projects/" + slug(q.cwd()) + "/chats") }

func (q *qwen) chat(id string) string { return q.chats() + "/" + id + ".jsonl" }

// Keeps implements Store.
func (q *qwen) Keeps(id string) bool { return q.Files().Exists(q.chat(id)) }

// Latest implements Store. It is the conversation that was last written to.
func (q *qwen) Latest() string { return q.lastWritten(q.stems(q.chats(), ".jsonl"), q.chat) }

func (q *qwen) open() {
	q.began = q.Now()
	q.parent = lastUUID(q.recall(q.chat(q.session())))
	q.idle = true
	q.emit(object{"type": "system", "subtype": "init", "cwd": q.cwd(), "model": q.Value("model")})
	if !q.oneShot() && q.chats() != "" {
		q.replace(q.chats()+"/"+q.session()+".runtime.json", encode(object{
			"schema_version": 1,
			"pid":            q.Launch().Pid,
			"session_id":     q.session(),
			"work_dir":       q.cwd(),
			"started_at":     float64(q.millis()) / 1000,
			"qwen_version":   q.Value("version"),
		}))
		q.replace(q.registration(), encode(object{
			"schemaVersion": 1,
			"pid":           q.Launch().Pid,
			"sessionId":     q.session(),
			"cwd":           q.cwd(),
			"startedAt":     q.millis(),
			"qwenVersion":   q.Value("version"),
			"kind":          "tui",
		}))
	}
}

// registration is the file that ties a running process to its conversation.
func (q *qwen) registration() string { return fmt.Sprintf("~/.qwen/sessions/%d.json", q.Launch().Pid) }

// changed tells the hooks when the engine comes to rest, however its turn ended.
func (q *qwen) changed(state string) []Hook {
	wasIdle := q.idle
	q.idle = state == "ready" || state == "draft"
	if wasIdle || !q.idle {
		return nil
	}
	hooks := q.notification("idle_prompt", "Waiting for input", "Qwen Code is waiting for your input")
	return outsidePrompt(q.Value("outcome") != "error", hooks)
}

// outsidePrompt takes the prompt's id from hooks, if the real engine has lost track of it by then.
func outsidePrompt(lost bool, hooks []Hook) []Hook {
	for _, hook := range hooks {
		if lost {
			delete(hook.payload, "prompt_id")
		}
	}
	return hooks
}

func (q *qwen) promptID() string { return fmt.Sprintf("%s########%d", q.session(), q.prompts-1) }

func (q *qwen) hook(event, match string, fields object) []Hook {
	fields["session_id"] = q.session()
	fields["transcript_path"] = q.chat(q.session())
	fields["cwd"] = q.cwd()
	fields["hook_event_name"] = event
	fields["timestamp"] = q.stamp()
	fields["permission_mode"] = q.Value("mode")
	if q.prompts > 0 {
		fields["prompt_id"] = q.promptID()
	}
	return []Hook{{Event: event, Match: match, payload: fields}}
}

func (q *qwen) notification(kind, title, message string) []Hook {
	return q.hook("Notification", kind, object{"notification_type": kind, "title": title, "message": message})
}

func (q *qwen) row(kind, provenance string, fields object) {
	if q.chats() == "" {
		return
	}
	id := q.NewID()
	q.append(q.chat(q.session()), fields.with(object{
		"uuid":       id,
		"parentUuid": orNull(q.parent),
		"sessionId":  q.session(),
		"timestamp":  q.stamp(),
		"type":       kind,
		"provenance": provenance,
		"cwd":        q.cwd(),
		"version":    q.Value("version"),
		"gitBranch":  q.branch(),
	}))
	q.parent = id
}

func (q *qwen) telemetry(name string, event object) {
	event.with(object{"event.name": "qwen-code." + name, "event.timestamp": q.stamp(), "prompt_id": q.promptID()})
	q.row("system", "system", object{"subtype": "ui_telemetry", "systemPayload": object{"uiEvent": event}})
}

// assistant records one answer of the model: all that it has said, and a last part.
func (q *qwen) assistant(part, block object) {
	q.speak(fmt.Sprint(part))
	q.telemetry("api_response", object{
		"model":              q.Value("model"),
		"status_code":        200,
		"input_token_count":  q.last.input,
		"output_token_count": q.last.output,
		"total_token_count":  q.last.sum(),
	})
	q.row("assistant", "assistant_output", object{
		"model":   q.Value("model"),
		"message": object{"role": "model", "parts": append(q.said, part)},
		"usageMetadata": object{
			"promptTokenCount":     q.last.input,
			"candidatesTokenCount": q.last.output,
			"totalTokenCount":      q.last.sum(),
		},
	})
	q.said = nil
	message := object{"type": "message", "role": "assistant", "model": q.Value("model"), "content": []object{block}}
	q.emit(object{"type": "assistant", "parent_tool_use_id": nil, "message": message})
}

func (q *qwen) reply(e Event) []Hook {
	if last := len(q.said) - 1; last >= 0 { // what was said with no call after it is no part of the answer
		part := q.said[last]
		q.said = q.said[:last]
		q.assistant(part, object{"type": "text", "text": part["text"]})
	}
	q.result = e.Text
	q.assistant(object{"text": e.Text}, object{"type": "text", "text": e.Text})
	return q.hook("Stop", "", object{
		"stop_hook_active":       e.Continued,
		"last_assistant_message": e.Text,
		"background_tasks":       []object{},
		"crons":                  []object{},
		"input_tokens":           q.last.input,
		"context_limit":          qwenContextWindow,
		"context_usage":          float64(q.last.input) / qwenContextWindow,
	})
}

func (q *qwen) fail(status int) []Hook {
	details := fmt.Sprintf("%d %s", status, requestFailure)
	q.failed = true
	q.said = nil
	q.result = "[API Error: " + details + "]"
	q.telemetry("api_error", object{"model": q.Value("model"), "status_code": status, "error_message": details})
	kind := cmp.Or(map[int]string{400: "invalid_request", 401: "authentication_failed", 429: "rate_limit"}[status],
		"unknown")
	return q.hook("StopFailure", kind, object{"error": kind, "error_details": details, "last_assistant_message": q.result})
}

func (q *qwen) keepResult(call *Call, status, text string) {
	failed := status != "success"
	q.hear(text)
	q.telemetry("tool_call", object{"call_id": callID(call), "function_name": qwenTool(call), "status": status})
	q.row("tool_result", "tool_result", object{
		"message":        object{"role": "user", "parts": functionResponse(callID(call), qwenTool(call), text, failed)},
		"toolCallResult": object{"callId": callID(call), "status": status, "resultDisplay": call.Trimmed()},
	})
	block := object{"type": "tool_result", "tool_use_id": callID(call), "is_error": failed, "content": call.Trimmed()}
	q.emit(
		object{"type": "user", "parent_tool_use_id": nil, "message": object{"role": "user", "content": []object{block}}})
}

// tellOfCall fires PreToolUse after the approval, where the other engines fire it before.
func (q *qwen) tellOfCall(e Event) (hooks []Hook) {
	call := e.Call
	name := qwenTool(call)
	fields := object{"tool_name": name, "tool_input": familyInput(call)}
	switch e.Kind {
	case Calling:
		q.assistant(object{"functionCall": object{"id": callID(call), "name": name, "args": familyInput(call)}},
			object{"type": "tool_use", "id": callID(call), "name": name, "input": familyInput(call)})
		return nil
	case Asking:
		return append(q.hook("PermissionRequest", name, fields),
			q.notification("permission_prompt", "Permission needed", "Qwen Code needs your permission to use "+name)...)
	}
	fields.with(object{"tool_use_id": toolUseID(call), "tool_call_id": callID(call)})
	if e.Kind == Starting {
		return outsidePrompt(call.Asked, q.hook("PreToolUse", name, fields))
	}
	text := geminiResult(call)
	if call.IsShell() && call.Allowed {
		text = fmt.Sprintf("Command: %s\nDirectory: (root)\nOutput: %s\nError: (none)\nExit Code: %d\nSignal: (none)",
			call.Text, cmp.Or(call.Trimmed(), "(empty)"), call.Status)
	}
	fields["duration_ms"] = q.Now().Sub(call.Began).Milliseconds()
	if call.Status == 0 {
		q.keepResult(call, "success", text)
		fields["tool_response"] = object{"llmContent": text, "returnDisplay": call.Trimmed()}
		hooks = q.hook("PostToolUse", name, fields)
	} else {
		q.keepResult(call, "error", text)
		hooks = q.hook("PostToolUseFailure", name, fields.with(object{"error": text, "is_interrupt": false}))
	}
	if !call.Allowed {
		hooks = nil
	}
	asPrompt := q.hook("UserPromptSubmit", "", object{"prompt": ""}) // a result counts as one
	return append(outsidePrompt(call.Asked, hooks), asPrompt...)
}

// emit adds a message to the output of a one-shot run.
func (q *qwen) emit(message object) {
	if !q.oneShot() {
		return
	}
	message.with(object{"uuid": q.NewID(), "session_id": q.session()})
	q.messages = append(q.messages, message)
	if q.Value("--output-format") == "stream-json" {
		q.printJSON(message)
	}
}

func (q *qwen) conclude() {
	q.emit(object{
		"type":               "result",
		"subtype":            "success",
		"is_error":           q.failed,
		"duration_ms":        q.Now().Sub(q.began).Milliseconds(),
		"num_turns":          1,
		"result":             q.result,
		"usage":              object{"input_tokens": q.total.input, "output_tokens": q.total.output},
		"permission_denials": []object{},
	})
	switch q.Value("--output-format") {
	case "stream-json":
	case "json":
		q.printJSON(q.messages)
	default:
		q.Print(q.result + "\n")
	}
}

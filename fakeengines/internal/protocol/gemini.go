package protocol

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// gemini is Gemini CLI: its hooks, its chat file, and the output of --prompt.
type gemini struct {
	scribe
	chat    string // the file's path
	answer  object // the model's last row, while a call may still join it
	prompt  string
	reply   string
	began   time.Time // the launch
	calls   int       // how many it has made
	failure int       // the HTTP status that a one-shot run ended with
}

const (
	geminiProjects = "~/.gemini/projects.json"
	geminiFailed   = "This request failed. Press F12 for diagnostics."
)

// Configure implements Protocol.
func (g *gemini) Configure() *Settings {
	return g.configureFamily(family{
		folder:   ".gemini",
		env:      []string{"GEMINI_CLI=1", "GEMINI_PROJECT_DIR=" + g.cwd(), "CLAUDE_PROJECT_DIR=" + g.cwd()},
		client:   "gemini-cli-mcp-client",
		toolName: geminiTool,
	})
}

func geminiTool(call *Call) string {
	switch call.Kind {
	case driver.MCP:
		return "mcp_" + call.Server + "_" + call.Tool
	case driver.WriteFile:
		return "write_file"
	case driver.Ask:
		return "ask_user"
	case driver.Background:
		return "invoke_agent"
	}
	return "run_shell_command"
}

// Tell implements Protocol.
func (g *gemini) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		g.open()
		return g.hook("SessionStart", e.Text, object{"source": e.Text})
	case Submitting:
		return g.hook("BeforeAgent", "", object{"prompt": e.Prompt.Text})
	case Rejected:
		g.reply = "Agent execution blocked: " + e.Verdict.Reason
		g.row("warning", object{"content": "Hook(s) [" + e.Verdict.By + "] failed for event BeforeAgent."})
		g.row("warning", object{"content": g.reply})
		g.row("info", object{"content": geminiFailed})
	case Began:
		g.begin(e.Prompt)
		return g.beforeRequest()
	case Said:
		g.say(e.Text)
	case Calling, Asking, Returned:
		return g.tellOfCall(e)
	case Replied:
		g.reply = e.Text
		g.say(e.Text)
		return g.afterAgent(e.Text, e.Continued)
	case SentBack:
		g.row("user", object{"content": []object{{"text": e.Verdict.Reason}}})
	case Failed:
		g.failure = e.Status
		g.row("error", object{"content": "[API Error: " + apiFailure() + "]"})
		g.row("info", object{"content": geminiFailed})
		return g.afterAgent("[no response text]", false)
	case Interrupted:
		if e.Call != nil {
			g.keepResult(e.Call, "cancelled", "[Operation Cancelled] Reason: User denied execution.")
		}
		g.row("info", object{"content": "Request cancelled."})
	case Compacting:
		return g.hook("PreCompress", "manual", object{"trigger": "manual"})
	case Compacted:
		g.context = 0
		g.row("info", object{"content": ""})
	case Concluding:
		g.conclude()
	case Closing:
		ending := g.hook("SessionEnd", e.Text, object{"reason": e.Text})
		if e.Text == Exit && !g.oneShot() {
			return slices.Repeat(ending, 3) // as the real one does
		}
		return ending
	}
	return nil
}

// project is the name of the directory's folder under ~/.gemini/tmp, and the table of all such names.
func (g *gemini) project() (name string, all map[string]any) {
	all = map[string]any{}
	maps.Copy(all, config.Table(Document(g, geminiProjects), "projects"))
	if known := config.Text(all, g.cwd()); known != "" {
		return known, all
	}
	stem := strings.ToLower(slug(path.Base(g.cwd())))
	name = stem
	for n := 1; ; n++ {
		if owner := string(g.read("~/.gemini/tmp/" + name + "/.project_root")); owner == "" || owner == g.cwd() {
			return name, all
		}
		name = fmt.Sprintf("%s-%d", stem, n)
	}
}

// A geminiChat is what a chat file says of itself.
type geminiChat struct {
	file      string
	SessionID string
	StartTime string
}

// chats lists the directory's conversations that have a prompt, the oldest first.
func (g *gemini) chats() (chats []geminiChat) {
	project, _ := g.project()
	folder := "~/.gemini/tmp/" + project + "/chats/"
	for _, name := range g.list(folder) {
		chat := geminiChat{file: folder + name}
		header, rows, _ := bytes.Cut(g.read(chat.file), []byte("\n"))
		const context = 1 // the engine's own first message
		if json.Unmarshal(header, &chat) == nil && bytes.Count(rows, []byte(`"type":"user"`)) > context {
			chats = append(chats, chat)
		}
	}
	slices.SortStableFunc(chats, func(a, b geminiChat) int { return strings.Compare(a.StartTime, b.StartTime) })
	return chats
}

// Latest implements Store.
func (g *gemini) Latest() (id string) {
	for _, chat := range g.chats() {
		id = chat.SessionID
	}
	return id
}

// Keeps implements Store.
func (g *gemini) Keeps(id string) bool { return g.find(id) != "" }

func (g *gemini) find(id string) string {
	for _, chat := range g.chats() {
		if chat.SessionID == id {
			return g.Path(chat.file)
		}
	}
	return ""
}

func (g *gemini) open() {
	g.began = g.Now()
	g.stream("init", object{"session_id": g.session(), "model": g.Value("model")})
	if g.Value("resumed") != "" {
		g.chat = g.find(g.session())
		g.recall(g.chat)
		return
	}
	project, all := g.project()
	folder := "~/.gemini/tmp/" + project
	if all[g.cwd()] == nil {
		all[g.cwd()] = project
		g.replace(geminiProjects, encode(object{"projects": all}))
		g.replace(folder+"/.project_root", []byte(g.cwd()))
	}
	minute := g.Now().UTC().Format("2006-01-02T15-04")
	g.chat = g.Path(fmt.Sprintf("%s/chats/session-%s-%.8s.jsonl", folder, minute, g.session()))
	g.context = 0
	g.append(g.chat, object{
		"sessionId":   g.session(),
		"projectHash": fmt.Sprintf("%x", sha256.Sum256([]byte(g.cwd()))),
		"startTime":   g.stamp(),
		"lastUpdated": g.stamp(),
		"kind":        "main",
	})
	g.row("user", object{"content": []object{{"text": "<session_context>\nThis is the Gemini CLI.\n</session_context>"}}})
}

// row adds a message to the chat, and returns it.
func (g *gemini) row(kind string, fields object) object {
	g.answer = nil
	g.append(g.chat, fields.with(object{"id": g.NewID(), "timestamp": g.stamp(), "type": kind}))
	g.append(g.chat, object{"$set": object{"lastUpdated": g.stamp()}})
	return fields
}

func (g *gemini) hook(event, match string, fields object) []Hook {
	fields["session_id"] = g.session()
	fields["transcript_path"] = g.chat
	fields["cwd"] = g.cwd()
	fields["hook_event_name"] = event
	fields["timestamp"] = g.stamp()
	return []Hook{{Event: event, Match: match, payload: fields}}
}

// beforeRequest is the hook that Gemini fires before each request, whether or not it then compresses anything.
func (g *gemini) beforeRequest() []Hook {
	return g.hook("PreCompress", "auto", object{"trigger": "auto"})
}

func (g *gemini) afterAgent(response string, continued bool) []Hook {
	return g.hook("AfterAgent", "", object{"prompt": g.prompt, "prompt_response": response, "stop_hook_active": continued})
}

func (g *gemini) begin(p Prompt) {
	if p.Subagent != nil {
		return
	}
	g.prompt = p.Text
	g.hear(p.Text)
	fields := object{"content": []object{{"text": p.Text}}}
	if p.Typed != p.Text {
		fields["displayContent"] = []object{{"text": p.Typed}}
	}
	g.row("user", fields)
	g.stream("message", object{"role": "user", "content": p.Text})
}

func (g *gemini) say(text string) {
	g.speak(text)
	used := object{"input": g.last.input, "output": g.last.output, "cached": 0, "total": g.last.sum()}
	g.answer = g.row("gemini", object{"content": text, "thoughts": []object{}, "tokens": used, "model": g.Value("model")})
	if text != "" {
		g.stream("message", object{"role": "assistant", "content": text, "delta": true})
	}
}

func geminiCallID(call *Call) string { return geminiTool(call) + "_" + bare(call.ID)[:13] }

// keepCall writes the model's last row again, with the call as it now stands.
func (g *gemini) keepCall(call *Call, fields object) {
	if g.answer == nil {
		g.say("")
	}
	g.answer["toolCalls"] = []object{fields.with(object{
		"id":        geminiCallID(call),
		"name":      geminiTool(call),
		"args":      familyInput(call),
		"timestamp": g.stamp(),
	})}
	g.append(g.chat, g.answer)
}

func (g *gemini) keepResult(call *Call, status, text string) {
	result := functionResponse(geminiCallID(call), geminiTool(call), text, status != "success")
	g.hear(text)
	g.keepCall(call, object{"status": status, "result": result, "resultDisplay": call.Trimmed()})
	if status != "cancelled" { // which the model is never told
		g.row("user", object{"content": result})
	}
	g.stream("tool_result", object{"tool_id": geminiCallID(call), "status": status, "output": call.Trimmed()})
}

func (g *gemini) tellOfCall(e Event) (hooks []Hook) {
	call := e.Call
	name := geminiTool(call)
	fields := object{"tool_name": name, "tool_input": familyInput(call)}
	if call.Kind == driver.MCP {
		fields["mcp_context"] = object{"server_name": call.Server, "tool_name": call.Tool}
	}
	switch e.Kind {
	case Calling:
		g.calls++
		g.keepCall(call, object{"status": "scheduled"})
		g.stream("tool_use", object{"tool_name": name, "tool_id": geminiCallID(call), "parameters": familyInput(call)})
		return g.hook("BeforeTool", name, fields)
	case Asking:
		return g.notifyOf(call)
	}
	text := geminiResult(call)
	response := object{"llmContent": text, "returnDisplay": call.Trimmed()}
	status := "success"
	if call.Status != 0 && (!call.IsShell() || !call.Allowed) {
		status = "error"
		response["error"] = object{"message": text}
	}
	g.keepResult(call, status, text)
	if call.Allowed {
		hooks = g.hook("AfterTool", name, fields.with(object{"tool_response": response}))
	}
	return append(hooks, g.beforeRequest()...)
}

func (g *gemini) notifyOf(call *Call) []Hook {
	if g.oneShot() {
		return nil
	}
	program, _, _ := strings.Cut(call.Text, " ")
	details := object{"type": "exec", "title": "Confirm Shell Command", "command": call.Text, "rootCommand": program}
	switch call.Kind {
	case driver.MCP:
		details = object{
			"type":            "mcp",
			"title":           "Confirm MCP Tool Execution",
			"serverName":      call.Server,
			"toolName":        call.Tool,
			"toolDisplayName": call.Tool + " (" + call.Server + " MCP Server)",
		}
	case driver.Ask:
		details = object{"type": "ask_user", "title": "Ask User"}
	}
	const kind = "ToolPermission"
	return g.hook("Notification", kind,
		object{"notification_type": kind, "message": "Tool requires confirmation", "details": details})
}

// geminiResult is a call's result as the model reads it.
func geminiResult(call *Call) string {
	switch {
	case !call.Allowed || call.Kind == driver.MCP:
		return call.Trimmed()
	case call.Kind == driver.WriteFile:
		return "Successfully created and wrote to new file: " + call.Text + "."
	case call.Kind == driver.Ask:
		return spell(object{"answers": object{"0": call.Output}})
	case call.Status != 0:
		return fmt.Sprintf("Output: %s\nExit Code: %d", cmp.Or(call.Trimmed(), "(empty)"), call.Status)
	}
	return "Output: " + cmp.Or(call.Trimmed(), "(empty)")
}

// stream prints a line of --output-format stream-json.
func (g *gemini) stream(kind string, line object) {
	if g.oneShot() && g.Value("--output-format") == "stream-json" {
		g.printJSON(line.with(object{"type": kind, "timestamp": g.stamp()}))
	}
}

func (g *gemini) conclude() {
	stats := object{
		"total_tokens":  g.total.sum(),
		"input_tokens":  g.total.input,
		"output_tokens": g.total.output,
		"duration_ms":   g.Now().Sub(g.began).Milliseconds(),
		"tool_calls":    g.calls,
		"models":        object{},
	}
	text := g.reply
	status := "success"
	whole := object{"response": g.reply}
	if g.failure != 0 {
		text = fmt.Sprintf("[API Error: %d]", g.failure)
		status = "error"
		whole = object{"error": object{"code": g.failure, "message": requestFailure}}
	}
	switch g.Value("--output-format") {
	case "stream-json":
		g.stream("result", object{"status": status, "stats": stats})
	case "json":
		g.printJSON(whole.with(object{"session_id": g.session(), "stats": stats}))
	default:
		g.Print(text + "\n")
	}
}

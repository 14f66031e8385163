package protocol

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// opencode is OpenCode: the output of run, and the conversations that it stores, lists and exports.
// Plugins are not run.
type opencode struct {
	scribe
	export  opencodeExport
	answer  *opencodeMessage // the model's unfinished one
	call    object           // the part of that which is a running call
	failure string           // the error that a one-shot run ended with
}

type opencodeExport struct {
	Info     opencodeSession    `json:"info"`
	Messages []*opencodeMessage `json:"messages"`
}

type opencodeSession struct {
	ID        string `json:"id"`
	ProjectID string `json:"projectID"`
	Directory string `json:"directory"`
	Title     string `json:"title"`
	Version   string `json:"version"`
	Time      struct {
		Created int64 `json:"created"`
		Updated int64 `json:"updated"`
	} `json:"time"`
}

type opencodeMessage struct {
	Info  object   `json:"info"`
	Parts []object `json:"parts"`
}

const opencodeConfig = "~/.config/opencode/opencode.json"

// merged lays the sources of settings over each other.
func (o *opencode) merged() map[string]any {
	all := map[string]any{}
	for _, source := range []string{
		opencodeConfig,
		o.Value("$OPENCODE_CONFIG"),
		"opencode.json",
		".opencode/opencode.json",
		o.Value("$OPENCODE_CONFIG_CONTENT"),
	} {
		config.Merge(all, config.Table(Document(o, source)))
	}
	return all
}

// Configure implements Protocol.
func (o *opencode) Configure() *Settings {
	all := o.merged()
	s := &Settings{Env: []string{"OPENCODE=1"}}
	reader := serverReader{
		Engine:   o,
		client:   "opencode",
		revision: "2025-11-25",
		env:      o.Launch().Env,
		expand:   expander(o, `\{env:(\w+)\}`),
	}
	for _, name := range keysOf(all, "mcp") {
		if entry := config.Lookup(all, "mcp", name); config.Lookup(entry, "enabled") != false {
			s.addServer(reader.read(name, entry))
		}
	}
	s.permit = func(call *Call) Decision { return opencodePermit(call, all["permission"]) }
	s.Command = func(name, arguments string) string {
		const mark = "$ARGUMENTS"
		return cmp.Or(withArguments(config.Text(all, "command", name, "template"), mark, arguments),
			o.markdownCommand(mark, arguments, ".opencode/command/"+name+".md", ".opencode/commands/"+name+".md"))
	}
	return s
}

// opencodePermit reads `permission`, which is a word, a word for each tool, or a word for each pattern of a tool.
// The longest pattern that matches wins.
func opencodePermit(call *Call, permission any) Decision {
	name, _ := opencodeTool(call)
	rule := permission
	for _, subject := range []string{name, call.Text} {
		patterns := keysOf(rule)
		slices.SortStableFunc(patterns, func(a, b string) int { return len(b) - len(a) })
		if i := slices.IndexFunc(patterns, func(pattern string) bool { return glob(pattern, subject) }); i >= 0 {
			rule = config.Lookup(rule, patterns[i])
		}
	}
	decision := decisions[config.String(rule)]
	if decision == Undecided && call.Kind == driver.MCP {
		return Allow
	}
	return decision
}

func opencodeTool(call *Call) (name string, input any) {
	switch call.Kind {
	case driver.MCP:
		return call.Server + "_" + call.Tool, call.Input
	case driver.WriteFile:
		return "write", object{"filePath": call.Text, "content": call.Content}
	case driver.Ask:
		return "question", questions(call, nil)
	case driver.Background:
		return "task", object{"description": call.Text, "prompt": call.Text}
	}
	return "bash", object{"command": call.Text}
}

// Tell implements Protocol.
func (o *opencode) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		o.export, _ = o.load(o.session()) // a new conversation has none
	case Began:
		o.begin(e.Prompt)
	case Said:
		o.say(e.Text)
	case Calling:
		o.beginCall(e.Call)
	case Returned:
		o.keepResult(e.Call)
	case Replied:
		if o.answer != nil { // what was said in mid-turn is no part of the answer
			o.finish("unknown")
		}
		o.say(e.Text)
		o.finish("stop")
	case Failed:
		o.failure = fmt.Sprintf("status %d", e.Status)
		o.abort(object{"name": "APIError", "data": object{"message": requestFailure, "statusCode": e.Status}})
	case Interrupted:
		o.interrupt(e)
	case Concluding:
		if o.failure != "" && o.Value("--format") != "json" {
			o.Print("Error: " + o.failure + "\n")
		}
	}
	return nil
}

// sessions lists the directory's conversations, the last used first.
func (o *opencode) sessions() (sessions []opencodeSession) {
	for _, id := range o.stems(o.exports(), ".json") {
		if export, found := o.load(id); found && export.Info.ProjectID == o.project() {
			sessions = append(sessions, export.Info)
		}
	}
	slices.SortStableFunc(sessions, func(a, b opencodeSession) int { return cmp.Compare(b.Time.Updated, a.Time.Updated) })
	return sessions
}

// project tells repositories apart. A worktree belongs to its main repository.
func (o *opencode) project() string {
	for folder := o.cwd(); folder != path.Dir(folder); folder = path.Dir(folder) {
		if o.Files().Exists(folder + "/.git") {
			return fmt.Sprintf("%.20x", sha256.Sum256([]byte(cmp.Or(o.Value("main-repository"), folder))))
		}
	}
	return "global"
}

// Latest implements Store.
func (o *opencode) Latest() string {
	for _, session := range o.sessions() {
		return session.ID
	}
	return ""
}

// Keeps implements Store.
func (o *opencode) Keeps(id string) bool {
	_, found := o.load(id)
	return found
}

// Report implements Reporter, for `export` and the subcommands of `session` and `mcp`.
func (o *opencode) Report() (string, int) {
	command := o.Value("command")
	switch command {
	case "session-list":
		return o.listSessions(), 0
	case "mcp-list":
		return o.listServers(), 0
	case "mcp-add":
		return o.addServer()
	}
	id := cmp.Or(o.Value("arg1"), o.Latest())
	export, found := o.load(id)
	switch {
	case !found:
		return failure("Error: Session not found: %s", id)
	case command == "session-delete":
		o.forget(id)
		return "Session " + id + " deleted\n", 0
	}
	return string(encode(export)), 0
}

func (o *opencode) listSessions() string {
	var entries []object
	table := fmt.Sprintf("%-32s%-27sUpdated\n%s\n", "Session ID", "Title", strings.Repeat("─", 66))
	for _, s := range atMost(o.sessions(), o.Value("--max-count")) {
		table += fmt.Sprintf("%-32s%-27.25s%s\n", s.ID, s.Title, time.UnixMilli(s.Time.Updated).Format("3:04 PM"))
		entries = append(entries, object{
			"id":        s.ID,
			"title":     s.Title,
			"updated":   s.Time.Updated,
			"created":   s.Time.Created,
			"projectId": s.ProjectID,
			"directory": s.Directory,
		})
	}
	switch {
	case entries == nil:
		return ""
	case o.Value("--format") == "json":
		return string(encode(entries))
	}
	return table
}

func (o *opencode) message(role string) *opencodeMessage {
	m := &opencodeMessage{Info: object{
		"id":        "msg_" + o.hexID(26),
		"sessionID": o.session(),
		"role":      role,
		"agent":     "build",
		"time":      object{"created": o.millis()},
	}}
	o.export.Messages = append(o.export.Messages, m)
	return m
}

// part adds a part to a message. If it has an event, `run --format json` prints it.
func (o *opencode) part(m *opencodeMessage, event string, part object) {
	m.Parts = append(m.Parts,
		part.with(object{"id": "prt_" + o.hexID(26), "messageID": m.Info["id"], "sessionID": o.session()}))
	if event != "" {
		o.printEvent(event, object{"part": part})
	}
}

func (o *opencode) printEvent(event string, line object) {
	if o.oneShot() && o.Value("--format") == "json" {
		o.printJSON(line.with(object{"type": event, "timestamp": o.millis(), "sessionID": o.session()}))
	}
}

func (o *opencode) begin(p Prompt) {
	if o.export.Info.ID == "" {
		title := firstLine(strings.ToValidUTF8(p.Text[:min(len(p.Text), 50)], ""))
		o.export.Info = opencodeSession{
			ID:        o.session(),
			ProjectID: o.project(),
			Directory: o.cwd(),
			Title:     cmp.Or(o.Value("--title"), title),
			Version:   o.Value("version"),
		}
		o.export.Info.Time.Created = o.millis()
	}
	o.answer = nil
	o.call = nil
	if p.Subagent == nil {
		o.hear(p.Text)
		o.part(o.message("user"), "", object{"type": "text", "text": p.Text})
	}
	o.save()
}

// step is the model's message that is being written.
func (o *opencode) step() *opencodeMessage {
	if o.answer == nil {
		o.answer = o.message("assistant")
		o.part(o.answer, "step_start", object{"type": "step-start"})
	}
	return o.answer
}

func (o *opencode) say(text string) {
	o.part(o.step(), "text", object{"type": "text", "text": text})
	if o.oneShot() && o.Value("--format") != "json" {
		o.Print(text + "\n")
	}
}

func (o *opencode) beginCall(call *Call) {
	name, input := opencodeTool(call)
	state := object{"status": "running", "input": input, "time": object{"start": o.millis()}}
	o.call = object{"type": "tool", "tool": name, "callID": callID(call), "state": state}
	o.part(o.step(), "", o.call)
	o.save()
}

// endCall gives the running call its result, or else the failure.
func (o *opencode) endCall(call *Call, failure string) {
	state := object{"status": "completed", "output": call.Output, "metadata": object{"truncated": false}}
	switch {
	case failure != "":
		state = object{"status": "error", "error": failure}
	case call.IsShell():
		state["metadata"] = object{"output": call.Output, "exit": call.Status, "truncated": false}
	}
	_, input := opencodeTool(call)
	times := object{"start": call.Began.UnixMilli(), "end": o.millis()}
	o.call["state"] = state.with(object{"input": input, "time": times})
	o.hear(call.Output)
	o.printEvent("tool_use", object{"part": o.call})
	o.call = nil
}

func (o *opencode) keepResult(call *Call) {
	var failure string
	if call.Status != 0 && (!call.IsShell() || !call.Allowed) {
		failure = cmp.Or(call.Output, "The tool failed.")
	}
	o.endCall(call, failure)
	o.finish("tool-calls")
}

// interrupt ends a turn. After a no in a dialog the step ends as any other does, and only its call says why.
func (o *opencode) interrupt(e Event) {
	switch {
	case o.call == nil:
	case !e.Call.Asked || e.Call.Allowed:
		o.endCall(e.Call, "Tool execution aborted")
	case e.Call.Kind == driver.Ask:
		o.endCall(e.Call, "The user dismissed this question")
		o.finish("tool-calls")
		return
	default:
		o.endCall(e.Call, "The user rejected permission to use this specific tool call.")
		o.finish("tool-calls")
		return
	}
	if e.Text != "" {
		o.say(e.Text)
	}
	o.abort(object{"name": "MessageAbortedError", "data": object{"message": "Aborted"}})
}

func (o *opencode) finish(reason string) {
	m := o.step()
	o.speak(fmt.Sprint(m.Parts[len(m.Parts)-1]))
	used := object{"input": o.last.input, "output": o.last.output, "reasoning": 0, "cache": object{"read": 0, "write": 0}}
	o.part(m, "step_finish", object{"type": "step-finish", "reason": reason, "tokens": used, "cost": 0})
	o.end(object{"finish": reason, "tokens": used, "cost": 0})
}

func (o *opencode) abort(failure object) {
	if o.answer == nil {
		o.answer = o.message("assistant")
	}
	o.printEvent("error", object{"error": failure})
	o.end(object{"error": failure})
}

func (o *opencode) end(info object) {
	o.answer.Info.with(info)
	o.answer.Info["time"].(object)["completed"] = o.millis()
	o.answer = nil
	o.save()
}

package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// pi is pi: its session file, and the output of --print. It has no hooks but its extensions, which are not run.
type pi struct {
	scribe
	file   string   // of the session
	parent string   // the id of its last row
	said   []object // the start of the model's next message
	direct []string // the MCP servers whose tools the model calls without a script

	messages []object // of this turn
	result   string   // what a one-shot run prints
}

// Configure implements Protocol.
func (p *pi) Configure() *Settings {
	s := &Settings{Env: []string{"PI_CODING_AGENT=true"}}
	s.Command = func(name, arguments string) string {
		return p.markdownCommand("$ARGUMENTS", arguments, ".pi/prompts/"+name+".md", p.Value("home")+"/prompts/"+name+".md")
	}
	if p.Value("--no-mcp") != "" {
		return s
	}
	reader := serverReader{
		Engine:   p,
		client:   "pi",
		revision: "2025-11-25",
		env:      p.Launch().Env,
		expand:   expander(p, `\$\{(\w+)\}`),
	}
	global, project := p.shelves()
	files := []string{global.file}
	if p.Value("--approve") != "" {
		files = append(files, project.file)
	}
	for _, file := range files {
		doc := Document(p, file)
		for _, name := range keysOf(doc, "mcpServers") {
			entry := config.Lookup(doc, "mcpServers", name)
			if config.Text(entry, "exposure") == "direct" {
				p.direct = append(p.direct, name)
			}
			if config.Lookup(entry, "enabled") != false {
				s.addServer(reader.read(name, entry))
			}
		}
	}
	return s
}

// Tell implements Protocol.
func (p *pi) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		p.open()
	case Began:
		p.begin(e.Prompt)
	case Said:
		p.said = append(p.said, textBlocks("text", e.Text)...)
	case Calling:
		name, input := p.tool(e.Call)
		p.assistant("toolUse", "", object{"type": "toolCall", "id": toolUseID(e.Call), "name": name, "arguments": input})
		p.stream("tool_execution_start", object{"toolCallId": toolUseID(e.Call), "toolName": name, "args": input})
	case Returned:
		p.keepResult(e.Call)
	case Replied:
		p.result = e.Text
		p.assistant("stop", "", textBlocks("text", e.Text)...)
	case Failed:
		p.result = fmt.Sprintf("%d %s", e.Status, apiFailure())
		p.assistant("error", p.result)
	case Interrupted:
		if e.Call != nil {
			e.Call.Output = "Command aborted"
			e.Call.Allowed = false
			p.keepResult(e.Call)
		}
		p.assistant("aborted", "Operation aborted")
	case Compacted:
		p.row("compaction", object{"summary": e.Text, "tokensBefore": p.context})
		p.context = 0
	case Concluding:
		p.conclude()
	}
	return nil
}

func (p *pi) folder() string {
	name := strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(strings.TrimPrefix(p.cwd(), "/"))
	return cmp.Or(p.Value("session-dir"), p.Value("home")+"/sessions/--"+name+"--")
}

// sessions returns the files of the directory's sessions, by their ids.
func (p *pi) sessions() map[string]string {
	files := map[string]string{}
	for _, name := range p.list(p.folder()) {
		if _, id, named := strings.Cut(strings.TrimSuffix(name, ".jsonl"), "_"); named {
			files[id] = p.folder() + "/" + name
		}
	}
	return files
}

// Keeps implements Store.
func (p *pi) Keeps(id string) bool { return p.sessions()[id] != "" }

// Latest implements Store.
func (p *pi) Latest() string {
	files := p.sessions()
	return p.lastWritten(sortedKeys(files), func(id string) string { return files[id] })
}

// Find implements Finder. A session is also known by the start of its id.
func (p *pi) Find(word string) string {
	ids := sortedKeys(p.sessions())
	if i := slices.IndexFunc(ids, func(id string) bool { return strings.HasPrefix(id, word) }); i >= 0 {
		return ids[i]
	}
	return ""
}

// open writes nothing: the file appears with the first prompt.
func (p *pi) open() {
	stamp := strings.NewReplacer(":", "-", ".", "-").Replace(p.stamp())
	p.file = cmp.Or(p.Value("session-file"), p.sessions()[p.session()], p.folder()+"/"+stamp+"_"+p.session()+".jsonl")
	var last struct{ ID string }
	lastRow(p.recall(p.file), &last)
	p.parent = last.ID
	p.stream("session", p.header())
}

func (p *pi) header() object {
	return object{"type": "session", "version": 3, "id": p.session(), "timestamp": p.stamp(), "cwd": p.cwd()}
}

func (p *pi) write(row object) {
	if p.Value("--no-session") == "" {
		p.append(p.file, row)
	}
}

func (p *pi) row(kind string, fields object) {
	id := p.hexID(8)
	p.write(fields.with(object{"type": kind, "id": id, "parentId": orNull(p.parent), "timestamp": p.stamp()}))
	p.parent = id
}

// stream prints a line of --mode json.
func (p *pi) stream(kind string, line object) {
	if p.oneShot() && p.Value("--mode") == "json" {
		p.printJSON(line.with(object{"type": kind}))
	}
}

func (p *pi) message(role string, content []object, fields object) object {
	message := fields.with(object{"role": role, "content": append([]object{}, content...), "timestamp": p.millis()})
	p.row("message", object{"message": message})
	p.messages = append(p.messages, message)
	p.stream("message_start", object{"message": message})
	p.stream("message_end", object{"message": message})
	return message
}

func (p *pi) begin(prompt Prompt) {
	if p.parent == "" {
		p.write(p.header())
		p.row("model_change", object{"provider": "mock", "modelId": p.Value("model")})
		p.row("thinking_level_change", object{"thinkingLevel": cmp.Or(p.Value("--thinking"), "off")})
	}
	p.messages = nil
	p.said = nil
	p.stream("agent_start", object{})
	p.stream("turn_start", object{})
	if prompt.Subagent == nil {
		p.hear(prompt.Text)
		p.message("user", textBlocks("text", prompt.Text), object{})
	}
}

func (p *pi) assistant(stop, failure string, content ...object) {
	content = append(p.said, content...)
	p.said = nil
	p.speak(fmt.Sprint(content))
	fields := object{
		"provider":   "mock",
		"model":      p.Value("model"),
		"stopReason": stop,
		"usage": object{
			"input":       p.last.input,
			"output":      p.last.output,
			"cacheRead":   0,
			"cacheWrite":  0,
			"totalTokens": p.last.sum(),
			"cost":        object{"total": 0},
		},
	}
	if failure != "" {
		fields["errorMessage"] = failure
	}
	message := p.message("assistant", content, fields)
	if stop != "toolUse" {
		p.stream("turn_end", object{"message": message, "toolResults": []object{}})
	}
}

func (p *pi) tool(call *Call) (name string, input any) {
	switch call.Kind {
	case driver.MCP:
		name = "mcp__" + call.Server + "__" + call.Tool
		if slices.Contains(p.direct, call.Server) {
			return name, call.Input
		}
		return "codemode", object{"code": fmt.Sprintf("return await tools.%s(%s);", name, call.Input)}
	case driver.WriteFile:
		return "write", object{"path": call.Text, "content": call.Content}
	case driver.Ask:
		return "question", questions(call, nil)
	case driver.Background:
		return "subagent", object{"task": call.Text}
	}
	return "bash", object{"command": call.Text}
}

func (p *pi) keepResult(call *Call) {
	name, _ := p.tool(call)
	text := call.Output
	switch {
	case !call.Allowed:
	case call.IsShell() && call.Status != 0:
		text = fmt.Sprintf("%s\n\nCommand exited with code %d", cmp.Or(text, "(no output)"), call.Status)
	case call.IsShell():
		text = cmp.Or(text, "(no output)")
	case call.Kind == driver.WriteFile:
		text = "Successfully wrote to " + call.Text
	}
	p.hear(text)
	failed := call.Status != 0 && name != "codemode" || !call.Allowed // a script is given the error as a value
	identity := func() object { return object{"toolCallId": toolUseID(call), "toolName": name, "isError": failed} }
	p.stream("tool_execution_end", identity().with(object{"result": object{"content": textBlocks("text", text)}}))
	asked := p.messages[len(p.messages)-1]
	result := p.message("toolResult", textBlocks("text", text), identity())
	p.stream("turn_end", object{"message": asked, "toolResults": []object{result}})
	p.stream("turn_start", object{})
}

func (p *pi) conclude() {
	p.stream("agent_end", object{"messages": p.messages})
	p.stream("agent_settled", object{"aborted": false})
	if p.Value("--mode") != "json" {
		p.Print(p.result + "\n")
	}
}

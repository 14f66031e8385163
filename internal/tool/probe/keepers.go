package probe

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

type object = map[string]any

// A keeper says where a real engine is configured, and where it keeps its record. Paths are under HOME.
type keeper struct {
	args   []string
	resume []string // the arguments that take up the last conversation
	hooks  string   // the file that configures them
	events []string // all that the session can fire
	// hook is the entry that attaches a command to an event, if it is not Claude Code's. The command logs to a file.
	hook    func(event, command, log string) object
	servers string // the file that configures MCP servers, if the fake starts them
	server  func(program string, args []string) object
	record  string // a pattern of its conversations' files
	export  string // or else a shell line that prints its conversation, as an object with a list of messages
	// describe spells a row of the conversation, and nothing for the engine's own bookkeeping.
	describe func(row object) string
	lacks    []string // the exchanges that are left out
	unasked  []string // those that open no dialog on this engine
	restarts bool     // /clear starts its MCP servers again
	exitKey  string   // if /exit will not do
}

var claudeEvents = strings.Fields(`SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse
	PostToolUseFailure Stop StopFailure PreCompact PostCompact`)

var keepers = map[string]keeper{
	"claude": {
		resume: []string{"-c"},
		hooks:  ".claude/settings.json",
		// Notification is left out, because it fires only if the answer to a dialog happens to be slow.
		events:   slices.Concat(claudeEvents, []string{"PostToolBatch", "SubagentStart", "SubagentStop"}),
		servers:  ".claude.json",
		server:   serverUnder("mcpServers"),
		record:   ".claude/projects/*/*.jsonl",
		describe: describeClaudeRow,
	},
	"codex": {
		resume:   []string{"resume", "--last"},
		args:     []string{"--no-daemon", "--dangerously-bypass-hook-trust"},
		hooks:    ".codex/hooks.json",
		events:   slices.Concat(claudeEvents[:6], []string{"Stop", "Interrupt", "PreCompact", "PostCompact"}),
		servers:  ".codex/config.toml",
		server:   serverUnder("mcp_servers"),
		record:   ".codex/sessions/*/*/*/*.jsonl",
		describe: describeCodexRow,
	},
	"copilot": {
		resume: []string{"--continue"},
		hooks:  ".copilot/hooks/probe.json",
		events: strings.Fields(`sessionStart sessionEnd userPromptSubmitted preToolUse permissionRequest postToolUse
			postToolUseFailure agentStop errorOccurred preCompact`),
		hook:     copilotHook,
		servers:  ".copilot/mcp-config.json",
		server:   serverUnder("mcpServers"),
		record:   ".copilot/session-state/*/events.jsonl",
		describe: describeCopilotRow,
		lacks:    []string{rejected, "ask"},
		restarts: true,
	},
	"pi": {
		resume:   []string{"-c"},
		servers:  ".pi/agent/mcp.json",
		server:   serverUnder("mcpServers"),
		record:   ".pi/agent/sessions/*/*.jsonl",
		describe: describePiRow,
		lacks:    []string{rejected, "deny", "/compact", "/clear"},
		unasked:  []string{"build", "break", "close", "miss"},
		exitKey:  "C-d",
	},
	"gemini": {
		resume: []string{"-r", "latest"},
		hooks:  ".gemini/settings.json",
		events: strings.Fields(
			"SessionStart SessionEnd BeforeAgent AfterAgent BeforeTool AfterTool Notification PreCompress"),
		servers:  ".gemini/settings.json",
		server:   serverUnder("mcpServers"),
		record:   ".gemini/tmp/*/chats/*.jsonl",
		describe: describeGeminiRow,
	},
	"qwen": {
		resume:   []string{"-c"},
		hooks:    ".qwen/settings.json",
		events:   slices.Concat(claudeEvents, []string{"Notification"}),
		servers:  ".qwen/settings.json",
		server:   serverUnder("mcpServers"),
		record:   ".qwen/projects/*/chats/*.jsonl",
		describe: describeQwenRow,
	},
	"kimi": {
		resume:   []string{"-c"},
		record:   ".kimi-code/sessions/*/*/agents/main/wire.jsonl",
		describe: describeKimiRow,
		lacks:    []string{rejected, "/compact"},
	},
	"opencode": {
		resume:  []string{"-c"},
		servers: ".config/opencode/opencode.json",
		server: func(program string, args []string) object {
			return object{"mcp": object{"board": object{"type": "local", "command": append([]string{program}, args...)}}}
		},
		export:   `opencode export $(opencode session list | grep -o '^ses_[A-Za-z0-9]*') 2>/dev/null`,
		describe: describeOpenCodeMessage,
		lacks:    []string{rejected, "/compact", "/clear"},
		unasked:  []string{"close", "miss"},
		exitKey:  "C-c",
	},
}

// copilotHook first logs the event's name, which Copilot leaves out of a hook's input.
func copilotHook(event, command, log string) object {
	name := fmt.Sprintf(`echo '{"hook_event_name": "%s"}' >>%s; `, event, host.Quote(log))
	return object{"type": "command", "bash": name + command}
}

func serverUnder(key string) func(string, []string) object {
	return func(program string, args []string) object {
		return object{key: object{"board": object{"command": program, "args": args}}}
	}
}

// describeAll spells each JSON object of a text, in words that are the same in every run.
func describeAll(text string, describe func(object) string) (lines []string) {
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var value object
		if err := decoder.Decode(&value); err != nil {
			return append(lines, "no JSON: "+err.Error())
		}
		if line := strings.Join(strings.Fields(describe(value)), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// at follows a path such as message.content into a value. It goes into the first item of a list.
func at(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		if list, isList := value.([]any); isList && len(list) > 0 {
			value = list[0]
		}
		table, _ := value.(object)
		value = table[key]
	}
	return value
}

// words spells the values at some paths. A path that ends in ? is spelt as its last key, if it leads anywhere.
func words(value any, paths ...string) string {
	var spelt []string
	for _, path := range paths {
		path, onlyKey := strings.CutSuffix(path, "?")
		switch found := at(value, path); {
		case found == nil || found == false:
		case onlyKey:
			spelt = append(spelt, path[strings.LastIndex(path, ".")+1:])
		default:
			spelt = append(spelt, fmt.Sprint(found))
		}
	}
	return strings.Join(spelt, " ")
}

func describeHook(input object) string {
	title := words(input, "hook_event_name", "source", "reason", "trigger", "notification_type", "tool_name")
	return title + ": " + strings.Join(slices.Sorted(maps.Keys(input)), " ")
}

func describeMessage(message object) string {
	return words(message, "method", "params.clientInfo.name", "params.name", "params.arguments")
}

func describeClaudeRow(row object) string {
	if !slices.Contains([]any{"user", "assistant", "system", "queue-operation"}, row["type"]) {
		return ""
	}
	return words(row, "type", "subtype", "operation", "message.content.type", "message.content.name",
		"message.stop_reason", "message.content.is_error?", "isMeta?", "isApiErrorMessage?", "isCompactSummary?",
		"origin.kind", "pendingBackgroundAgentCount?")
}

func describeCodexRow(row object) string {
	kind := words(row, "type", "payload.type", "payload.role")
	text, _ := at(row, "payload.content.text").(string)
	instructions := strings.HasPrefix(text, "<") || at(row, "payload.role") == "developer"
	if instructions && !strings.HasPrefix(text, "<turn_aborted>") || kind == "world_state" ||
		strings.Contains(kind, "thread_settings_applied") {
		return ""
	}
	if at(row, "payload.item.status") == "declined" {
		return "" // it comes before or after the call's output, by chance
	}
	return kind + " " + words(row, "payload.item.type", "payload.item.status", "payload.last_agent_message",
		"payload.error?")
}

func describeCopilotRow(row object) string {
	kind := words(row, "type")
	if family, _, _ := strings.Cut(kind, "."); slices.Contains([]string{"hook", "model", "system"}, family) ||
		kind == "session.usage_checkpoint" {
		return ""
	}
	if at(row, "data.result.kind") == "cancelled" {
		return "" // it comes before or after the turn's end, by chance
	}
	return words(row, "type", "data.toolName", "data.success?", "data.result.kind")
}

func describePiRow(row object) string {
	if at(row, "message.role") == "system" {
		return ""
	}
	return words(row, "type", "message.role", "message.content.type", "message.toolName", "message.stopReason",
		"message.isError?")
}

func describeKimiRow(row object) string {
	kind := words(row, "type")
	if !strings.HasPrefix(kind, "turn.") && kind != "interaction.request" && kind != "context.append_loop_event" {
		return ""
	}
	return words(row, "type", "kind", "reason", "event.type", "event.name", "event.finishReason", "event.result.isError?")
}

// describeOpenCodeMessage passes over the parts that list a step's changes to files.
func describeOpenCodeMessage(message object) string {
	text := words(message, "info.role", "info.finish", "info.error.name") + ":"
	parts, _ := message["parts"].([]any)
	for _, part := range parts {
		if at(part, "type") != "patch" {
			text += " " + words(part, "type", "tool", "state.status")
		}
	}
	return text
}

// describeGeminiRow passes over the rows that amend others.
func describeGeminiRow(row object) string {
	return words(row, "kind", "type", "content.functionResponse?", "toolCalls.name", "toolCalls.status")
}

func describeQwenRow(row object) string {
	if strings.HasSuffix(words(row, "subtype"), "_snapshot") {
		return ""
	}
	event, _ := at(row, "systemPayload.uiEvent").(object)
	name, _ := event["event.name"].(string)
	return words(row, "type", "subtype", "toolCallResult.status") + " " + name
}

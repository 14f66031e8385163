package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

const subagentType = "general-purpose"

func toolUseID(call *Call) string { return "toolu_" + bare(call.ID)[:24] }
func agentID(call *Call) string   { return "a" + bare(call.ID)[:16] }

func (c *claude) toolName(call *Call) string {
	switch call.Kind {
	case driver.MCP:
		return "mcp__" + call.Server + "__" + call.Tool
	case driver.WriteFile:
		return "Write"
	case driver.Ask:
		return "AskUserQuestion"
	case driver.Background:
		return "Agent"
	}
	return "Bash"
}

func (c *claude) toolInput(call *Call) any {
	switch call.Kind {
	case driver.MCP:
		return call.Input
	case driver.WriteFile:
		return object{"file_path": call.Text, "content": call.Content}
	case driver.Ask:
		return questions(call, nil)
	case driver.Background:
		return object{"description": call.Text, "prompt": call.Text, "subagent_type": subagentType}
	}
	return object{"command": call.Text}
}

// callFields are those of every hook about a call.
func (c *claude) callFields(call *Call) object {
	fields := c.modelFields().with(object{"tool_name": c.toolName(call), "tool_input": c.toolInput(call)})
	if call.Kind == driver.MCP {
		fields["mcp_server"] = object{"name": call.Server, "source": c.sources[call.Server]}
	}
	return fields
}

func (c *claude) tellOfCall(e Event) []Hook {
	call := e.Call
	name := c.toolName(call)
	switch e.Kind {
	case Calling:
		c.assistant([]object{{"type": "tool_use", "id": toolUseID(call), "name": name, "input": c.toolInput(call)}},
			"tool_use")
		return c.hook("PreToolUse", name, c.callFields(call).with(object{"tool_use_id": toolUseID(call)}))
	case Asking:
		fields := c.callFields(call)
		if call.Kind != driver.Ask {
			fields["permission_suggestions"] = []object{}
		}
		return c.hook("PermissionRequest", name, fields)
	case Reminding:
		const kind = "permission_prompt"
		fields := object{"prompt_id": c.promptID, "message": "Claude needs your permission", "notification_type": kind}
		return c.hook("Notification", kind, fields)
	case SubagentEnded:
		e.Text = c.Value("reply")
		return c.subagentStop(e, agentID(call), subagentType)
	}
	return c.returned(call)
}

func (c *claude) subagentStop(e Event, id, kind string) []Hook {
	folder := strings.TrimSuffix(c.transcript(), ".jsonl") + "/subagents/"
	agent := object{"agent_id": id, "agent_type": kind, "agent_transcript_path": folder + "agent-" + id + ".jsonl"}
	return c.hook("SubagentStop", cmp.Or(kind, "none"), c.modelFields().with(c.stopFields(e)).with(agent))
}

func (c *claude) returned(call *Call) (hooks []Hook) {
	name := c.toolName(call)
	content, response := c.outcome(call)
	c.hear(call.Output)
	c.toolResult(call, content, call.Status != 0, object{"toolUseResult": response})
	fields := c.callFields(call).with(object{
		"tool_use_id": toolUseID(call),
		"duration_ms": c.Now().Sub(call.Began).Milliseconds(),
	})
	switch {
	case call.Refusal != nil:
		c.denials = append(c.denials,
			object{"tool_name": name, "tool_use_id": toolUseID(call), "tool_input": c.toolInput(call)})
	case call.Missing:
	case call.Status != 0:
		hooks = c.newHook("PostToolUseFailure", name, fields.with(object{"error": content, "is_interrupt": false}))
	default:
		if call.Kind == driver.Background {
			started := object{"prompt_id": c.promptID, "agent_id": agentID(call), "agent_type": subagentType}
			hooks = c.hook("SubagentStart", subagentType, started)
		}
		hooks = append(hooks, c.hook("PostToolUse", name, fields.with(object{"tool_response": response}))...)
	}
	batch := []object{
		{"tool_name": name, "tool_input": c.toolInput(call), "tool_use_id": toolUseID(call), "tool_response": content},
	}
	return slices.Concat(hooks, c.newHook("PostToolBatch", "", c.modelFields().with(object{"tool_calls": batch})))
}

// outcome is a call's result as the model reads it, and as the hooks and the transcript keep it.
func (c *claude) outcome(call *Call) (content, response any) {
	output := call.Trimmed()
	if call.Status != 0 {
		switch {
		case call.Missing:
			output = "<tool_use_error>Error: No such tool available: " + c.toolName(call) + "</tool_use_error>"
		case call.Refusal != nil && call.Refusal.By != "":
			output = fmt.Sprintf("PreToolUse:%s hook error: [%s]: %s", c.toolName(call), call.Refusal.By, output)
		case call.Refusal == nil && call.IsShell():
			output = strings.TrimSpace(fmt.Sprintf("Exit code %d\n%s", call.Status, output))
		}
		return output, "Error: " + output
	}
	switch call.Kind {
	case driver.MCP:
		return textBlocks("text", call.Output), textBlocks("text", call.Output)
	case driver.WriteFile:
		return "File created successfully at: " + call.Text, object{
			"type":            "create",
			"filePath":        call.Text,
			"content":         call.Content,
			"structuredPatch": []object{},
			"originalFile":    nil,
			"userModified":    false,
		}
	case driver.Ask:
		return fmt.Sprintf("Your questions have been answered: %q=%q.", call.Text, output),
			questions(call, nil).with(object{"answers": object{call.Text: output}, "annotations": object{}})
	case driver.Background:
		return textBlocks("text", "Async agent launched successfully.\nagentId: "+agentID(call)), object{
			"isAsync":     true,
			"status":      "async_launched",
			"agentId":     agentID(call),
			"description": call.Text,
			"prompt":      call.Text,
		}
	}
	return cmp.Or(output, "(Bash completed with no output)"), object{
		"stdout":           output,
		"stderr":           "", // it comes mixed into stdout
		"interrupted":      false,
		"isImage":          false,
		"noOutputExpected": false,
	}
}

func (c *claude) toolResult(call *Call, content any, failed bool, fields object) {
	blocks := []object{{"tool_use_id": toolUseID(call), "type": "tool_result", "content": content, "is_error": failed}}
	c.stream(object{
		"type":               "user",
		"message":            object{"role": "user", "content": blocks},
		"parent_tool_use_id": nil,
		"tool_use_result":    fields["toolUseResult"],
	})
	c.user(blocks, fields.with(object{"sourceToolAssistantUUID": c.parent}))
}

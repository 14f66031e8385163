package protocol

import (
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// A codexTool is one call, in each of the spellings that Codex has for it.
type codexTool struct {
	hookName  string
	hookInput any
	name      string // as the model calls it
	input     any
	response  any    // for the hooks
	itemKind  string // in the rollout; empty if it has no item
	item      object
	printed   object // the item of exec --json
}

func callID(call *Call) string { return "call_" + bare(call.ID)[:24] }

// patch is a new file in the language of apply_patch.
func patch(path, content string) string {
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	return "*** Begin Patch\n*** Add File: " + path + "\n+" + strings.Join(lines, "\n+") + "\n*** End Patch"
}

func (c *codex) tool(call *Call) codexTool {
	switch call.Kind {
	case driver.MCP:
		name := "mcp__" + call.Server + "__" + call.Tool
		result := object{"content": textBlocks("text", call.Output)}
		if call.Status != 0 {
			result["isError"] = true
		}
		item := object{"server": call.Server, "tool": call.Tool, "arguments": call.Input, "result": result}
		return codexTool{
			hookName:  name,
			hookInput: call.Input,
			name:      name,
			input:     call.Input,
			response:  result,
			itemKind:  "McpToolCall",
			item:      item,
			printed:   object{"type": "mcp_tool_call", "error": nil}.with(item),
		}
	case driver.WriteFile:
		success := "Success. Updated the following files:\nA " + call.Text + "\n"
		return codexTool{
			hookName:  "apply_patch",
			hookInput: object{"command": patch(call.Text, call.Content)},
			name:      "apply_patch",
			input:     patch(call.Text, call.Content),
			response:  "Exit code: 0\nOutput:\n" + success,
			itemKind:  "FileChange",
			item:      object{"changes": object{call.Text: object{"type": "add", "content": call.Content}}, "stdout": success},
			printed:   object{"type": "file_change", "changes": []object{{"path": call.Text, "kind": "add"}}},
		}
	case driver.Ask:
		const name = "request_user_input"
		input := questions(call, nil)
		return codexTool{hookName: name, hookInput: input, name: name, input: input, response: call.Output}
	case driver.Background:
		const name = "spawn_agent"
		input := object{"message": call.Text}
		return codexTool{hookName: name, hookInput: input, name: name, input: input, response: ""}
	}
	result := object{"aggregated_output": call.Output, "exit_code": call.Status}
	return codexTool{
		hookName:  "Bash",
		hookInput: object{"command": call.Text},
		name:      "exec_command",
		input:     object{"cmd": call.Text},
		response:  call.Output,
		itemKind:  "CommandExecution",
		item:      object{"command": []string{"/bin/bash", "-lc", call.Text}, "cwd": "file://" + c.cwd()}.with(result),
		printed:   object{"type": "command_execution", "command": call.Text}.with(result),
	}
}

func (c *codex) tellOfCall(e Event) []Hook {
	call := e.Call
	tool := c.tool(call)
	fields := object{"tool_name": tool.hookName, "tool_input": tool.hookInput}
	if e.Kind == Asking {
		if call.Kind == driver.Ask {
			return nil
		}
		return c.turnHook("PermissionRequest", tool.hookName, fields)
	}
	fields["tool_use_id"] = "exec-" + call.ID
	if call.Kind == driver.WriteFile {
		fields["tool_target_is_remote"] = false
	}
	if e.Kind == Calling {
		c.request(call, tool)
		return c.turnHook("PreToolUse", tool.hookName, fields)
	}
	status := "completed"
	if call.Status != 0 {
		status = "failed"
	}
	if call.Allowed {
		c.finishItem(call, tool, status)
	}
	c.hear(call.Output)
	c.callOutput(call, spell(tool.response))
	c.countTokens()
	if !call.Allowed || call.Status != 0 && !call.IsShell() {
		return nil
	}
	return c.turnHook("PostToolUse", tool.hookName, fields.with(object{"tool_response": tool.response}))
}

// request records the model's call, which newer models make from a script.
func (c *codex) request(call *Call, tool codexTool) {
	row := object{"type": "function_call", "name": tool.name, "arguments": spell(tool.input)}
	if !c.old {
		script := fmt.Sprintf("text(await tools.%s(%s))", tool.name, spell(tool.input))
		row = object{"type": "custom_tool_call", "name": "exec", "input": script}
	}
	c.row("response_item", row.with(object{"call_id": callID(call)}))
	c.endRequest(call.Text)
	if tool.printed != nil {
		c.printItem("item.started", tool.printed.with(object{"status": "in_progress"}))
	}
}

func (c *codex) callOutput(call *Call, output string) {
	row := object{"type": "function_call_output", "output": output}
	if !c.old {
		row = object{"type": "custom_tool_call_output", "output": textBlocks("input_text", output)}
	}
	c.row("response_item", row.with(object{"call_id": callID(call)}))
}

func (c *codex) finishItem(call *Call, tool codexTool, status string) {
	if tool.itemKind != "" {
		c.item(tool.itemKind, tool.item.with(object{"id": "exec-" + call.ID, "status": status}))
		c.printItem("item.completed", tool.printed.with(object{"status": status}))
	}
}

// abortCall records a call that the user refused or stopped.
func (c *codex) abortCall(call *Call) {
	c.callOutput(call, fmt.Sprintf("aborted by user after %.1fs", c.Now().Sub(call.Began).Seconds()))
	if tool := c.tool(call); call.IsShell() && !call.Allowed {
		delete(tool.item, "aggregated_output")
		delete(tool.item, "exit_code")
		c.finishItem(call, tool, "declined")
	}
}

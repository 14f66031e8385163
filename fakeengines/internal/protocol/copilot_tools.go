package protocol

import (
	"fmt"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

func copilotTool(call *Call) (name string, input any) {
	switch call.Kind {
	case driver.MCP:
		return call.Server + "-" + call.Tool, call.Input
	case driver.WriteFile:
		return "create", object{"path": call.Text, "file_text": call.Content}
	case driver.Ask:
		field := object{"type": "string", "enum": call.Choices}
		return "ask_user", object{"message": call.Text, "requestedSchema": object{"properties": object{"answer": field}}}
	case driver.Background:
		return "task", object{"description": call.Text, "prompt": call.Text, "agent_type": subagentType}
	}
	return "bash", object{"command": call.Text, "description": "Run a command"}
}

func (c *copilot) tellOfCall(e Event) []Hook {
	call := e.Call
	name, input := copilotTool(call)
	switch e.Kind {
	case Calling:
		c.answer(c.said, []object{{"toolCallId": toolUseID(call), "name": name, "arguments": input, "type": "function"}})
		c.event("tool.execution_start", object{"toolCallId": toolUseID(call), "toolName": name, "arguments": input})
		if call.Missing {
			return nil
		}
		hooks := c.hook("preToolUse", name, object{"toolName": name, "toolArgs": input})
		if call.Kind == driver.WriteFile { // its hooks are asked, although no dialog opens
			hooks = append(hooks, c.permissionHook(name, input)...)
		}
		return hooks
	case Asking:
		if call.Kind == driver.Ask {
			return nil
		}
		c.asking = call
		c.event("permission.requested", object{"permissionRequest": copilotPermission(call)})
		return c.permissionHook(name, input)
	case Starting:
		c.settlePermission("approved")
	case Returned:
		c.settlePermission("denied-no-approval-rule-and-could-not-request-from-user")
		return c.keepResult(call)
	}
	return nil
}

func (c *copilot) permissionHook(name string, input any) []Hook {
	return c.hook("permissionRequest", name,
		object{"hookName": "permissionRequest", "toolName": name, "toolInput": input, "permissionSuggestions": []any{}})
}

func copilotPermission(call *Call) object {
	request := object{"toolCallId": toolUseID(call)}
	if call.Kind == driver.MCP {
		return request.with(object{"kind": "mcp", "serverName": call.Server, "toolName": call.Tool, "args": call.Input})
	}
	return request.with(object{"kind": "shell", "fullCommandText": call.Text})
}

func (c *copilot) settlePermission(result string) {
	if c.asking != nil {
		c.event("permission.completed", object{"toolCallId": toolUseID(c.asking), "result": object{"kind": result}})
		c.asking = nil
	}
}

// notify tells the hooks that a dialog has opened.
func (c *copilot) notify(state string) []Hook {
	fields := object{"hook_event_name": "Notification"}
	switch {
	case state == "approval" && c.asking != nil:
		fields.with(object{"notification_type": "permission_prompt", "title": "Permission needed"})
		fields["message"] = "Run command: " + c.asking.Text
	case state == "question":
		fields.with(object{"notification_type": "elicitation_dialog", "title": "Information requested"})
		fields["message"] = "Copilot needs information"
	default:
		return nil
	}
	return c.hook("notification", fmt.Sprint(fields["notification_type"]), fields)
}

// keepResult ends a request. A command that exits with another status than 0 still counts as a success.
func (c *copilot) keepResult(call *Call) []Hook {
	name, input := copilotTool(call)
	text := call.Output
	row := object{"toolCallId": toolUseID(call), "success": true}
	fields := object{"toolName": name, "toolArgs": input}
	event := "postToolUse"
	switch {
	case !call.Allowed || call.Status != 0 && !call.IsShell():
		event = "postToolUseFailure"
		row.with(object{"success": false, "error": object{"message": text, "code": "failure"}})
		fields["error"] = text
	case call.IsShell():
		text = fmt.Sprintf("%s\n<shellId: 0 completed with exit code %d>", call.Trimmed(), call.Status)
		row["shellExecution"] = object{"exitCode": call.Status}
	case call.Kind == driver.WriteFile:
		text = fmt.Sprintf("Created file %s with %d characters", call.Text, len(call.Content))
	}
	if event == "postToolUse" {
		row["result"] = object{"content": text}
		fields["toolResult"] = object{"resultType": "success", "textResultForLlm": text}
	}
	c.hear(text)
	c.event("tool.execution_complete", row)
	c.endRequest()
	c.beginRequest(c.request + 1)
	if !call.Allowed {
		return nil
	}
	return c.hook(event, name, fields)
}

package live

import (
	"encoding/json"
	"fmt"
)

type object = map[string]any

// An answer is the model's: text, or else a shell command.
type answer struct {
	id      string
	text    string
	command string
}

// A dialect spells an answer as stream events: those that show it, and those that end it.
type dialect func(*request, answer) (shown, end []object)

// dialects are known by the last word of their URL.
var dialects = map[string]dialect{
	"messages":              anthropic,
	"responses":             responses,
	"completions":           chat,
	"streamGenerateContent": gemini,
}

func encode(value any) string {
	data, _ := json.Marshal(value) // only strings, numbers, lists and objects
	return string(data)
}

func anthropic(r *request, a answer) (shown, end []object) {
	usage := object{"input_tokens": 1, "output_tokens": 1}
	stop := "end_turn"
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": a.text}
	if a.command != "" {
		block = object{"type": "tool_use", "id": "toolu_" + a.id, "name": r.shellTool(), "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": encode(object{"command": a.command})}
		stop = "tool_use"
	}
	message := object{
		"id":      "msg_" + a.id,
		"type":    "message",
		"role":    "assistant",
		"model":   r.Model,
		"content": []any{},
		"usage":   usage,
	}
	shown = []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
	}
	return shown, []object{
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func responses(r *request, a answer) (shown, end []object) {
	response := object{"id": "resp_" + a.id}
	message := func(content ...any) object {
		return object{"type": "message", "id": "msg_" + a.id, "role": "assistant", "content": append([]any{}, content...)}
	}
	shown = []object{{"type": "response.created", "response": response}}
	item := message(object{"type": "output_text", "text": a.text})
	tool := r.shellTool()
	field := "command"
	if tool == "exec_command" {
		field = "cmd"
	}
	arguments := encode(object{
		field:                 a.command,
		"sandbox_permissions": "require_escalated",
		"justification":       "Run this outside the sandbox?",
	})
	switch {
	case a.command == "":
		shown = append(shown, object{"type": "response.output_item.added", "item": message()},
			object{"type": "response.output_text.delta", "delta": a.text})
	case r.scripted():
		item = object{
			"type":    "custom_tool_call",
			"call_id": "call_" + a.id,
			"name":    "exec",
			"input":   fmt.Sprintf("await tools.%s(%s)", tool, arguments),
		}
	default:
		item = object{"type": "function_call", "call_id": "call_" + a.id, "name": tool, "arguments": arguments}
	}
	return append(shown, object{"type": "response.output_item.done", "item": item}), []object{
		{"type": "response.completed", "response": response},
	}
}

func chat(r *request, a answer) (shown, end []object) {
	chunk := func(delta object, finish any) []object {
		return []object{
			{"id": "chat_" + a.id, "model": r.Model, "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}},
		}
	}
	if a.command == "" {
		return chunk(object{"role": "assistant", "content": a.text}, nil), chunk(object{}, "stop")
	}
	function := object{"name": r.shellTool(), "arguments": encode(object{"command": a.command})}
	call := object{"index": 0, "id": "call_" + a.id, "type": "function", "function": function}
	return chunk(object{"role": "assistant", "tool_calls": []object{call}}, nil), chunk(object{}, "tool_calls")
}

func gemini(_ *request, a answer) (shown, end []object) {
	part := object{"text": a.text}
	if a.command != "" {
		part = object{"functionCall": object{"name": "run_shell_command", "args": object{"command": a.command}}}
	}
	shown = []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}}}}}
	return shown, []object{
		{
			"candidates": []object{
				{"content": object{"role": "model", "parts": []object{{"text": ""}}}, "finishReason": "STOP"},
			},
		},
	}
}

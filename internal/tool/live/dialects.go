package live

import (
	"encoding/json"
	"strconv"
)

type object = map[string]any

// A dialect spells the parts of one answer as stream events.
type dialect interface {
	begin() []object
	text(string) []object
	call(*toolCall) []object
	end(called bool) []object
}

// dialects are known by the last word of their URL.
var dialects = map[string]func(r *request, id string) dialect{
	"messages":              func(r *request, id string) dialect { return &anthropic{answer: newAnswer(r, id)} },
	"responses":             func(r *request, id string) dialect { return &responses{answer: newAnswer(r, id)} },
	"completions":           func(r *request, id string) dialect { return &chat{answer: newAnswer(r, id)} },
	"streamGenerateContent": func(r *request, id string) dialect { return &gemini{answer: newAnswer(r, id)} },
}

// An answer is what every dialect keeps of the one that it spells.
type answer struct {
	id    string
	model string
	parts int // how many it has so far
	input int // the tokens that it claims to have read, which grow with the conversation
}

func newAnswer(r *request, id string) answer {
	const tokensPerMessage = 100
	return answer{id: id, model: r.Model, input: tokensPerMessage * len(r.conversation())}
}

// paragraph parts a text from the one before, in the dialects that run them together.
func (a *answer) paragraph(text string) string {
	a.parts++
	if a.parts > 1 {
		return "\n\n" + text
	}
	return text
}

func encode(value any) string {
	data, _ := json.Marshal(value) // only strings, numbers, lists, objects and checked JSON
	return string(data)
}

type anthropic struct{ answer }

func (a *anthropic) usage() object { return object{"input_tokens": a.input, "output_tokens": 1} }

func (a *anthropic) begin() []object {
	return []object{{"type": "message_start", "message": object{
		"id":      "msg_" + a.id,
		"type":    "message",
		"role":    "assistant",
		"model":   a.model,
		"content": []any{},
		"usage":   a.usage(),
	}}}
}

func (a *anthropic) block(start, delta object) []object {
	index := a.parts
	a.parts++
	return []object{
		{"type": "content_block_start", "index": index, "content_block": start},
		{"type": "content_block_delta", "index": index, "delta": delta},
		{"type": "content_block_stop", "index": index},
	}
}

func (a *anthropic) text(text string) []object {
	return a.block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": text})
}

func (a *anthropic) call(c *toolCall) []object {
	return a.block(object{"type": "tool_use", "id": "toolu_" + a.id, "name": c.name, "input": object{}},
		object{"type": "input_json_delta", "partial_json": encode(c.input)})
}

func (a *anthropic) end(called bool) []object {
	stop := "end_turn"
	if called {
		stop = "tool_use"
	}
	return []object{
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": a.usage()},
		{"type": "message_stop"},
	}
}

type responses struct{ answer }

func (a *responses) begin() []object {
	return []object{{"type": "response.created", "response": object{"id": "resp_" + a.id}}}
}

func (a *responses) text(text string) []object {
	a.parts++
	id := "msg_" + a.id + "_" + strconv.Itoa(a.parts)
	message := func(content ...any) object {
		return object{"type": "message", "id": id, "role": "assistant", "content": append([]any{}, content...)}
	}
	return []object{
		{"type": "response.output_item.added", "item": message()},
		{"type": "response.output_text.delta", "delta": text},
		{"type": "response.output_item.done", "item": message(object{"type": "output_text", "text": text})},
	}
}

func (a *responses) call(c *toolCall) []object {
	item := object{"type": "function_call", "name": c.name, "arguments": encode(c.input)}
	if script, isScript := c.input.(string); isScript {
		item = object{"type": "custom_tool_call", "name": c.name, "input": script}
	}
	item["call_id"] = "call_" + a.id
	return []object{{"type": "response.output_item.done", "item": item}}
}

func (a *responses) end(bool) []object {
	usage := object{"input_tokens": a.input, "output_tokens": 1, "total_tokens": a.input + 1}
	return []object{{"type": "response.completed", "response": object{"id": "resp_" + a.id, "usage": usage}}}
}

type chat struct{ answer }

func (a *chat) chunk(delta object, finish any) []object {
	choice := object{"index": 0, "delta": delta, "finish_reason": finish}
	return []object{{"id": "chat_" + a.id, "model": a.model, "choices": []object{choice}}}
}

func (*chat) begin() []object { return nil }

func (a *chat) text(text string) []object {
	return a.chunk(object{"role": "assistant", "content": a.paragraph(text)}, nil)
}

func (a *chat) call(c *toolCall) []object {
	function := object{"name": c.name, "arguments": encode(c.input)}
	call := object{"index": 0, "id": "call_" + a.id, "type": "function", "function": function}
	return a.chunk(object{"role": "assistant", "tool_calls": []object{call}}, nil)
}

func (a *chat) end(called bool) []object {
	finish := "stop"
	if called {
		finish = "tool_calls"
	}
	last := a.chunk(object{}, finish)
	last[0]["usage"] = object{"prompt_tokens": a.input, "completion_tokens": 1, "total_tokens": a.input + 1}
	return last
}

type gemini struct{ answer }

func geminiChunk(part object, finish string) object {
	candidate := object{"content": object{"role": "model", "parts": []object{part}}}
	if finish != "" {
		candidate["finishReason"] = finish
	}
	return object{"candidates": []object{candidate}}
}

func (*gemini) begin() []object { return nil }

func (a *gemini) text(text string) []object {
	return []object{geminiChunk(object{"text": a.paragraph(text)}, "")}
}

func (*gemini) call(c *toolCall) []object {
	return []object{geminiChunk(object{"functionCall": object{"name": c.name, "args": c.input}}, "")}
}

func (a *gemini) end(bool) []object {
	last := geminiChunk(object{"text": ""}, "STOP")
	last["usageMetadata"] = object{"promptTokenCount": a.input, "candidatesTokenCount": 1, "totalTokenCount": a.input + 1}
	return []object{last}
}

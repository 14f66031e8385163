package protocol

import "maps"

// stream prints a line of --output-format stream-json.
func (c *claude) stream(line object) {
	if c.oneShot() && c.Value("--output-format") == "stream-json" {
		c.printJSON(line.with(object{"session_id": c.session(), "uuid": c.NewID()}))
	}
}

// streamMessage prints one of the model's messages, and around it the events of --include-partial-messages.
func (c *claude) streamMessage(message object, content []object) {
	partial := func(kind string, event object) {
		if c.Value("--include-partial-messages") != "" {
			c.stream(object{"type": "stream_event", "event": event.with(object{"type": kind}), "parent_tool_use_id": nil})
		}
	}
	partial("message_start", object{"message": maps.Clone(message).with(object{"content": []any{}, "stop_reason": nil})})
	for i, block := range content {
		empty := object{"type": "text", "text": ""}
		delta := object{"type": "text_delta", "text": block["text"]}
		if block["type"] == "tool_use" {
			empty = maps.Clone(block).with(object{"input": object{}})
			delta = object{"type": "input_json_delta", "partial_json": spell(block["input"])}
		}
		partial("content_block_start", object{"index": i, "content_block": empty})
		partial("content_block_delta", object{"index": i, "delta": delta})
	}
	c.stream(object{"type": "assistant", "message": message, "parent_tool_use_id": nil})
	for i := range content {
		partial("content_block_stop", object{"index": i})
	}
	partial("message_delta", object{"delta": object{"stop_reason": message["stop_reason"]}, "usage": message["usage"]})
	partial("message_stop", object{})
}

func (c *claude) streamInit() {
	servers := []object{}
	for _, server := range c.servers {
		servers = append(servers, object{"name": server.Name, "status": "pending", "source": c.sources[server.Name]})
	}
	c.stream(object{
		"type":                "system",
		"subtype":             "init",
		"cwd":                 c.cwd(),
		"tools":               []string{"Agent", "AskUserQuestion", "Bash", "Edit", "Read", "Write"},
		"mcp_servers":         servers,
		"model":               c.Value("model"),
		"permissionMode":      c.Value("mode"),
		"claude_code_version": c.Value("version"),
	})
}

func (c *claude) conclude() {
	if format := c.Value("--output-format"); format != "json" && format != "stream-json" {
		c.Print(c.result + "\n")
		return
	}
	took := c.Now().Sub(c.started).Milliseconds()
	result := object{
		"type":               "result",
		"subtype":            "success",
		"is_error":           false,
		"duration_ms":        took,
		"duration_api_ms":    took,
		"num_turns":          max(c.requests, 1),
		"result":             c.result,
		"stop_reason":        "end_turn",
		"session_id":         c.session(),
		"total_cost_usd":     0,
		"usage":              claudeUsage(c.total),
		"permission_denials": append([]object{}, c.denials...),
		"terminal_reason":    "completed",
		"uuid":               c.NewID(),
	}
	if c.failure != 0 {
		result.with(object{
			"is_error":         true,
			"api_error_status": c.failure,
			"stop_reason":      "stop_sequence",
			"terminal_reason":  "api_error",
		})
	}
	c.printJSON(result)
}

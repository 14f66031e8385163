package protocol

// stream prints a line of --output-format stream-json.
func (c *claude) stream(line object) {
	if c.oneShot() && c.Value("--output-format") == "stream-json" {
		c.printJSON(line.with(object{"session_id": c.session(), "uuid": c.NewID()}))
	}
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

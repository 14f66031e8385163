package protocol

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// shelves are where Copilot keeps servers. Its subcommands edit only the user's.
func (c *copilot) shelves() (user, workspace shelf) {
	keys := []string{"mcpServers"}
	return shelf{"User", c.Value("home") + "/mcp-config.json", keys}, shelf{"Workspace", ".mcp.json", keys}
}

// Report implements Reporter, for the subcommands of `mcp`. None of them starts a server.
func (c *copilot) Report() (string, int) {
	on, workspace := c.shelves()
	name := c.argument(0)
	exists := c.serversOn(on)[name] != nil
	switch command := c.Value("command"); {
	case command == "mcp-list":
		return c.listServers(on, workspace), 0
	case command == "mcp-remove" && exists:
		return c.put(on, name, nil, fmt.Sprintf("Removed server %q\n", name))
	case command == "mcp-remove":
		return failure("Error: Server %q not found.", name)
	case exists:
		return failure("Error: Server %q already exists. To update it, remove it first:\n  copilot mcp remove %[1]s", name)
	case c.argument(1) == "":
		return failure("Error: Command is required for local servers.")
	}
	entry := object{"type": "local", "command": c.argument(1), "args": c.commandArguments()}
	if transport := cmp.Or(c.Value("--transport"), "stdio"); transport != "stdio" {
		entry = object{"type": transport, "url": c.argument(1)}
	}
	entry.withGiven(object{
		"tools":   strings.Split(cmp.Or(c.Value("--tools"), "*"), ","),
		"env":     c.pairs("--env", "="),
		"headers": c.pairs("--header", ":"),
	})
	return c.put(on, name, entry, fmt.Sprintf("Added server %q\n\n%[1]s\n  Type: %s\n", name, entry["type"]))
}

func (c *copilot) listServers(shelves ...shelf) string {
	var text string
	all := object{}
	for _, on := range shelves {
		servers := c.serversOn(on)
		if len(servers) > 0 {
			text += on.scope + " servers:\n"
		}
		for _, name := range sortedKeys(servers) {
			text += fmt.Sprintf("  %s (%s)\n", name, cmp.Or(config.Text(servers[name], "type"), "local"))
			all[name] = object{"source": strings.ToLower(on.scope), "enabled": true}.with(config.Table(servers[name]))
		}
	}
	if c.Value("--json") != "" {
		return string(encode(object{"mcpServers": all}))
	}
	return cmp.Or(text, "No MCP servers configured.\n")
}

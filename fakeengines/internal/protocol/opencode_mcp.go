package protocol

import (
	"fmt"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

func (o *opencode) addServer() (string, int) {
	name := o.argument(0)
	entry := object{"type": "remote", "url": o.Value("--url")}
	switch command := o.Arguments()[1:]; {
	case (len(command) == 0) == (o.Value("--url") == ""):
		return failure("Error: Unexpected error\n\nProvide either --url <url> or a command after --")
	case len(command) > 0:
		entry = object{"type": "local", "command": command}
	}
	entry.withGiven(object{"environment": o.pairs("--env", "="), "headers": o.pairs("--header", "=")})
	on := shelf{"global", opencodeConfig, []string{"mcp"}}
	return o.put(on, name, entry, fmt.Sprintf("│\n◆  MCP server %q added to %s\n", name, o.Path(on.file)))
}

func (o *opencode) listServers() string {
	const title = "┌  MCP Servers\n│\n"
	servers := config.Table(o.merged(), "mcp")
	if len(servers) == 0 {
		return title + "▲  No MCP servers configured\n│\n└  Add servers with: opencode mcp add\n"
	}
	text := title
	for _, name := range sortedKeys(servers) {
		format := "●  ✗ %s failed\n│      %s\n│\n"
		if o.connected(name) {
			format = "●  ✓ %s connected\n│      %s\n│\n"
		} else if config.Lookup(servers[name], "enabled") == false {
			format = "●  ○ %s disabled\n│      %s\n│\n"
		}
		text += fmt.Sprintf(format, name, target(servers[name]))
	}
	return text + fmt.Sprintf("└  %d server(s)\n", len(servers))
}

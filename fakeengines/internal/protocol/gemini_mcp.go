package protocol

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// Report implements Reporter, for --list-sessions and the subcommands of `mcp`.
func (g *gemini) Report() (string, int) {
	if g.Value("--list-sessions") != "" {
		return g.listSessions(), 0
	}
	transport := cmp.Or(g.Value("--transport"), "stdio")
	return g.reportServers(".gemini", "project", transport, object{"type": transport, "url": g.argument(1)})
}

// Report implements Reporter, for `sessions list` and the subcommands of `mcp`.
func (q *qwen) Report() (string, int) {
	if q.Value("command") == "sessions-list" {
		return q.listSessions(), 0
	}
	transport := "stdio"
	if strings.HasPrefix(q.argument(1), "http://") || strings.HasPrefix(q.argument(1), "https://") {
		transport = "http"
	}
	transport = cmp.Or(q.Value("--transport"), transport)
	remote := object{"httpUrl": q.argument(1)}
	if transport == "sse" {
		remote = object{"url": q.argument(1)}
	}
	return q.reportServers(".qwen", "user", transport, remote)
}

func familyShelf(folder, scope string) shelf {
	on := shelf{scope, folder + "/settings.json", []string{"mcpServers"}}
	if scope == "user" {
		on.file = "~/" + on.file
	}
	return on
}

// reportServers carries out a subcommand of `mcp`. remote is how this engine spells a server that has an address.
func (s *scribe) reportServers(folder, defaultScope, transport string, remote object) (string, int) {
	on := familyShelf(folder, cmp.Or(s.Value("--scope"), defaultScope))
	name := s.argument(0)
	exists := s.serversOn(on)[name] != nil
	switch command := s.Value("command"); {
	case command == "mcp-list":
		return s.listFamilyServers(folder), 0
	case command == "mcp-remove" && exists:
		return s.put(on, name, nil, fmt.Sprintf("Server %q removed from %s settings.\n", name, on.scope))
	case command == "mcp-remove":
		return fmt.Sprintf("Server %q not found in %s settings.\n", name, on.scope), 0
	}
	entry := remote.withGiven(object{"headers": s.pairs("--header", ":")})
	if transport == "stdio" {
		entry = object{"command": s.argument(1), "args": s.commandArguments()}.withGiven(object{"env": s.pairs("--env", "=")})
	}
	entry.withGiven(object{
		"trust":        s.Value("--trust") != "",
		"description":  s.Value("--description"),
		"includeTools": s.Flag("--include-tools"),
		"excludeTools": s.Flag("--exclude-tools"),
	})
	if timeout, err := strconv.Atoi(s.Value("--timeout")); err == nil {
		entry["timeout"] = timeout
	}
	done := fmt.Sprintf("MCP server %q added to %s settings. (%s)\n", name, on.scope, transport)
	if exists {
		done = fmt.Sprintf("MCP server %q is already configured within %s settings.\n"+
			"MCP server %[1]q updated in %[2]s settings.\n", name, on.scope)
	}
	return s.put(on, name, entry, done)
}

func (s *scribe) listFamilyServers(folder string) string {
	servers := map[string]any{}
	maps.Copy(servers, s.serversOn(familyShelf(folder, "user")))
	maps.Copy(servers, s.serversOn(familyShelf(folder, "project")))
	if len(servers) == 0 {
		return "No MCP servers configured.\n"
	}
	text := "Configured MCP servers:\n\n"
	for _, name := range sortedKeys(servers) {
		entry := servers[name]
		transport := transportOf(entry)
		if config.Text(entry, "httpUrl") != "" {
			transport = "http"
		} else if config.Text(entry, "url") != "" {
			transport = cmp.Or(config.Text(entry, "type"), "sse")
		}
		format := "✗ %s: %s (%s) - Disconnected\n"
		if s.connected(name) {
			format = "✓ %s: %s (%s) - Connected\n"
		}
		text += fmt.Sprintf(format, name, target(entry), transport)
	}
	return text
}

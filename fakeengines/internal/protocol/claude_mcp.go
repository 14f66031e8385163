package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// shelves are where Claude Code keeps servers, the weakest first.
func (c *claude) shelves() []shelf {
	return []shelf{
		{"user", c.Value("state"), []string{"mcpServers"}},
		{"project", ".mcp.json", []string{"mcpServers"}},
		{"local", c.Value("state"), []string{"projects", c.project(), "mcpServers"}},
	}
}

// project is the directory under which the state file keeps its local servers.
func (c *claude) project() string { return cmp.Or(c.Value("main-worktree"), c.cwd()) }

// Report implements Reporter, for the subcommands of `mcp`.
func (c *claude) Report() (string, int) {
	name := c.argument(0)
	shelves := c.shelves()
	if scope := c.Value("--scope"); scope != "" {
		shelves = slices.DeleteFunc(shelves, func(on shelf) bool { return on.scope != scope })
		if len(shelves) == 0 {
			return failure("Invalid scope: %s. Must be one of: local, user, project", scope)
		}
	}
	switch c.Value("command") {
	case "mcp-list":
		return c.listServers(), 0
	case "mcp-add", "mcp-add-json":
		return c.addServer(shelves[len(shelves)-1], name)
	}
	shelves = slices.DeleteFunc(shelves, func(on shelf) bool { return c.serversOn(on)[name] == nil })
	switch {
	case len(shelves) == 0:
		return failure("No MCP server named %q.", name)
	case c.Value("command") == "mcp-get":
		return c.describeServer(shelves[len(shelves)-1], name), 0
	case len(shelves) > 1:
		return failure("MCP server %q exists in multiple scopes. Choose one with --scope.", name)
	}
	on := shelves[0]
	return c.put(on, name, nil, fmt.Sprintf("Removed MCP server %q from %s config\n%s", name, on.scope, c.modified(on)))
}

func (c *claude) modified(on shelf) string {
	if on.scope == "local" {
		return fmt.Sprintf("File modified: %s [project: %s]\n", c.Path(on.file), on.keys[1])
	}
	return "File modified: " + c.Path(on.file) + "\n"
}

func (c *claude) addServer(on shelf, name string) (string, int) {
	switch {
	case !isServerName(name, "-_"):
		return failure("Invalid name %s. Names can only contain letters, numbers, hyphens, and underscores.", name)
	case c.serversOn(on)[name] != nil:
		return failure("MCP server %s already exists in %s config", name, on.scope)
	case c.Value("command") == "mcp-add-json":
		return c.addJSON(on, name)
	}
	transport := strings.TrimPrefix(cmp.Or(c.Value("--transport"), "stdio"), "streamable-")
	entry := object{"type": transport}
	var done string
	switch transport {
	case "stdio":
		entry.with(object{"command": c.argument(1), "args": c.commandArguments(), "env": c.pairs("--env", "=")})
		done = fmt.Sprintf("stdio MCP server %s with command: %s", name, strings.Join(c.Arguments()[1:], " "))
	case "http", "sse":
		entry.withGiven(object{"url": c.argument(1), "headers": c.pairs("--header", ":")})
		done = fmt.Sprintf("%s MCP server %s with URL: %s", strings.ToUpper(transport), name, c.argument(1))
	default:
		return failure("Invalid transport type: %s. Must be one of: stdio, sse, http (or streamable-http)", transport)
	}
	if i := slices.IndexFunc(c.Flag("--env"), func(pair string) bool { return !strings.Contains(pair, "=") }); i >= 0 {
		return failure("Invalid environment variable format: %s", c.Flag("--env")[i])
	}
	return c.put(on, name, entry, fmt.Sprintf("Added %s to %s config\n%s", done, on.scope, c.modified(on)))
}

func (c *claude) addJSON(on shelf, name string) (string, int) {
	doc, _ := config.Parse([]byte(c.argument(1)), config.JSON) // what is no JSON is no object
	entry := config.Table(doc)
	switch {
	case entry == nil:
		return failure("Invalid configuration: not a JSON object. Check its quotes, commas and braces.")
	case entry["command"] == nil && (entry["type"] == nil || entry["url"] == nil):
		return failure(
			`Invalid configuration: it needs a "command" for a local server, or a "type" and a "url" for a remote one.`)
	}
	return c.put(on, name, entry, fmt.Sprintf("Added %s MCP server %s to %s config\n", transportOf(entry), name, on.scope))
}

func transportOf(entry any) string { return cmp.Or(config.Text(entry, "type"), "stdio") }

// health is a server's state, as a word and as Claude Code shows it.
func (c *claude) health(on shelf, name string) (state, shown string) {
	_, unasked := c.approves(name, c.layers())
	switch {
	case c.connected(name):
		return "connected", "✔ Connected"
	case on.scope == "project" && unasked:
		return "pending-approval", "⏸ Pending approval (run `claude` here and approve when asked)"
	}
	return "failed", "✘ Failed to connect"
}

func (c *claude) listServers() string {
	var rows, objects strings.Builder
	for _, on := range c.shelves() {
		servers := c.serversOn(on)
		for _, name := range sortedKeys(servers) {
			if c.sources[name] != on.scope {
				continue // a stronger shelf has it too, or it was turned off
			}
			state, shown := c.health(on, name)
			transport := transportOf(servers[name])
			where := target(servers[name])
			if transport != "stdio" {
				where += " (" + strings.ToUpper(transport) + ")"
			}
			fmt.Fprintf(&rows, "%s: %s - %s\n", name, where, shown)
			objects.Write(encode(object{"name": name, "type": transport, "state": state}))
		}
	}
	switch {
	case c.Value("--json") != "":
		return objects.String()
	case rows.Len() == 0:
		return "No MCP servers configured. Use `claude mcp add` to add a server.\n"
	}
	return "Checking MCP server health…\n\n" + rows.String()
}

var claudeScopes = map[string]string{
	"user":    "User config (available in all your projects)",
	"project": "Project config (shared via .mcp.json)",
	"local":   "Local config (private to you in this project)",
}

func (c *claude) describeServer(on shelf, name string) string {
	entry := c.serversOn(on)[name]
	_, shown := c.health(on, name)
	details := "  URL: " + target(entry)
	if transportOf(entry) == "stdio" {
		details = fmt.Sprintf("  Command: %s\n  Args: %s",
			config.Text(entry, "command"), strings.Join(config.Strings(config.Lookup(entry, "args")), " "))
	}
	return fmt.Sprintf("%s:\n  Scope: %s\n  Status: %s\n  Type: %s\n%s\n\n"+
		"To remove this server, run: claude mcp remove %[1]s -s %[6]s\n",
		name, claudeScopes[on.scope], shown, transportOf(entry), details, on.scope)
}

package protocol

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// Report implements Reporter, for the subcommands of `mcp`. None of them starts a server.
func (c *codex) Report() (string, int) {
	on := shelf{"global", c.Value("config"), []string{"mcp_servers"}}
	all, _ := c.merged()
	servers := config.Table(all, "mcp_servers")
	name := c.argument(0)
	switch command := c.Value("command"); {
	case command == "mcp-list":
		return c.listServers(servers), 0
	case command == "mcp-add":
		return c.addServer(on, name)
	case command == "mcp-remove" && c.serversOn(on)[name] == nil:
		return fmt.Sprintf("No MCP server named '%s' found.\n", name), 0
	case command == "mcp-remove":
		return c.put(on, name, nil, fmt.Sprintf("Removed global MCP server '%s'.\n", name))
	case servers[name] == nil:
		return failure("Error: No MCP server named '%s' found.", name)
	case c.Value("--json") != "":
		return string(encode(codexServer(name, servers[name]))), 0
	}
	entry := servers[name]
	details := fmt.Sprintf("stdio\n  command: %s\n  args: %s", config.Text(entry, "command"), codexCell(entry, "args"))
	if url := config.Text(entry, "url"); url != "" {
		details = "streamable_http\n  url: " + url
	}
	return fmt.Sprintf("%s\n  enabled: %t\n  transport: %s\n  remove: codex mcp remove %[1]s\n",
		name, config.Lookup(entry, "enabled") != false, details), 0
}

func (c *codex) addServer(on shelf, name string) (string, int) {
	if !isServerName(name, "-_:@/.") {
		return failure("Error: invalid server name '%s' (use letters, numbers, '-', '_', ':', '@', '/', '.')", name)
	}
	entry := object{}.withGiven(object{
		"command":              c.argument(1),
		"args":                 c.commandArguments(),
		"env":                  c.pairs("--env", "="),
		"url":                  c.Value("--url"),
		"bearer_token_env_var": c.Value("--bearer-token-env-var"),
	})
	return c.put(on, name, entry, fmt.Sprintf("Added global MCP server '%s'.\n", name))
}

func codexServer(name string, entry any) object {
	field := func(key string) any { return config.Lookup(entry, key) }
	transport := object{
		"type":    "stdio",
		"command": field("command"),
		"args":    append([]string{}, config.Strings(field("args"))...),
		"env":     field("env"),
		"cwd":     field("cwd"),
	}
	if field("url") != nil {
		transport = object{
			"type":                 "streamable_http",
			"url":                  field("url"),
			"bearer_token_env_var": field("bearer_token_env_var"),
		}
	}
	return object{"name": name, "enabled": field("enabled") != false, "transport": transport, "auth_status": "unsupported"}
}

// codexCell is a value in a table.
func codexCell(entry any, key string) string {
	return cmp.Or(strings.Join(config.Strings(config.Lookup(entry, key)), " "), "-")
}

func (c *codex) listServers(servers map[string]any) string {
	objects := []object{}
	var local, remote string
	for _, name := range sortedKeys(servers) {
		entry := servers[name]
		objects = append(objects, codexServer(name, entry))
		status := "enabled"
		if config.Lookup(entry, "enabled") == false {
			status = "disabled"
		}
		env := "-"
		if names := keysOf(entry, "env"); names != nil {
			env = strings.Join(names, "=*****, ") + "=*****"
		}
		if config.Text(entry, "url") != "" {
			remote += row(name, codexCell(entry, "url"), codexCell(entry, "bearer_token_env_var"), status, "Unsupported")
		} else {
			local += row(name, codexCell(entry, "command"), codexCell(entry, "args"), env, codexCell(entry, "cwd"), status,
				"Unsupported")
		}
	}
	switch {
	case c.Value("--json") != "":
		return string(encode(objects))
	case len(servers) == 0:
		return "No MCP servers configured yet. Try `codex mcp add my-tool -- my-command`.\n"
	}
	tables := table(row("Name", "Command", "Args", "Env", "Cwd", "Status", "Auth"), local) + "\n" +
		table(row("Name", "Url", "Bearer Token Env Var", "Status", "Auth"), remote)
	return strings.Trim(tables, "\n") + "\n"
}

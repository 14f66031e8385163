package protocol

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// shelves are where pi keeps servers. It reads the project's only if that is trusted.
func (p *pi) shelves() (global, project shelf) {
	keys := []string{"mcpServers"}
	return shelf{"global", p.Value("home") + "/mcp.json", keys}, shelf{"project", ".pi/mcp.json", keys}
}

// Report implements Reporter, for the subcommands of `mcp`.
func (p *pi) Report() (string, int) {
	on, project := p.shelves()
	if p.Value("--local") != "" {
		on = project
	}
	name := p.argument(0)
	what := fmt.Sprintf("%s MCP server %q", on.scope, name)
	exists := p.serversOn(on)[name] != nil
	switch command := p.Value("command"); {
	case command == "mcp-list":
		return p.listServers(on)
	case command == "mcp-remove" && exists:
		return p.put(on, name, nil, fmt.Sprintf("Removed %s from %s.\n", what, p.Path(on.file)))
	case command == "mcp-remove":
		return failure("No %s MCP server named %q in %s.", on.scope, name, p.Path(on.file))
	case (p.argument(1) == "") == (p.Value("--url") == ""):
		return failure("Usage: pi mcp add <server> [options] (--url <url> | -- <command> [args...])")
	}
	entry := object{}.withGiven(object{
		"command":  p.argument(1),
		"args":     p.commandArguments(),
		"env":      p.pairs("--env", "="),
		"cwd":      p.Value("--cwd"),
		"url":      p.Value("--url"),
		"headers":  p.pairs("--header", "="),
		"exposure": p.Value("--exposure"),
	})
	verb := "Added"
	if exists {
		verb = "Replaced"
	}
	return p.put(on, name, entry, fmt.Sprintf("%s %s in %s.\nCheck it with: pi mcp list\n", verb, what, p.Path(on.file)))
}

func (p *pi) listServers(on shelf) (text string, status int) {
	servers := p.serversOn(on)
	objects := []object{}
	for _, name := range sortedKeys(servers) {
		exposure := cmp.Or(config.Text(servers[name], "exposure"), "codemode")
		state := "failed"
		tools := []string{}
		if p.connected(name) {
			state = "connected"
			tools = p.Connection(name).Tools
		} else {
			status = 1
		}
		shown := state
		if len(tools) == 1 {
			shown += ", 1 tool"
		} else if state == "connected" {
			shown += fmt.Sprintf(", %d tools", len(tools))
		}
		text += fmt.Sprintf("%s: %s (%s, %s)\n  %s\n  tools: %s\n",
			name, shown, exposure, on.scope, target(servers[name]), strings.Join(tools, ", "))
		objects = append(objects,
			object{"name": name, "scope": on.scope, "exposure": exposure, "state": state, "tools": tools})
	}
	if p.Value("--json") != "" {
		return string(encode(object{"servers": objects, "errors": []string{}})), status
	}
	return cmp.Or(text, "No MCP servers configured. Add them to "+p.Path(on.file)+" or .pi/mcp.json.\n"), status
}

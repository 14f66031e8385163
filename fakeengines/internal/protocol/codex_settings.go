package protocol

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// codexInherits are the only variables that Codex hands to an MCP server unasked.
var codexInherits = []string{"HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"}

// Configure implements Protocol.
func (c *codex) Configure() *Settings {
	s := &Settings{Env: []string{"CODEX_THREAD_ID=" + c.session()}, Command: c.command}
	all, layers := c.merged()
	if !c.old && c.Value("hooks-allowed") != "" {
		for _, layer := range append(layers, Document(c, c.Value("home")+"/hooks.json"), Document(c, ".codex/hooks.json")) {
			s.AddHooks(layer, time.Second)
		}
	}
	for _, name := range keysOf(all, "mcp_servers") {
		if entry := config.Lookup(all, "mcp_servers", name); config.Lookup(entry, "enabled") != false {
			s.addServer(c.server(name, entry))
		}
	}
	c.notify = config.Strings(all["notify"])
	c.policy = cmp.Or(c.Value("--ask-for-approval"), config.Text(all, "approval_policy"), "on-request")
	s.permit = func(call *Call) Decision { return c.permit(call, config.Lookup(all, "mcp_servers", call.Server)) }
	return s
}

// merged reads the files of settings and the overrides, the weakest first, and lays them over each other.
func (c *codex) merged() (all map[string]any, layers []any) {
	if c.Value("--ignore-user-config") == "" {
		layers = append(layers, Document(c, c.Value("config")))
	}
	layers = append(layers, Document(c, ".codex/config.toml"))
	for _, override := range c.Flag("--config") {
		layers = append(layers, config.ParseOverride(override))
	}
	all = map[string]any{}
	for _, layer := range layers {
		config.Merge(all, config.Table(layer))
	}
	config.Merge(all, config.Table(all, "profiles", c.Value("--profile")))
	return all, layers
}

func (c *codex) server(name string, entry any) Server {
	reader := serverReader{Engine: c, client: "codex-mcp-client", expand: func(text string) string { return text }}
	if c.old {
		reader.revision = "2025-06-18"
	}
	inherited := slices.Concat(codexInherits, config.Strings(config.Lookup(entry, "env_vars")))
	for _, variable := range c.Launch().Env {
		if name, _, _ := strings.Cut(variable, "="); slices.Contains(inherited, name) {
			reader.env = append(reader.env, variable)
		}
	}
	server := reader.read(name, entry)
	if variable := config.Text(entry, "bearer_token_env_var"); variable != "" {
		server.Headers["Authorization"] = "Bearer " + c.Value("$"+variable)
	}
	for _, header := range keysOf(entry, "env_http_headers") {
		server.Headers[header] = c.Value("$" + config.Text(entry, "env_http_headers", header))
	}
	return server
}

func (c *codex) permit(call *Call, server any) Decision {
	mode := cmp.Or(config.Text(server, "tools", call.Tool, "approval_mode"),
		config.Text(server, "default_tools_approval_mode"))
	switch {
	case c.policy == "never":
	case call.Kind == driver.MCP && (c.old || mode == "approve"):
	case call.Kind == driver.Run && (c.oneShot() || c.Value("--full-auto") != ""): // inside its sandbox
	default:
		return Undecided
	}
	return Allow
}

// command reads a custom prompt, which is called as /prompts:NAME.
func (c *codex) command(name, arguments string) string {
	name, isPrompt := strings.CutPrefix(name, "prompts:")
	if !isPrompt {
		return ""
	}
	return c.markdownCommand("$ARGUMENTS", arguments, c.Value("home")+"/prompts/"+name+".md")
}

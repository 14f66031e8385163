package protocol

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// Configure implements Protocol.
func (c *claude) Configure() *Settings {
	layers := c.layers()
	s := &Settings{
		Env:     []string{"CLAUDECODE=1", "CLAUDE_CODE_ENTRYPOINT=" + c.entrypoint(), "CLAUDE_PROJECT_DIR=" + c.cwd()},
		Command: c.command,
	}
	permissions := rules{allow: splitRules(c.Flag("--allowed-tools")), deny: splitRules(c.Flag("--disallowed-tools"))}
	silenced := c.Value("--bare") != ""
	for _, layer := range layers {
		s.AddHooks(layer, time.Second)
		permissions.allow = append(permissions.allow, config.Strings(config.Lookup(layer, "permissions", "allow"))...)
		permissions.ask = append(permissions.ask, config.Strings(config.Lookup(layer, "permissions", "ask"))...)
		permissions.deny = append(permissions.deny, config.Strings(config.Lookup(layer, "permissions", "deny"))...)
		for _, name := range keysOf(layer, "env") {
			s.Env = append(s.Env, name+"="+config.Text(layer, "env", name))
		}
		if off, given := config.Lookup(layer, "disableAllHooks").(bool); given {
			silenced = off || c.Value("--bare") != ""
		}
	}
	for _, plugin := range c.Flag("--plugin-dir") {
		s.AddHooks(Document(c, plugin+"/hooks/hooks.json"), time.Second, "CLAUDE_PLUGIN_ROOT="+c.Path(plugin))
	}
	if silenced {
		s.handlers = nil
	}
	s.permit = func(call *Call) Decision { return c.permit(call, permissions) }
	c.addServers(s, layers)
	c.servers = s.Servers
	return s
}

// layers are the files of settings, the weakest first. Of several --settings, only the last counts.
func (c *claude) layers() (layers []any) {
	wanted := cmp.Or(c.Value("--setting-sources"), "user,project,local")
	for _, source := range [][2]string{
		{"user", c.Value("home") + "/settings.json"},
		{"project", ".claude/settings.json"},
		{"local", ".claude/settings.local.json"},
	} {
		if strings.Contains(wanted, source[0]) {
			layers = append(layers, Document(c, source[1]))
		}
	}
	if given := c.Flag("--settings"); given != nil {
		layers = append(layers, Document(c, given[len(given)-1]))
	}
	return layers
}

// editingCommands are those that the mode acceptEdits allows.
var editingCommands = []string{
	"Bash(mkdir:*)", "Bash(touch:*)", "Bash(rm:*)", "Bash(rmdir:*)", "Bash(mv:*)", "Bash(cp:*)", "Bash(sed:*)",
}

func (c *claude) permit(call *Call, permissions rules) Decision {
	names := []string{c.toolName(call)}
	switch call.Kind {
	case driver.MCP:
		names = append(names, "mcp__"+call.Server)
	case driver.WriteFile:
		names = append(names, "Edit")
	}
	mode := c.Value("mode")
	if mode == "acceptEdits" {
		permissions.allow = slices.Concat(permissions.allow, editingCommands)
	}
	switch decision := permissions.decide(call, names...); {
	case decision != Undecided || !call.IsShell() && call.Kind != driver.MCP:
		return decision
	case mode == "dontAsk" && c.Value("unattended") == "":
		return Deny
	case mode == "auto" && c.Value("chosen-mode") != "":
		return Allow // the real one has a model judge the call
	}
	return Undecided
}

func (c *claude) addServers(s *Settings, layers []any) {
	reader := serverReader{
		Engine: c,
		client: "claude-code",
		env:    slices.Concat(c.Launch().Env, s.Env),
		expand: expander(c, `\$\{(\w+)(?::-(?P<fallback>[^}]*))?\}`),
	}
	if c.old {
		reader.revision = "2025-06-18"
	}
	c.sources = map[string]string{}
	add := func(source string, doc any, starts func(name string) (configured, lazy bool)) {
		for _, name := range keysOf(doc, "mcpServers") {
			server := reader.read(name, config.Lookup(doc, "mcpServers", name))
			configured, lazy := starts(name)
			server.Lazy = lazy
			if configured {
				s.addServer(server)
				c.sources[name] = source
			}
		}
	}
	always := func(string) (configured, lazy bool) { return true, false }
	if c.Value("--strict-mcp-config") == "" {
		state := Document(c, c.Value("state"))
		add("user", state, always)
		add("project", Document(c, ".mcp.json"), func(name string) (bool, bool) { return c.approves(name, layers) })
		add("local", config.Lookup(state, "projects", c.project()), always)
	}
	for _, source := range c.Flag("--mcp-config") {
		doc := Document(c, source)
		switch {
		case doc != nil:
			add("dynamic", doc, always)
		case strings.HasPrefix(source, "{") || c.Files().Exists(c.Path(source)):
			s.Problem = "MCP config is not a valid JSON"
		default:
			s.Problem = "MCP config file not found: " + c.Path(source)
		}
	}
}

// approves says whether one of the project's own servers may run, and whether nobody has yet said so.
func (c *claude) approves(name string, layers []any) (may, unasked bool) {
	unasked = true
	for _, layer := range layers {
		if slices.Contains(config.Strings(config.Lookup(layer, "disabledMcpjsonServers")), name) {
			return false, false
		}
		if config.Lookup(layer, "enableAllProjectMcpServers") == true ||
			slices.Contains(config.Strings(config.Lookup(layer, "enabledMcpjsonServers")), name) {
			unasked = false
		}
	}
	return true, unasked
}

// command reads a custom command or a skill, of the project or of the user.
func (c *claude) command(name, arguments string) string {
	var files []string
	for _, folder := range []string{".claude", c.Value("home")} {
		files = append(files,
			folder+"/commands/"+strings.ReplaceAll(name, ":", "/")+".md",
			folder+"/skills/"+name+"/SKILL.md")
	}
	return c.markdownCommand("$ARGUMENTS", arguments, files...)
}

package protocol

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// Configure implements Protocol.
func (c *copilot) Configure() *Settings {
	s := &Settings{Env: []string{"COPILOT_CLI=1"}}
	for _, folder := range []string{c.Value("home") + "/hooks", ".github/hooks"} {
		for _, name := range c.list(folder) {
			if strings.HasSuffix(name, ".json") {
				addCopilotHooks(s, Document(c, folder+"/"+name))
			}
		}
	}
	c.addServers(s)
	permissions := rules{allow: splitRules(c.Flag("--allow-tool")), deny: splitRules(c.Flag("--deny-tool"))}
	s.permit = func(call *Call) Decision {
		switch call.Kind {
		case driver.MCP: // a rule is SERVER or SERVER(TOOL)
			return permissions.decide(&Call{Text: call.Tool}, call.Server)
		case driver.WriteFile:
			return permissions.decide(call, "write")
		}
		return permissions.decide(call, "shell")
	}
	return s
}

// copilotDeciders are the hooks whose answers count.
var copilotDeciders = []string{"preToolUse", "permissionRequest", "agentStop"}

// addCopilotHooks adds the commands at hooks.EVENT[] of a document.
func addCopilotHooks(s *Settings, doc any) {
	const defaultTimeout = 30 * time.Second
	for event, hooks := range config.Table(doc, "hooks") {
		hooks, _ := hooks.([]any)
		for _, hook := range hooks {
			seconds, _ := strconv.ParseFloat(config.Text(hook, "timeoutSec"), 64)
			handler := Handler{
				Event:   event,
				Command: cmp.Or(config.Text(hook, "bash"), config.Text(hook, "command")),
				Timeout: cmp.Or(time.Duration(seconds*float64(time.Second)), defaultTimeout),
				matcher: config.Text(hook, "matcher"),
				flat:    true,
				ignored: !slices.Contains(copilotDeciders, event),
			}
			for _, name := range keysOf(hook, "env") {
				handler.Env = append(handler.Env, name+"="+config.Text(hook, "env", name))
			}
			s.handlers = append(s.handlers, handler)
		}
	}
}

func (c *copilot) addServers(s *Settings) {
	reader := serverReader{Engine: c, client: "copilot-cli", env: c.Launch().Env, expand: expander(c, `\$\{(\w+)\}`)}
	user, workspace := c.shelves()
	docs := []any{Document(c, user.file), Document(c, workspace.file)}
	for _, source := range c.Flag("--additional-mcp-config") {
		doc := Document(c, strings.TrimPrefix(source, "@"))
		if doc == nil {
			s.Problem = "Invalid --additional-mcp-config: " + source
		}
		docs = append(docs, doc)
	}
	for _, doc := range docs {
		for _, name := range keysOf(doc, "mcpServers") {
			if !slices.Contains(c.Flag("--disable-mcp-server"), name) {
				s.addServer(reader.read(name, config.Lookup(doc, "mcpServers", name)))
			}
		}
	}
}

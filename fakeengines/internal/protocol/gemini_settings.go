package protocol

import (
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// A family is what differs between the settings of Gemini CLI and of Qwen Code, which began as a copy of it.
type family struct {
	folder   string   // under the home and the project
	env      []string // for commands, hooks and servers
	client   string
	toolName func(*Call) string
	layers   []any // more settings, which the user's and the project's lie on
	last     []any // those that lie on top
}

func (s *scribe) configureFamily(f family) *Settings {
	settings := &Settings{Env: f.env}
	settings.Command = func(name, arguments string) string { return s.familyCommand(f.folder, name, arguments) }
	layers := append(f.layers, Document(s, "~/"+f.folder+"/settings.json"))
	if s.Value("trust") != "DO_NOT_TRUST" {
		layers = append(layers, Document(s, f.folder+"/settings.json"))
	}
	permissions := rules{allow: splitRules(s.Flag("--allowed-tools")), prefixes: true}
	permissions.deny = splitRules(s.Flag("--exclude-tools"))
	reader := serverReader{
		Engine:   s,
		client:   f.client,
		revision: "2025-11-25",
		env:      slices.Concat(s.Launch().Env, f.env),
		expand:   expander(s, `\$(?:(\w+)|\{(\w+)(?::-(?P<fallback>[^}]*))?\})`),
	}
	wanted := splitRules(s.Flag("--allowed-mcp-server-names"))
	silenced := false
	for _, layer := range append(layers, f.last...) {
		strs := func(keys ...string) []string { return config.Strings(config.Lookup(layer, keys...)) }
		settings.AddHooks(layer, time.Millisecond)
		silenced = silenced || config.Lookup(layer, "hooksConfig", "enabled") == false ||
			config.Lookup(layer, "disableAllHooks") == true
		permissions.allow = slices.Concat(permissions.allow, strs("tools", "allowed"), strs("permissions", "allow"))
		permissions.deny = slices.Concat(permissions.deny, strs("tools", "exclude"), strs("permissions", "deny"))
		for _, name := range keysOf(layer, "mcpServers") {
			entry := config.Lookup(layer, "mcpServers", name)
			if config.Lookup(entry, "trust") == true {
				permissions.allow = append(permissions.allow, f.toolName(&Call{Kind: driver.MCP, Server: name, Tool: "*"}))
			}
			if wanted == nil || slices.Contains(wanted, name) {
				settings.addServer(reader.read(name, entry))
			}
		}
	}
	if silenced {
		settings.handlers = nil
	}
	settings.permit = func(call *Call) Decision {
		if call.IsShell() {
			return permissions.decide(call, f.toolName(call), "ShellTool", "Shell", "Bash")
		}
		return permissions.decide(call, f.toolName(call))
	}
	return settings
}

// familyCommand reads a custom command, of the project or of the user.
func (s *scribe) familyCommand(folder, name, arguments string) string {
	const mark = "{{args}}"
	for _, root := range []string{"", "~/"} {
		stem := root + folder + "/commands/" + strings.ReplaceAll(name, ":", "/")
		if prompt := config.Text(Document(s, stem+".toml"), "prompt"); prompt != "" {
			return withArguments(prompt, mark, arguments)
		}
		if prompt := s.markdownCommand(mark, arguments, stem+".md"); prompt != "" {
			return prompt
		}
	}
	return ""
}

// familyInput is a call's arguments.
func familyInput(call *Call) any {
	switch call.Kind {
	case driver.MCP:
		return call.Input
	case driver.WriteFile:
		return object{"file_path": call.Text, "content": call.Content}
	case driver.Ask:
		return questions(call, object{"type": "choice"})
	case driver.Background:
		return object{"prompt": call.Text}
	}
	return object{"command": call.Text}
}

// functionResponse is a call's result as the model reads it.
func functionResponse(id, name, text string, failed bool) []object {
	response := object{"output": text}
	if failed {
		response = object{"error": text}
	}
	return []object{{"functionResponse": object{"id": id, "name": name, "response": response}}}
}

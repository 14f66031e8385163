package protocol

import (
	"cmp"
	"maps"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// Settings are what the user has configured an engine with.
type Settings struct {
	Env     []string // what the engine adds to the environment of its commands and hooks
	Servers []Server
	// Command returns the prompt that a custom slash command stands for, if there is such a command.
	Command func(name, arguments string) string
	// Problem is why the engine refuses the settings on its command line.
	Problem string

	handlers []Handler
	permit   func(*Call) Decision
}

// A Server is an MCP server.
type Server struct {
	driver.Server
	// Lazy says that it is a project's own, which no setting approves. It starts only when a step calls it.
	Lazy bool
	// Remote says that it is on another machine. It is left alone until a step or a subcommand asks for it.
	Remote bool
}

// A Handler is a command that the user attached to a hook.
type Handler struct {
	Event   string
	Command string
	Env     []string
	Timeout time.Duration
	Async   bool // the engine does not wait for it

	matcher string
	flat    bool // its decision is at the top of its answer, and not under hookSpecificOutput
	ignored bool // its answer decides nothing
}

// hookTimeout is how long a hook may run, unless it has a limit of its own.
const hookTimeout = time.Minute

// Document reads settings that are given as JSON text, or else as the name of a JSON or TOML file.
// It returns nil if they cannot be read.
func Document(e Engine, source string) any {
	data := []byte(source)
	if !strings.HasPrefix(strings.TrimSpace(source), "{") {
		var err error
		data, err = e.Files().ReadFile(e.Path(source))
		if err != nil {
			return nil
		}
	}
	doc, err := config.Parse(data, config.SyntaxOf(source))
	if err != nil {
		return nil
	}
	return doc
}

// AddHooks adds the commands at hooks.EVENT[].hooks[] of a document, whose timeouts are in unit.
func (s *Settings) AddHooks(doc any, unit time.Duration, env ...string) {
	for event, groups := range config.Table(doc, "hooks") {
		groups, _ := groups.([]any)
		for _, group := range groups {
			hooks, _ := config.Lookup(group, "hooks").([]any)
			for _, hook := range hooks {
				timeout, _ := strconv.ParseFloat(config.Text(hook, "timeout"), 64)
				s.handlers = append(s.handlers, Handler{
					Event:   event,
					Command: config.Text(hook, "command"),
					Env:     env,
					Timeout: cmp.Or(time.Duration(timeout*float64(unit)), hookTimeout),
					Async:   config.Lookup(hook, "async") == true,
					matcher: config.Text(group, "matcher"),
				})
			}
		}
	}
}

// Handlers lists the commands for an event whose matchers fit, each once.
func (s *Settings) Handlers(event, subject string) (found []Handler) {
	for _, h := range s.handlers {
		same := func(other Handler) bool { return other.Command == h.Command && slices.Equal(other.Env, h.Env) }
		if h.Event == event && h.Command != "" && fits(h.matcher, subject) && !slices.ContainsFunc(found, same) {
			found = append(found, h)
		}
	}
	return found
}

// fits compares a matcher with a subject. Plain names must be equal, and a pattern may match a part.
func fits(matcher, subject string) bool {
	if matcher == "" || matcher == "*" || subject == "" {
		return true
	}
	if names := strings.ReplaceAll(matcher, "|", ""); regexp.QuoteMeta(names) == names {
		return slices.Contains(strings.Split(matcher, "|"), subject)
	}
	matched, _ := regexp.MatchString(matcher, subject)
	return matched
}

// Permit is what the engine's mode and permission rules say of a call.
func (s *Settings) Permit(c *Call) Decision {
	if s.permit == nil {
		return Undecided
	}
	return s.permit(c)
}

// addServer adds a server, in the place of any other of its name.
func (s *Settings) addServer(server Server) {
	server.Remote = server.URL != "" && !isLocal(server.URL)
	s.Servers = slices.DeleteFunc(s.Servers, func(other Server) bool { return other.Name == server.Name })
	s.Servers = append(s.Servers, server)
}

func isLocal(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(parsed.Hostname())
	return parsed.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// A serverReader reads the entries that configure MCP servers, which all engines spell nearly alike.
type serverReader struct {
	Engine
	client   string
	revision string
	env      []string            // what a server inherits
	expand   func(string) string // fills in references to the environment
}

func (r serverReader) read(name string, entry any) Server {
	server := driver.Server{
		Name:     name,
		Env:      slices.Clone(r.env),
		Dir:      r.Path(cmp.Or(r.expand(config.Text(entry, "cwd")), ".")),
		URL:      r.expand(cmp.Or(config.Text(entry, "httpUrl"), config.Text(entry, "url"))),
		SSE:      config.Text(entry, "type") == "sse",
		Headers:  map[string]string{},
		Client:   r.client,
		Version:  r.Value("version"),
		Revision: r.revision,
	}
	for _, key := range []string{"command", "args"} {
		for _, word := range config.Strings(config.Lookup(entry, key)) {
			server.Argv = append(server.Argv, r.expand(word))
		}
	}
	for _, key := range []string{"env", "environment"} {
		for _, name := range keysOf(entry, key) {
			server.Env = append(server.Env, name+"="+r.expand(config.Text(entry, key, name)))
		}
	}
	for _, key := range []string{"headers", "http_headers"} {
		for _, name := range keysOf(entry, key) {
			server.Headers[name] = r.expand(config.Text(entry, key, name))
		}
	}
	return Server{Server: server}
}

// keysOf lists the keys of a table in a document, sorted.
func keysOf(doc any, keys ...string) []string { return sortedKeys(config.Table(doc, keys...)) }

func sortedKeys[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }

// expander returns a function that fills in references to the environment. The pattern's first group that matched
// is the variable's name, and one named fallback is its default. A reference to what is not set stays as it is.
func expander(e Engine, pattern string) func(string) string {
	return func(text string) string {
		if !strings.ContainsAny(text, "${") {
			return text
		}
		reference := regexp.MustCompile(pattern)
		return reference.ReplaceAllStringFunc(text, func(match string) string {
			groups := reference.FindStringSubmatch(match)
			if value := e.Value("$" + cmp.Or(groups[1:]...)); value != "" {
				return value
			}
			if i := reference.SubexpIndex("fallback"); i >= 0 && strings.Contains(match, ":-") {
				return groups[i]
			}
			return match
		})
	}
}

// withArguments puts a custom command's arguments in the place of its mark, or else after it.
func withArguments(prompt, mark, arguments string) string {
	prompt = strings.TrimSpace(prompt)
	if strings.Contains(prompt, mark) {
		return strings.ReplaceAll(prompt, mark, arguments)
	}
	if prompt == "" {
		return ""
	}
	return strings.TrimSpace(prompt + "\n\n" + arguments)
}

// markdownCommand reads a custom command from the first of these Markdown files that exists.
func (s *scribe) markdownCommand(mark, arguments string, files ...string) string {
	for _, file := range files {
		text := strings.ReplaceAll(strings.TrimPrefix(string(s.read(file)), "\ufeff"), "\r\n", "\n")
		if rest, fronted := strings.CutPrefix(text, "---\n"); fronted {
			_, text, _ = strings.Cut(rest, "\n---\n")
		}
		if text != "" {
			return withArguments(text, mark, arguments)
		}
	}
	return ""
}

package probe

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// An exchange is one prompt of the session that the fake and the real engine both go through.
type exchange struct {
	prompt   string
	settings []string // for its turn. The exchange is left out if the real engine cannot be made to do them
	key      string   // pressed once the turn can go no further by itself
	command  bool     // it begins no turn
}

// rejected is the prompt that the hooks refuse.
const rejected = "reject"

var exchanges = []exchange{
	{prompt: "greet", settings: []string{"reply=Hello."}},
	{prompt: "build", settings: []string{"say=Building.", "run=touch built; echo out"}, key: "Enter"},
	{prompt: "break", settings: []string{"run=touch broken; exit 3"}, key: "Enter"},
	{prompt: "write", settings: []string{"write=note.txt", "write-text=hi"}},
	{prompt: "close", settings: []string{`mcp=board.close {"id":"7"}`}, key: "Enter"},
	{prompt: "miss", settings: []string{`mcp=board.close {"id":"bad"}`}, key: "Enter"},
	{prompt: "ask", settings: []string{"ask=Which colour?", "choices=Red,Blue"}, key: "Enter"},
	{prompt: "deny", settings: []string{"run=touch denied"}, key: "Escape"},
	{prompt: "fail", settings: []string{"error=400"}},
	{prompt: "hang", settings: []string{"wait=never"}, key: "Escape"},
	{prompt: rejected, command: true},
	{prompt: "delegate", settings: []string{"background=1s"}},
	{prompt: "/clear", command: true},
	{prompt: "again", settings: []string{"reply=Hello again."}},
	{prompt: "/compact", command: true},
}

// checkRecord takes an engine through the exchanges, and finds what it told its hooks, its files and an MCP server.
func checkRecord(s *subject) {
	keeper, known := keepers[s.name]
	if !known {
		return
	}
	hooks := s.dir.Path("hooks.jsonl")
	traffic := s.dir.Path("mcp.jsonl")
	s.configure(keeper, hooks, traffic)
	session := slices.DeleteFunc(slices.Clone(exchanges), func(e exchange) bool {
		return !live.Can(s.name, e.settings) || slices.Contains(keeper.lacks, e.prompt)
	})
	settings := []string{"gates=none", "turn=0s"}
	if s.isFake() {
		settings = append(settings, "gate-deaf=0s")
	}
	for _, e := range session {
		settings = append(settings, "on=^"+e.prompt+"$")
		settings = append(settings, e.settings...)
	}
	s.launch(runtime.Spec{Argv: append([]string{s.name}, keeper.args...)}, settings...)
	s.converse(keeper, session, traffic)
	again := s.spec
	again.Argv = slices.Concat(again.Argv, keeper.resume)
	s.start(again)
	s.converse(keeper, exchanges[:1], traffic)

	s.find("hooks", strings.Join(settleRace(describeAll(read(hooks), describeHook)), "\n"))
	s.find("MCP traffic", strings.Join(listedOnce(describeAll(read(traffic), describeMessage)), "\n"))
	s.find("rows of the record", strings.Join(s.recordRows(keeper), "\n"))
}

func (s *subject) recordRows(k keeper) (rows []string) {
	if k.export != "" {
		printed, _ := s.shell(s.spec, k.export)
		var export struct{ Messages []object }
		if err := json.Unmarshal([]byte(printed), &export); err != nil {
			return []string{"no JSON: " + err.Error()}
		}
		for _, message := range export.Messages {
			rows = append(rows, k.describe(message))
		}
		return rows
	}
	for _, file := range oldestFirst(filepath.Join(s.dir.Home(), k.record)) {
		rows = append(rows, "a new file")
		rows = append(rows, describeAll(read(file), k.describe)...)
	}
	return rows
}

// listedOnce drops a request for a server's tools that repeats the one before it, as Copilot's do by chance.
func listedOnce(messages []string) []string {
	return slices.CompactFunc(messages, func(a, b string) bool { return a == b && a == listTools })
}

const listTools = "tools/list"

// settleRace gives one order to two hooks that Claude Code fires at the same time, for a background subagent.
func settleRace(hooks []string) []string {
	for i := 1; i < len(hooks); i++ {
		if strings.HasPrefix(hooks[i-1], "PostToolUse Agent:") && strings.HasPrefix(hooks[i], "SubagentStart:") {
			hooks[i-1], hooks[i] = hooks[i], hooks[i-1]
		}
	}
	return hooks
}

// converse goes through some exchanges with an engine that has just been started, and ends it.
func (s *subject) converse(k keeper, session []exchange, traffic string) {
	awaitServer := func() {
		if k.servers == "" {
			return
		}
		s.listings++
		s.until("its MCP server to be asked for its tools", func() bool {
			messages := listedOnce(describeAll(read(traffic), describeMessage))
			return strings.Count(strings.Join(messages, " "), listTools) >= s.listings
		})
		s.settle()
	}
	s.until("it to be ready", func() bool { return s.status().State == runtime.Ready })
	awaitServer()
	for _, e := range session {
		if slices.Contains(k.unasked, e.prompt) {
			e.key = ""
		}
		s.exchange(e)
		if e.prompt == "/clear" && k.restarts {
			awaitServer()
		}
	}
	if k.exitKey != "" {
		s.keys(k.exitKey)
	} else {
		s.enter("/exit")
	}
	s.until("it to exit", func() bool { return s.status().State == runtime.Exited })
}

// configure gives the engine one command for every hook, and an MCP server that logs what it is sent.
func (s *subject) configure(k keeper, log, traffic string) {
	command := fmt.Sprintf(`tee -a %s | grep -c '"prompt": *"%s"' >/dev/null && echo No >&2 && exit 2; exit 0`,
		host.Quote(log), rejected)
	hooks := object{}
	for _, event := range k.events {
		entry := object{"hooks": []object{{"type": "command", "command": command}}}
		if k.hook != nil {
			entry = k.hook(event, command, log)
		}
		hooks[event] = []object{entry}
	}
	files := map[string]object{k.hooks: {"hooks": hooks}}
	if k.servers != "" {
		settings := k.server(s.dir.Path("bin", "tmuxsim"), []string{ServerCommand, traffic})
		maps.Copy(settings, files[k.servers])
		files[k.servers] = settings
	}
	delete(files, "")
	for name, settings := range files {
		marshal := json.Marshal
		if strings.HasSuffix(name, ".toml") {
			marshal = toml.Marshal
		}
		data, err := marshal(settings)
		s.fail(err)
		s.fail(outfile.Write(filepath.Join(s.dir.Home(), name), data))
	}
}

// choices is the first option of each dialog that the exchanges open.
var choices = regexp.MustCompile(`\b1\. +(Yes|Allow|Approve|Red)|Allow once`)

func (s *subject) exchange(e exchange) {
	s.journaled = nil
	happened := func(kind journal.Kind) func() bool {
		return func() bool {
			s.look()
			return slices.ContainsFunc(s.journaled, func(event journal.Event) bool {
				return event.Kind == kind && event.Name != journal.Interrupted // which was the last exchange's end
			})
		}
	}
	s.enter(e.prompt)
	asks := e.key != "" && !slices.Contains(e.settings, "wait=never")
	switch {
	case asks:
		s.until("a dialog about "+e.prompt, func() bool { return choices.MatchString(s.screen()) })
	case e.key != "":
		s.until("the turn of "+e.prompt, happened(journal.Waiting))
	}
	if e.key != "" {
		s.settle()
		s.keys(e.key)
	}
	if e.key != "Escape" && !e.command {
		s.until("the end of "+e.prompt, happened(journal.Turn))
	}
	s.until("it to be ready after "+e.prompt, func() bool {
		s.settle()
		state := s.status().State
		if state == runtime.Busy && e.key == "Escape" { // OpenCode wants it twice, and Copilot twice in a short time
			s.keys("Escape")
			s.pause(repeatTime)
			if s.status().State == runtime.Busy {
				s.keys("Escape")
			}
		}
		if state == runtime.Draft {
			s.keys("C-e", "C-u")
		}
		return state == runtime.Ready
	})
}

// repeatTime parts two presses of Escape, so that they are not read as one key.
const repeatTime = 200 * time.Millisecond

// pasteTime is longer than any fake takes Enter for part of a paste.
const pasteTime = 60 * time.Millisecond

// enter sends a line, and sees it leave the input box.
func (s *subject) enter(text string) {
	drafted := func() bool { return s.status().State == runtime.Draft }
	s.send(bracketed, text)
	s.until("the draft "+text, drafted)
	s.pause(pasteTime)
	s.settle()
	s.keys("Enter")
	s.until(text+" to be sent", func() bool {
		return !drafted() || text == rejected && strings.Contains(s.screen(), "Original prompt") // which gives it back
	})
}

// settle gives a real engine time to finish what its screen does not show, and to listen for keys.
func (s *subject) settle() {
	if !s.isFake() {
		s.pause(settleTime)
	}
}

func (s *subject) screen() string { return s.tmux("", "capture-pane", "-p", "-t", s.pane) }

func (s *subject) until(what string, holds func() bool) {
	const reached = "yes"
	answer := s.steady(0, startTime, func() (string, bool) {
		if holds() {
			return reached, true
		}
		return "", false
	})
	if answer != reached && s.err == nil {
		s.fail(fmt.Errorf("gave up waiting for %s; the screen of %s:\n%s", what, s.name, s.screen()))
	}
}

// read returns nothing for a file that was never written, which is a finding.
func read(file string) string {
	data, _ := os.ReadFile(file)
	return string(data)
}

func oldestFirst(pattern string) []string {
	files, _ := filepath.Glob(pattern) // the patterns are ours
	changed := func(file string) time.Time {
		info, err := os.Stat(file)
		if err != nil {
			return time.Time{}
		}
		return info.ModTime()
	}
	slices.SortFunc(files, func(a, b string) int { return changed(a).Compare(changed(b)) })
	return files
}

package protocol

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// copilot is GitHub Copilot CLI: its hooks, the events of a session, and the output of --prompt.
type copilot struct {
	scribe
	parent  string // the id of the last event
	source  string // how the session began, until the hooks have been told at its first prompt
	request int    // the number of the model's current request in this turn
	said    string // what it has said in that request
	asking  *Call  // the call that waits for permission

	began  time.Time // the launch
	failed bool
}

// Tell implements Protocol.
func (c *copilot) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		c.open(e.Text)
	case Changed:
		return c.notify(e.Text)
	case Began:
		return c.begin(e.Prompt)
	case Said:
		c.said = strings.TrimLeft(c.said+"\n\n"+e.Text, "\n")
	case Calling, Asking, Starting, Returned:
		return c.tellOfCall(e)
	case Replied:
		c.answer(strings.TrimLeft(c.said+"\n\n"+e.Text, "\n"), nil)
		c.endRequest()
		return c.hook("agentStop", "",
			object{"transcriptPath": c.events(c.session()), "stopReason": "end_turn", "stop_hook_active": e.Continued})
	case SentBack:
		c.user(e.Verdict.Reason, false)
	case Failed:
		return c.fail(e.Status)
	case Interrupted:
		c.abort(e.Recalled)
	case Compacting:
		c.event("session.compaction_start", object{})
		return c.hook("preCompact", "manual",
			object{"transcriptPath": c.events(c.session()), "trigger": "manual", "customInstructions": e.Text})
	case Compacted:
		c.context = 0
		c.event("session.compaction_complete", object{"success": true, "summaryContent": e.Text})
	case Concluding:
		c.conclude()
	case Closing:
		return c.close()
	}
	return nil
}

func (c *copilot) folder(id string) string { return c.Value("home") + "/session-state/" + id }
func (c *copilot) events(id string) string { return c.folder(id) + "/events.jsonl" }

// hold is the file that shows that this process is using the session.
func (c *copilot) hold() string {
	return fmt.Sprintf("%s/inuse.%d.lock", c.folder(c.session()), c.Launch().Pid)
}

// Keeps implements Store.
func (c *copilot) Keeps(id string) bool { return c.Files().Exists(c.events(id)) }

// Latest implements Store. It is the session that was last written to, in any directory.
func (c *copilot) Latest() string {
	return c.lastWritten(c.list(c.Value("home")+"/session-state"), c.events)
}

// Find implements Finder. A session is also known by its name, and by the start of its id.
func (c *copilot) Find(word string) string {
	const shortestPrefix = 7
	for _, id := range c.list(c.Value("home") + "/session-state") {
		workspace := strings.ToLower(string(c.read(c.folder(id) + "/workspace.yaml")))
		named := strings.Contains(workspace, "\nname: "+strings.ToLower(spell(word))+"\n")
		if named || len(word) >= shortestPrefix && strings.HasPrefix(id, word) {
			return id
		}
	}
	return ""
}

func (c *copilot) hook(event, match string, fields object) []Hook {
	fields.with(object{"sessionId": c.session(), "timestamp": c.millis(), "cwd": c.cwd()})
	return []Hook{{Event: event, Match: match, payload: fields}}
}

func (c *copilot) event(kind string, data object) {
	id := c.NewID()
	row := object{"type": kind, "data": data, "id": id, "timestamp": c.stamp(), "parentId": orNull(c.parent)}
	c.parent = id
	c.append(c.events(c.session()), row)
	if c.printsJSON() && !strings.HasPrefix(kind, "session.") {
		c.printJSON(row)
	}
}

func (c *copilot) printsJSON() bool { return c.oneShot() && c.Value("--output-format") == "json" }

func (c *copilot) open(source string) {
	c.began = c.Now()
	var last struct{ ID string }
	lastRow(c.recall(c.events(c.session())), &last)
	c.parent = last.ID
	c.source = "new"
	c.replace(c.hold(), []byte(strconv.Itoa(c.Launch().Pid)+"\n"))
	if source == Resume {
		c.source = Resume
		c.event("session.resume", object{"resumeTime": c.stamp(), "context": c.place()})
	}
}

func (c *copilot) place() object { return object{"cwd": c.cwd(), "branch": c.branch()} }

// start writes what a new session gets with its first prompt.
func (c *copilot) start(prompt string) {
	name, _, _ := strings.Cut(cmp.Or(c.Value("--name"), prompt), "\n")
	c.replace(c.folder(c.session())+"/workspace.yaml", fmt.Appendf(nil,
		"id: %s\ncwd: %s\nbranch: %s\nname: %s\ncreated_at: %s\nupdated_at: %[5]s\n",
		c.session(), c.cwd(), c.branch(), spell(name), c.stamp()))
	c.event("session.start", object{
		"sessionId":      c.session(),
		"version":        1,
		"producer":       "copilot-agent",
		"copilotVersion": c.Value("version"),
		"startTime":      c.stamp(),
		"selectedModel":  c.Value("model"),
		"context":        c.place(),
	})
	c.event("session.model_change", object{"newModel": c.Value("model")})
}

func (c *copilot) begin(p Prompt) (hooks []Hook) {
	if c.parent == "" {
		c.start(p.Text)
	}
	if c.source != "" {
		hooks = c.hook("sessionStart", "", object{"source": c.source, "initialPrompt": p.Text})
		c.source = ""
	}
	if p.Subagent != nil {
		c.beginRequest(0)
		return hooks
	}
	c.user(p.Text, p.Queued)
	return append(hooks, c.hook("userPromptSubmitted", "", object{"prompt": p.Text})...)
}

func (c *copilot) user(text string, queued bool) {
	delivery := "idle"
	if queued {
		delivery = "queued"
	}
	c.hear(text)
	c.event("user.message", object{"content": text, "messageId": c.NewID(), "delivery": delivery, "turnId": "0"})
	c.beginRequest(0)
}

func (c *copilot) beginRequest(number int) {
	c.request = number
	c.said = ""
	c.event("assistant.turn_start", object{"turnId": strconv.Itoa(number)})
}

func (c *copilot) endRequest() {
	c.event("assistant.turn_end", object{"turnId": strconv.Itoa(c.request)})
}

func (c *copilot) answer(text string, calls []object) {
	c.speak(text)
	c.event("session.usage_record",
		object{"usage": object{"model": c.Value("model"), "inputTokens": c.last.input, "outputTokens": c.last.output}})
	c.event("assistant.message", object{
		"messageId":    c.NewID(),
		"model":        c.Value("model"),
		"content":      text,
		"toolRequests": append([]object{}, calls...),
		"turnId":       strconv.Itoa(c.request),
	})
	if text != "" && c.oneShot() && !c.printsJSON() {
		c.Print(text + "\n\n")
	}
}

func (c *copilot) fail(status int) []Hook {
	message := fmt.Sprintf("%d %s", status, requestFailure)
	c.failed = true
	c.endRequest()
	c.event("session.error", object{"errorType": "query", "message": message, "statusCode": status})
	if c.oneShot() && !c.printsJSON() {
		c.Print(message + "\n")
	}
	return c.hook("errorOccurred", "",
		object{"errorContext": "model_call", "recoverable": true, "error": object{"message": message, "name": "Error"}})
}

func (c *copilot) abort(recalled bool) {
	if recalled {
		c.rewind()
		return
	}
	c.endRequest()
	c.settlePermission("cancelled")
	c.event("abort", object{"reason": "user_initiated"})
}

// rewind takes the last prompt, and all after it, out of the file.
func (c *copilot) rewind() {
	rows := c.read(c.events(c.session()))
	prompt := bytes.LastIndex(rows, []byte(`"type":"user.message"`))
	if prompt < 0 {
		return
	}
	rows = rows[:bytes.LastIndexByte(rows[:prompt], '\n')+1]
	var last struct{ ID string }
	lastRow(rows, &last)
	c.parent = last.ID
	c.replace(c.events(c.session()), rows)
}

func (c *copilot) conclude() {
	if !c.printsJSON() {
		return
	}
	status := 0
	if c.failed {
		status = 1
	}
	c.printJSON(object{
		"type":      "result",
		"timestamp": c.stamp(),
		"sessionId": c.session(),
		"exitCode":  status,
		"usage":     object{"premiumRequests": 0, "sessionDurationMs": c.Now().Sub(c.began).Milliseconds()},
	})
}

func (c *copilot) close() []Hook {
	c.Write(driver.Write{Path: c.hold(), Mode: driver.Remove})
	if c.parent != "" {
		c.event("session.shutdown", object{"shutdownType": "routine"})
	}
	reason := "user_exit"
	switch {
	case c.oneShot() && c.failed:
		reason = "error"
	case c.oneShot():
		reason = "complete"
	}
	return c.hook("sessionEnd", "", object{"reason": reason})
}

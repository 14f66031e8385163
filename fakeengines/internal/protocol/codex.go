package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// codex is Codex: its hooks and notify program, its rollout, and the output of exec.
type codex struct {
	scribe
	old bool // release 0.77, which has no hooks, and no rows for a turn's start and end

	endings []Hook   // of its conversations, which all stay open until it exits
	notify  []string // the user's program
	policy  string   // of approvals

	rollout string    // the file's path
	opened  time.Time // the conversation
	source  string    // why it began, until its first prompt has told the hooks
	ordinal int       // of the next row
	turnID  string
	began   time.Time // the turn
	prompt  string
	reply   string
	failure string // the error that a one-shot run ended with
	items   int    // how many it has printed
}

const codexContextWindow = 258400

// Tell implements Protocol.
func (c *codex) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		c.open(e.Text)
	case Submitting:
		return c.submit(e.Prompt)
	case Rejected:
		if !e.Prompt.Queued {
			c.endTask("task_complete", object{"last_agent_message": nil})
		}
	case Began:
		c.begin(e.Prompt)
	case Said:
		c.agentMessage(e.Text)
	case Calling, Asking, Returned:
		return c.tellOfCall(e)
	case Replied:
		c.reply = e.Text
		c.agentMessage(e.Text)
		c.endRequest(e.Text)
		c.countTokens()
		return c.turnHook("Stop", "", object{"stop_hook_active": e.Continued, "last_assistant_message": e.Text})
	case SentBack:
		c.message("user", "input_text", e.Verdict.Reason)
	case Completed:
		c.complete()
	case Failed:
		c.fail(e)
	case Interrupted:
		return c.interrupt(e.Call)
	case Compacting:
		c.startTask()
		return c.hook("PreCompact", "manual", c.compactFields())
	case Compacted:
		c.compact(e.Text)
		return c.hook("PostCompact", "manual", c.compactFields())
	case Concluding:
		c.conclude()
	case Closing:
		if c.ordinal > 0 {
			c.endings = append(c.endings, c.hook("SessionEnd", "other", object{"reason": "other"})...)
		}
		if e.Text == Exit {
			return c.endings
		}
	}
	return nil
}

// rollouts yields the path of each one, the last begun first.
func (c *codex) rollouts() iter.Seq[string] {
	var walk func(folder string, depth int, yield func(string) bool) bool
	walk = func(folder string, depth int, yield func(string) bool) bool {
		if depth == 0 {
			return !strings.HasSuffix(folder, ".jsonl") || yield(folder)
		}
		for _, name := range slices.Backward(c.list(folder)) {
			if !walk(folder+"/"+name, depth-1, yield) {
				return false
			}
		}
		return true
	}
	const depth = 4 // the year, the month, the day and the file
	return func(yield func(string) bool) { walk(c.Value("home")+"/sessions", depth, yield) }
}

func (c *codex) find(id string) string {
	for file := range c.rollouts() {
		if strings.HasSuffix(file, "-"+id+".jsonl") {
			return file
		}
	}
	return ""
}

// Keeps implements Store.
func (c *codex) Keeps(id string) bool { return c.find(id) != "" }

// Latest implements Store. It is the conversation that was last written to.
func (c *codex) Latest() (id string) {
	newest := ""
	for file := range c.rollouts() {
		rows := bytes.Split(bytes.TrimSpace(c.read(file)), []byte("\n"))
		var first, last struct {
			Timestamp string
			Payload   json.RawMessage
		}
		var meta struct {
			ID  string
			Cwd string
		}
		if json.Unmarshal(rows[0], &first) != nil || json.Unmarshal(first.Payload, &meta) != nil {
			continue
		}
		_ = json.Unmarshal(rows[len(rows)-1], &last) // a torn row is only older
		if (meta.Cwd == c.cwd() || c.Value("--all") != "") && (id == "" || last.Timestamp > newest) {
			id = meta.ID
			newest = last.Timestamp
		}
	}
	return id
}

// open writes nothing: the rollout appears, and the hooks hear of the session, at the first prompt.
func (c *codex) open(source string) {
	c.source = source
	c.opened = c.Now()
	const layout = "/sessions/2006/01/02/rollout-2006-01-02T15-04-05-"
	c.rollout = c.Value("home") + c.opened.Format(layout) + c.session() + ".jsonl"
	if source == Resume {
		c.rollout = cmp.Or(c.find(c.session()), c.rollout)
	}
	c.ordinal = bytes.Count(c.recall(c.rollout), []byte("\n"))
	if c.ordinal > 0 {
		c.Write(driver.Write{Path: c.rollout, Mode: driver.Hold})
	}
	c.printEvent(object{"type": "thread.started", "thread_id": c.session()})
}

func (c *codex) client() (originator, source string) {
	if c.oneShot() {
		return "codex_exec", "exec"
	}
	return "codex-tui", "cli"
}

func (c *codex) row(kind string, payload object) {
	if c.Value("--ephemeral") != "" {
		return
	}
	if c.ordinal == 0 && kind != "session_meta" {
		originator, source := c.client()
		c.row("session_meta", object{
			"session_id":     c.session(),
			"id":             c.session(),
			"timestamp":      c.opened.UTC().Format("2006-01-02T15:04:05.000Z"),
			"cwd":            c.cwd(),
			"originator":     originator,
			"cli_version":    c.Value("version"),
			"source":         source,
			"model_provider": "mock",
		})
	}
	// Readers search the first bytes of a line for its type, so the order of these fields is the real one.
	row := struct {
		Timestamp string `json:"timestamp"`
		Ordinal   int    `json:"ordinal"`
		Type      string `json:"type"`
		Payload   object `json:"payload"`
	}{Timestamp: c.stamp(), Ordinal: c.ordinal, Type: kind, Payload: payload}
	c.Write(driver.Write{Path: c.rollout, Data: encode(row), Mode: driver.Hold})
	c.ordinal++
}

func (c *codex) event(kind string, payload object) {
	c.row("event_msg", payload.with(object{"type": kind}))
}

// item records a finished part of the turn.
func (c *codex) item(kind string, item object) {
	if c.old {
		return
	}
	c.event("item_completed", object{
		"thread_id":       c.session(),
		"turn_id":         c.turnID,
		"item":            object{"type": kind, "id": c.NewID()}.with(item),
		"completed_at_ms": c.millis(),
	})
}

func (c *codex) message(role, block, text string) {
	c.row("response_item", object{"type": "message", "role": role, "content": textBlocks(block, text)})
}

func (c *codex) agentMessage(text string) {
	if c.old {
		c.event("agent_message", object{"message": text})
	}
	c.item("AgentMessage", object{"content": textBlocks("Text", text)})
	c.message("assistant", "output_text", text)
	c.printItem("item.completed", object{"type": "agent_message", "text": text})
}

func codexUsage(used tokens) object {
	return object{
		"input_tokens":            used.input,
		"cached_input_tokens":     0,
		"output_tokens":           used.output,
		"reasoning_output_tokens": 0,
		"total_tokens":            used.sum(),
	}
}

// endRequest counts a request that the model has answered.
func (c *codex) endRequest(answer string) {
	c.speak(answer)
	if !c.old {
		c.row("token_usage_record", object{"turn_id": c.turnID, "usage": codexUsage(c.last)})
	}
}

func (c *codex) countTokens() {
	c.event("token_count", object{"rate_limits": nil, "info": object{
		"total_token_usage":    codexUsage(c.total),
		"last_token_usage":     codexUsage(c.last),
		"model_context_window": codexContextWindow,
	}})
}

func (c *codex) hook(event, match string, fields object) []Hook {
	fields["session_id"] = c.session()
	fields["transcript_path"] = c.rollout
	fields["cwd"] = c.cwd()
	fields["hook_event_name"] = event
	return []Hook{{Event: event, Match: match, payload: fields}}
}

func (c *codex) modeFields() object {
	mode := "default"
	if c.policy == "never" || c.oneShot() || c.Value("unattended") != "" {
		mode = "bypassPermissions"
	}
	return object{"model": c.Value("model"), "permission_mode": mode}
}

func (c *codex) turnHook(event, match string, fields object) []Hook {
	return c.hook(event, match, fields.with(c.modeFields()).with(object{"turn_id": c.turnID}))
}

func (c *codex) compactFields() object {
	return object{"turn_id": c.turnID, "model": c.Value("model"), "trigger": "manual"}
}

// submit starts the task before the hooks see its prompt, as Codex does.
func (c *codex) submit(p Prompt) (hooks []Hook) {
	if !p.Queued {
		c.startTurn()
	}
	if c.source != "" {
		hooks = c.hook("SessionStart", c.source, c.modeFields().with(object{"source": c.source}))
		c.source = ""
	}
	return append(hooks, c.turnHook("UserPromptSubmit", "", object{"prompt": p.Text})...)
}

func (c *codex) startTurn() {
	c.startTask()
	c.describeTurn()
}

func (c *codex) startTask() {
	c.turnID = c.NewID()
	c.began = c.Now()
	c.printEvent(object{"type": "turn.started"})
	if !c.old {
		c.event("task_started",
			object{"turn_id": c.turnID, "started_at": c.began.Unix(), "model_context_window": codexContextWindow})
	}
}

func (c *codex) endTask(kind string, payload object) {
	if !c.old || kind == "turn_aborted" {
		c.event(kind, payload.with(object{
			"turn_id":      c.turnID,
			"started_at":   c.began.Unix(),
			"completed_at": c.Now().Unix(),
			"duration_ms":  c.Now().Sub(c.began).Milliseconds(),
		}))
	}
	c.turnID = ""
}

func (c *codex) begin(p Prompt) {
	if c.turnID == "" { // it waited for another turn's end
		c.startTurn()
	}
	if p.Subagent != nil {
		return
	}
	c.prompt = p.Text
	c.reply = ""
	c.hear(p.Text)
	c.message("user", "input_text", p.Text)
	if c.old {
		c.event("user_message", object{"message": p.Text, "images": []string{}})
	}
	c.item("UserMessage", object{"content": textBlocks("text", p.Text)})
	if !c.oneShot() {
		text := strings.ToValidUTF8(p.Typed[:min(len(p.Typed), 200)], "")
		c.append(c.Value("home")+"/history.jsonl", object{"session_id": c.session(), "ts": c.Now().Unix(), "text": text})
	}
}

func (c *codex) describeTurn() {
	c.row("turn_context",
		object{"turn_id": c.turnID, "cwd": c.cwd(), "approval_policy": c.policy, "model": c.Value("model")})
}

func (c *codex) complete() {
	if len(c.notify) > 0 {
		originator, _ := c.client()
		c.Notify(append(slices.Clone(c.notify), spell(object{
			"type":                   "agent-turn-complete",
			"thread-id":              c.session(),
			"turn-id":                c.turnID,
			"cwd":                    c.cwd(),
			"client":                 originator,
			"input-messages":         []string{c.prompt},
			"last-assistant-message": c.reply,
		})))
	}
	c.endTask("task_complete", object{"last_agent_message": orNull(c.reply)})
	if file := c.Value("--output-last-message"); file != "" {
		c.replace(file, []byte(c.reply))
	}
}

// fail fires no hook.
func (c *codex) fail(e Event) {
	kind := "other"
	switch {
	case e.Limit:
		c.failure = "You’ve hit your usage limit. Try again later."
		kind = "usage_limit_exceeded"
	case e.Status == 400:
		c.failure = apiFailure()
	default:
		c.failure = fmt.Sprintf("unexpected status %d: %s", e.Status, requestFailure)
	}
	c.endTask("task_complete",
		object{"last_agent_message": nil, "error": object{"message": c.failure, "codex_error_info": kind}})
}

func (c *codex) interrupt(call *Call) []Hook {
	if call != nil {
		c.abortCall(call)
		c.countTokens()
	}
	c.message("developer", "input_text", "<turn_aborted>\nThe user interrupted the turn.\n</turn_aborted>")
	hooks := c.turnHook("Interrupt", "", object{})
	c.endTask("turn_aborted", object{"reason": "interrupted"})
	return hooks
}

func (c *codex) compact(summary string) {
	c.countTokens()
	c.message("assistant", "output_text", summary)
	c.endRequest(summary)
	c.countTokens()
	c.row("compacted", object{"message": summary})
	c.context = 0
	c.describeTurn()
	c.countTokens()
	c.item("ContextCompaction", object{})
	id := c.turnID
	c.endTask("task_complete", object{"last_agent_message": nil})
	c.turnID = id // for the hook
}

// printEvent prints a line of exec --json.
func (c *codex) printEvent(line object) {
	if c.oneShot() && c.Value("--json") != "" {
		c.printJSON(line)
	}
}

func (c *codex) printItem(kind string, item object) {
	c.printEvent(object{"type": kind, "item": item.with(object{"id": fmt.Sprintf("item_%d", c.items)})})
	if kind == "item.completed" {
		c.items++
	}
}

func (c *codex) conclude() {
	switch plain := c.Value("--json") == ""; {
	case plain && c.failure != "":
		c.Print("ERROR: " + c.failure + "\n")
	case plain:
		c.Print(c.reply + "\n")
	case c.failure != "":
		c.printEvent(object{"type": "error", "message": c.failure})
		c.printEvent(object{"type": "turn.failed", "error": object{"message": c.failure}})
	default:
		c.printEvent(object{"type": "turn.completed", "usage": codexUsage(c.total)})
	}
}

package protocol

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// kimi is Kimi Code: each session's log of events, and the index of sessions. Its hooks and MCP servers are not run.
type kimi struct {
	scribe
	turn   int    // the number of the one under way, from 0
	steps  int    // how many requests to the model that has made
	step   string // the id of the request that is open, if one is
	spoke  bool   // the model has said something in that one
	logged bool   // the call that is under way has its row
}

// Configure implements Protocol.
func (*kimi) Configure() *Settings { return &Settings{} }

// Tell implements Protocol.
func (k *kimi) Tell(e Event) []Hook {
	switch e.Kind {
	case Opened:
		k.turn = countRows(k.recall(k.wire(k.session())), "turn.prompt") - 1
	case Began:
		k.begin(e.Prompt)
	case Said:
		k.say(e.Text)
		k.spoke = true
	case Calling:
		k.logged = false
	case Asking:
		k.ask(e.Call)
	case Starting:
		k.keepCall(e.Call)
	case Returned:
		k.keepResult(e.Call)
		k.beginStep()
	case Replied:
		if k.spoke { // what was said in mid-turn is no part of the answer
			k.endStep("end_turn")
			k.beginStep()
		}
		k.say(e.Text)
		k.endStep("end_turn")
	case Completed:
		k.endTurn("completed", object{})
	case Failed:
		k.fail(e.Status)
	case Interrupted:
		k.cancel(e)
	}
	return nil
}

func (k *kimi) sessions() string        { return k.Value("home") + "/sessions/" + k.Value("workspace") }
func (k *kimi) folder(id string) string { return k.sessions() + "/" + id }
func (k *kimi) wire(id string) string   { return k.folder(id) + "/agents/main/wire.jsonl" }

// Keeps implements Store.
func (k *kimi) Keeps(id string) bool { return k.Files().Exists(k.Path(k.wire(id))) }

// Latest implements Store.
func (k *kimi) Latest() (latest string) {
	var newest int64
	for _, id := range k.list(k.sessions()) {
		var last struct{ Time int64 }
		if lastRow(k.read(k.wire(id)), &last) && last.Time >= newest {
			latest = id
			newest = last.Time
		}
	}
	return latest
}

func (k *kimi) row(kind string, fields object) {
	k.append(k.wire(k.session()), fields.with(object{"type": kind, "agentId": "main", "time": k.millis()}))
}

// event adds what happened within a request to the model.
func (k *kimi) event(kind string, fields object) {
	fields.with(object{"type": kind, "turnId": strconv.Itoa(k.turn), "step": k.steps})
	k.row("context.append_loop_event", object{"event": fields})
}

func (k *kimi) begin(p Prompt) {
	k.turn++
	k.steps = 0
	if k.turn == 0 {
		entry := object{"sessionId": k.session(), "sessionDir": k.Path(k.folder(k.session())), "workDir": k.cwd()}
		k.append(k.Value("home")+"/session_index.jsonl", entry)
	}
	if p.Subagent == nil {
		k.hear(p.Text)
		k.row("turn.prompt", object{
			"input":    textBlocks("text", p.Text),
			"origin":   object{"kind": "user"},
			"promptId": "msg_" + k.hexID(26),
			"turnId":   k.turn,
		})
	}
	k.beginStep()
}

func (k *kimi) beginStep() {
	k.steps++
	k.spoke = false
	k.step = k.NewID()
	k.event("step.begin", object{"uuid": k.step})
}

func (k *kimi) endStep(reason string) {
	if k.step == "" {
		return
	}
	usage := object{"inputOther": k.last.input, "output": k.last.output, "inputCacheRead": 0, "inputCacheCreation": 0}
	k.event("step.end", object{"uuid": k.step, "finishReason": reason, "usage": usage})
	k.step = ""
}

func (k *kimi) say(text string) {
	k.speak(text)
	k.event("content.part", object{"uuid": k.NewID(), "stepUuid": k.step, "part": object{"type": "text", "text": text}})
}

func kimiTool(call *Call) (name string, input any) {
	switch call.Kind {
	case driver.MCP:
		return "mcp__" + call.Server + "__" + call.Tool, call.Input
	case driver.WriteFile:
		return "Write", object{"path": call.Text, "content": call.Content}
	case driver.Ask:
		return "AskUserQuestion", questions(call, nil)
	case driver.Background:
		return "Agent", object{"description": call.Text, "prompt": call.Text}
	}
	return "Bash", object{"command": call.Text}
}

// ask notes a dialog. A question has its call's row before that, and an approval only once it is answered.
func (k *kimi) ask(call *Call) {
	kind := "approval"
	request := object{"toolCallId": callID(call)}
	if call.Kind == driver.Ask {
		kind = "question"
		k.keepCall(call)
	} else {
		name, _ := kimiTool(call)
		request.with(object{"toolName": name, "display": object{"kind": "command", "command": call.Text, "cwd": k.cwd()}})
	}
	k.row("interaction.request",
		object{"id": kind + "_" + call.ID, "kind": kind, "toolCallId": callID(call), "request": request})
}

func (k *kimi) keepCall(call *Call) {
	if k.logged {
		return
	}
	k.logged = true
	name, input := kimiTool(call)
	k.speak(call.Text)
	k.event("tool.call",
		object{"uuid": call.ID, "stepUuid": k.step, "toolCallId": callID(call), "name": name, "args": input})
}

func (k *kimi) keepResult(call *Call) {
	k.keepCall(call)
	result := object{"output": cmp.Or(call.Output, "Command executed successfully.")}
	if name, _ := kimiTool(call); !call.Allowed && call.Asked {
		result["output"] = fmt.Sprintf("Tool %q was not run because the user rejected the approval request.", name)
	}
	result.withGiven(object{"isError": call.Status != 0})
	k.hear(call.Output)
	k.event("tool.result", object{"parentUuid": call.ID, "toolCallId": callID(call), "result": result})
	k.endStep("tool_use")
}

func (k *kimi) fail(status int) {
	message := fmt.Sprintf("%d %s", status, requestFailure)
	k.endStep("error")
	k.breakOff("error")
	k.endTurn("failed", object{
		"error": object{"code": "provider.api_error", "message": message, "details": object{"statusCode": status}},
	})
}

func (k *kimi) cancel(e Event) {
	k.row("turn.cancel", object{"turnId": k.turn, "reason": "user_cancelled"})
	if e.Text != "" {
		k.say(e.Text)
	}
	k.endStep("interrupted")
	k.breakOff("aborted")
	k.endTurn("cancelled", object{})
}

func (k *kimi) breakOff(reason string) {
	k.row("turn.step.interrupted", object{"turnId": k.turn, "step": k.steps, "reason": reason})
}

func (k *kimi) endTurn(reason string, fields object) {
	k.row("turn.ended", fields.with(object{"turnId": k.turn, "reason": reason}))
}

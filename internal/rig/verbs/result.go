package verbs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// A Result is what a verb prints as JSON.
type Result struct {
	Outcome  runtime.Outcome  `json:"outcome"`
	Dispatch runtime.Dispatch `json:"dispatch"`
	Code     string           `json:"code"`
	Reason   string           `json:"reason"`
	Agent

	Stderr string `json:"stderr,omitempty"`
	Screen string `json:"screen,omitempty"`

	Queued  bool     `json:"queued,omitempty"`
	Prefix  string   `json:"prefix,omitempty"`
	Suffix  string   `json:"suffix,omitempty"`
	Partial bool     `json:"partial,omitempty"`
	Attach  []string `json:"attach,omitempty"`
	Agents  []Agent  `json:"agents,omitzero"`
	Runtime string   `json:"runtime,omitempty"`
	Tmux    string   `json:"tmux,omitempty"`
	Socket  string   `json:"socket,omitempty"`

	// Text is the prompt that the verb tried to send.
	Text string `json:"-"`
}

// An Agent is a runtime.Status as JSON.
type Agent struct {
	Name       string        `json:"name,omitempty"`
	State      runtime.State `json:"state"`
	Gate       string        `json:"gate"`
	Pane       string        `json:"pane"`
	Pid        int           `json:"pid"`
	ExitStatus *int          `json:"exit_status,omitempty"`

	Detail   string   `json:"detail,omitempty"`
	Guess    bool     `json:"guess,omitempty"`
	Engine   string   `json:"engine,omitempty"`
	Team     string   `json:"team,omitempty"`
	Dir      string   `json:"cwd,omitempty"`
	UptimeMS int64    `json:"uptime_ms,omitempty"`
	Options  []string `json:"options,omitempty"`
	Draft    string   `json:"draft,omitempty"`
	Output   string   `json:"output,omitempty"`

	Session  string   `json:"session,omitempty"`
	Turn     Turn     `json:"turn,omitzero"`
	Request  Call     `json:"request,omitzero"`
	Question Question `json:"question,omitzero"`
}

// A Turn is a runtime.Turn as JSON.
type Turn struct {
	Ending   runtime.Ending   `json:"ending"`
	Evidence runtime.Evidence `json:"evidence"`
	Text     string           `json:"text,omitempty"`
	Error    string           `json:"error,omitempty"`
}

// A Call is a runtime.Request as JSON.
type Call struct {
	Tool      string          `json:"tool"`
	Input     string          `json:"input"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// A Question is a runtime.Question as JSON.
type Question struct {
	Text     string   `json:"text"`
	Options  []string `json:"options"`
	Multiple bool     `json:"multiple,omitempty"`
	Ticked   []string `json:"ticked,omitempty"`
}

func agentOf(s runtime.Status) Agent {
	a := Agent{
		Name: s.Name, State: s.State, Pane: s.Pane, Pid: s.Pid, Detail: s.Detail, Guess: s.Guess, Engine: s.Engine,
		Team: s.Team, Dir: s.Dir, UptimeMS: s.Uptime.Milliseconds(), Options: s.Options, Draft: s.Draft, Output: s.Output,
		Session: s.Session, Turn: Turn(s.Turn), Request: Call(s.Request), Question: Question(s.Question),
	}
	if s.State == runtime.Gate {
		a.Gate = s.Detail
		a.Detail = ""
	}
	if s.State == runtime.Exited && s.ExitStatus >= 0 {
		a.ExitStatus = &s.ExitStatus
	}
	return a
}

// Describe returns the state with its name, as in gate:trust.
func (a Agent) Describe() string {
	return runtime.Status{State: a.State, Detail: cmp.Or(a.Gate, a.Detail)}.String()
}

func (r *Result) show(s runtime.Status) { r.Agent = agentOf(s) }

func (r *Result) conclude(err error) {
	var e *runtime.Error
	if !errors.As(err, &e) {
		r.Outcome = runtime.Succeeded
		r.Code = cmp.Or(r.Code, "ok")
		r.Reason = cmp.Or(r.Reason, r.Describe(), "done")
		return
	}
	e.Status.Name, e.Status.State = r.Name, cmp.Or(e.Status.State, runtime.Unseen)
	r.Outcome = e.Outcome
	r.Dispatch = e.Dispatch
	r.Code = string(e.Code)
	r.Reason = e.Reason
	r.Stderr = e.Stderr
	r.Screen = e.Screen
	r.Queued = false
	r.show(e.Status)
}

// JSON returns the result as one line.
func (r Result) JSON() []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // it has nothing that cannot be encoded
	return line.Bytes()
}

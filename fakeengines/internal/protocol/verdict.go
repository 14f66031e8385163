package protocol

import (
	"cmp"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// A Decision is what a hook or a rule says of a prompt, a call or a turn's end. A greater one wins.
type Decision int

// The decisions.
const (
	Undecided Decision = iota
	Allow
	Ask
	Deny
	Halt // the whole turn stops
)

// A Verdict is what hooks decided.
type Verdict struct {
	Decision Decision
	Reason   string
	Command  string   // a shell command to run in the place of the model's
	Hooks    []string // the commands that ran
	By       string   // the one that decided
}

// Refuses reports whether what the hooks were told of must not happen.
func (v Verdict) Refuses() bool { return v.Decision >= Deny }

// With joins two verdicts.
func (v Verdict) With(other Verdict) Verdict {
	if other.Decision > v.Decision {
		v.Decision = other.Decision
		v.Reason = other.Reason
		v.By = other.By
	}
	v.Command = cmp.Or(other.Command, v.Command)
	v.Hooks = append(v.Hooks, other.Hooks...)
	return v
}

// refusingStatus is the exit status by which a hook stops what it was told about.
const refusingStatus = 2

var decisions = map[string]Decision{"allow": Allow, "approve": Allow, "ask": Ask, "deny": Deny, "block": Deny}

// Judge reads one hook's answer.
func Judge(h Handler, r driver.Result) Verdict {
	const noReason = "Blocked by hook"
	v := Verdict{Hooks: []string{h.Command}, By: h.Command}
	if h.ignored {
		return v
	}
	if r.Status == refusingStatus {
		v.Decision = Deny
		v.Reason = cmp.Or(strings.TrimSpace(r.Stderr), noReason)
	}
	answer, err := config.Parse([]byte(r.Output), config.JSON)
	if r.Status != 0 || err != nil { // most hooks print no JSON
		return v
	}
	specific := config.Lookup(answer, "hookSpecificOutput")
	if h.flat {
		specific = answer
	}
	v.Command = config.Text(specific, "updatedInput", "command")
	v.Decision = decisions[cmp.Or(config.Text(specific, "permissionDecision"), config.Text(specific, "behavior"),
		config.Text(specific, "decision", "behavior"), config.Text(answer, "decision"))]
	v.Reason = cmp.Or(config.Text(specific, "permissionDecisionReason"), config.Text(specific, "decision", "message"),
		config.Text(answer, "reason"), noReason)
	if config.Lookup(answer, "continue") == false {
		v.Decision = Halt
		v.Reason = cmp.Or(config.Text(answer, "stopReason"), noReason)
	}
	return v
}

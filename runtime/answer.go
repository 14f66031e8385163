package runtime

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// Answer picks an option of the approval, gate or question that is showing, by its label, a start of it
// that no other has, or its number. A dialog with no options takes one key, such as y or Enter.
//
// Where a question has boxes, a label ticks or clears its box, and Submit sends them. [Agent.AnswerAll] does both.
func (a *Agent) Answer(ctx context.Context, label string) error {
	return a.atDialog(ctx, "answer", func(o *op, l *look) error {
		if l.status.State == Asking {
			return o.answerQuestion(label)
		}
		option, key, err := pick(l, label)
		if err != nil {
			return o.failedBy(ErrInvalid, err)
		}
		return o.answerDialog(l, option, key)
	})
}

// Approve allows the one tool call that the agent asks about, and no later one. It needs the state Approval.
func (a *Agent) Approve(ctx context.Context) error { return a.decide(ctx, "approve", yes) }

// Deny refuses the tool call that the agent asks about. It needs the state Approval.
func (a *Agent) Deny(ctx context.Context) error { return a.decide(ctx, "deny", no) }

func (a *Agent) decide(ctx context.Context, verb string, find func(*look) string) error {
	return a.atDialog(ctx, verb, func(o *op, l *look) error {
		if l.status.State != Approval {
			return o.failed(ErrInvalid, "there is no approval to %s; the agent is %v", verb, l.status)
		}
		option := find(l)
		if option == "" {
			return o.failed(ErrUnreadable, "the profile does not say which option means %s, of: %s",
				verb, strings.Join(l.status.Options, " | "))
		}
		return o.answerDialog(l, option, "")
	})
}

// yes returns the option that allows a call once, or nothing.
func yes(l *look) string {
	return optionFor(l, func(d *profile.Dialog) profile.Pattern { return d.Accept }, "Yes", "Allow once", "Approve")
}

// no returns the option that refuses a call, or nothing.
func no(l *look) string {
	return optionFor(l, func(d *profile.Dialog) profile.Pattern { return d.Decline }, "No", "Reject", "Deny")
}

// optionFor finds the first option that the profile names. If it names none, only a usual label will do, whole.
func optionFor(l *look, named func(*profile.Dialog) profile.Pattern, usual ...string) string {
	fits := func(option string) bool { return slices.Contains(usual, option) }
	if d := l.reading.Dialog; d != nil && named(d).Given() {
		fits = named(d).Match
	}
	if at := slices.IndexFunc(l.status.Options, fits); at >= 0 {
		return l.status.Options[at]
	}
	return ""
}

type dialogKey struct{}

// WithDialog ties each answer that uses the context to the dialog in a status, such as one that a person was shown.
// If another is showing by then, the answer fails with [ErrInvalid] and presses nothing.
func WithDialog(ctx context.Context, seen Status) context.Context {
	return context.WithValue(ctx, dialogKey{}, seen)
}

func isExpected(ctx context.Context, now Status) bool {
	seen, tied := ctx.Value(dialogKey{}).(Status)
	return !tied || now.String() == seen.String() && now.Pid == seen.Pid && slices.Equal(now.Options, seen.Options) &&
		now.Request.Tool == seen.Request.Tool && now.Request.Input == seen.Request.Input &&
		now.Question.Text == seen.Question.Text
}

// atDialog runs an answer under the agent's lock, once whatever is showing can be believed.
func (a *Agent) atDialog(ctx context.Context, verb string, answer func(*op, *look) error) error {
	o := a.begin(ctx, verb)
	return o.withLock(func() error {
		l, err := o.lookSettled()
		// The title can tell of a dialog that has not been painted yet.
		for err == nil && l.status.State.isInTurn() && l.status.State != Busy && l.reading.Dialog == nil &&
			l.reading.Draft == nil && l.heldFor() < repaintPatience && o.pause() {
			l, err = o.look()
		}
		switch {
		case err != nil:
			return err
		case l.status.State == Exited || l.gone:
			return o.stoppedBy(l)
		case !isExpected(ctx, l.status):
			return o.failed(ErrInvalid, "that dialog is no longer showing; the agent is %v", l.status)
		case l.status.State == Approval && l.reading.HasInput && l.reading.Draft != nil:
			return o.failed(ErrDraft, "someone's draft is in the input, and takes the keys that are meant for the dialog")
		}
		return answer(o, l)
	})
}

func (o *op) answerDialog(l *look, option, key string) error {
	refuses := l.status.State == Approval && (option != "" && option == no(l) || key != "" && key == l.refusalKey())
	if l.status.State == Approval {
		if err := o.noteInTurn(func(t *turn) { t.Refused = refuses }); err != nil {
			return err
		}
	}
	c := labelled(func(s string) bool { return s == option }, key)
	if d := l.reading.Dialog; d != nil && d.DeclineKey != "" && d.Decline.Match(option) {
		c.key = d.DeclineKey
	}
	if err := o.confirmChoice(l, c); err != nil {
		return err
	}
	if err := o.seeDialogClose(o.last); err != nil || !refuses || option == "" {
		return err
	}
	return o.finishRefusal()
}

// finishRefusal answers the page that some engines put between a no and its effect.
func (o *op) finishRefusal() error {
	if !slices.ContainsFunc(o.last.profile.Dialogs, func(d profile.Dialog) bool { return d.AfterDecline }) {
		return nil
	}
	if err := o.seeEffect("for the refusal to show", (*look).settled); err != nil || o.last.refusalKey() == "" {
		return err
	}
	return o.answerDialog(o.last, "", o.last.refusalKey())
}

// refusalKey is the key that carries out a refusal, if its second page is showing.
func (l *look) refusalKey() string {
	if d := l.reading.Dialog; d != nil && d.AfterDecline {
		return d.Key
	}
	return ""
}

// confirmChoice is choose for a caller who named the dialog, so that its going away is a failure.
func (o *op) confirmChoice(l *look, c choice) error {
	confirmed, err := o.choose(l, c)
	if e, ok := errors.AsType[*Error](err); ok && e.Outcome == Unknown {
		e.Dispatch = PossiblyExecuted
	}
	if err == nil && !confirmed {
		return o.failed(ErrInvalid, "the dialog closed before it was answered")
	}
	return err
}

// seeDialogClose never presses again: the dialog now showing may be a new one that looks the same.
func (o *op) seeDialogClose(asked *look) error {
	return o.seeEffect("for the dialog to close", func(l *look) bool { return l.isPast(asked) })
}

// timer matches a duration on a screen, which runs on while a dialog waits.
var timer = host.Once(func() (*regexp.Regexp, error) { return regexp.Compile(`\b\d[\d.]*[hms]\b`) })

// isPast reports whether the screen has moved on from a dialog.
func (l *look) isPast(asked *look) bool {
	timers, _ := timer()
	words := func(l *look) string { return fingerprint(timers.ReplaceAllString(l.reading.Text, "")) }
	return !sameDialog(l, asked) || l.status.Selected != asked.status.Selected ||
		l.reading.Input != asked.reading.Input || words(l) != words(asked)
}

// seeEffect waits for what the key that was just sent should bring about.
func (o *op) seeEffect(what string, shows func(*look) bool) error {
	o.dispatch = PossiblyExecuted
	err := o.until(what, func(l *look) (bool, error) {
		shown := shows(l)
		if !shown && o.since(o.acted) > blindLimit {
			return false, o.unknown(ErrTimeout, "the key was sent, and the same dialog is showing")
		}
		return shown, nil
	})
	if e, ok := errors.AsType[*Error](err); ok {
		e.Outcome = Unknown
	}
	return err
}

// pick finds what a caller's word means in the dialog that is showing.
func pick(l *look, word string) (option, key string, err error) {
	s := l.status
	if s.State != Gate && s.State != Approval && s.Options == nil {
		return "", "", fmt.Errorf("there is no dialog to answer; the agent is %v", s)
	}
	if s.Options == nil {
		if checkName("key", word) != nil || len(word) > 1 && !slices.Contains([]string{"Enter", "Escape", "Space"}, word) {
			return "", "", fmt.Errorf(
				"the dialog has no options: answer with a letter, a digit, Enter, Escape or Space, not %q", word)
		}
		return "", word, nil
	}
	at, err := findOption(s.Options, word)
	if err == nil {
		return s.Options[at], "", nil
	}
	// Of "Yes, proceed" and "Yes, and don't ask again", a plain Yes means the one that allows least.
	if once := yes(l); s.State == Approval && strings.EqualFold(word, "yes") && once != "" {
		return once, "", nil
	} else if refusal := no(l); s.State == Approval && strings.EqualFold(word, "no") && refusal != "" {
		return refusal, "", nil
	}
	return "", "", err
}

// findOption returns the place of an option, given its label, its number or a start that no other has.
func findOption(options []string, word string) (int, error) {
	if at := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, word) }); at >= 0 {
		return at, nil
	}
	if n, err := strconv.Atoi(word); err == nil && n >= 1 && n <= len(options) {
		return n - 1, nil
	}
	var starts []int
	for at, option := range options {
		if word != "" && strings.HasPrefix(strings.ToLower(option), strings.ToLower(word)) {
			starts = append(starts, at)
		}
	}
	if len(starts) != 1 {
		return 0, fmt.Errorf("%q names %d of the options: %s", word, len(starts), strings.Join(options, " | "))
	}
	return starts[0], nil
}

package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	// arrowPatience is the wait for a selection to move, before the key is taken as dropped.
	arrowPatience = 400 * time.Millisecond
	// confirmPatience is the wait for an answered dialog to close.
	confirmPatience = 1500 * time.Millisecond
)

// dialogState is what an op remembers of the keys that it sent to dialogs.
type dialogState struct {
	confirmed   string // the words of the last dialog that got an Enter
	confirmedAt time.Time

	arrows     int // sent since the screen last answered one
	firstArrow time.Time
	lastArrow  time.Time
	// quietUntil holds all keys back while arrows that were sent may still take effect.
	quietUntil time.Time
}

// answered notes that the screen moved on. If it took more than one arrow, the
// others were dropped or are still on their way, and would show within the same time again.
func (d *dialogState) answered(now time.Time, explained int) {
	if d.arrows > explained {
		d.quietUntil = now.Add(now.Sub(d.firstArrow))
	}
	d.arrows = 0
}

// gateAnswer returns the label that the agent's Spec allows at this gate.
func (o *op) gateAnswer(l *look) (label profile.Pattern, allowed bool) {
	d := l.reading.Dialog
	spec := o.rec.Spec
	switch {
	case d.AlwaysDecline || hasGate(spec.Decline, d.Is.Name):
		return d.Decline, slices.ContainsFunc(l.status.Options, d.Decline.Match)
	case hasGate(spec.Accept, d.Is.Name):
		return d.Accept, d.Key != "" || slices.ContainsFunc(l.status.Options, d.Accept.Match)
	}
	return label, false
}

func (o *op) mayAnswer(l *look) bool {
	if l.status.State != Gate || l.reading.Dialog == nil {
		return false
	}
	_, allowed := o.gateAnswer(l)
	return allowed
}

// passGate answers a gate. One that stays open after its Enter may have dropped
// the key, or be a stale picture with the next gate behind it. So it gets
// another only after its selection has been seen to move.
func (o *op) passGate(l *look) error {
	again := o.dialogs.confirmed == l.status.Detail
	if again && o.since(o.dialogs.confirmedAt) < confirmPatience {
		return nil
	}
	if again {
		o.host.Took(host.GateRepeated)
	}
	label, _ := o.gateAnswer(l)
	_, err := o.choose(l, label.Match, l.reading.Dialog.Key, again)
	return err
}

// choose moves the selection to a label, sees it there and confirms it, or
// presses key if there is no menu. It reports false if the dialog went away first.
func (o *op) choose(first *look, isLabel func(string) bool, key string, proveAlive bool) (confirmed bool, err error) {
	d := &o.dialogs
	selected := first.status.Selected
	proveAlive = proveAlive && len(first.status.Options) > 1
	step := func(l *look) (bool, error) {
		menu := l.reading.Menu
		now := o.host.Now()
		target := slices.IndexFunc(menu.Options, isLabel)
		if !sameDialog(l, first) || key == "" && target < 0 {
			d.answered(now, 0)
			return true, nil
		}
		if menu.Selected != selected {
			d.answered(now, 1)
			selected = menu.Selected
			proveAlive = false
		}
		deaf := l.reading.Dialog != nil && l.heldFor() < l.reading.Dialog.DeafFor
		if deaf || now.Before(d.quietUntil) || d.arrows > 0 && now.Sub(d.lastArrow) < time.Duration(d.arrows)*arrowPatience {
			return false, nil
		}
		if key == "" && (target != selected || proveAlive) {
			forward := target > selected || target == selected && d.arrows%2 == 0
			return false, o.arrow(menu.Sideways, forward)
		}
		confirmed, err = o.press(cmp.Or(key, "Enter"))
		if confirmed {
			d.confirmed, d.confirmedAt = l.status.Detail, o.host.Now()
		}
		return confirmed, err
	}
	done, err := step(first)
	if !done && err == nil {
		err = o.until("for the dialog to take a key", step)
	}
	return confirmed, err
}

func sameDialog(a, b *look) bool {
	return a.status.String() == b.status.String() && a.reading.Dialog == b.reading.Dialog &&
		(a.reading.Dialog != nil || slices.Equal(a.status.Options, b.status.Options))
}

func (o *op) arrow(sideways, forward bool) error {
	keys := map[bool][2]string{false: {"Up", "Down"}, true: {"Left", "Right"}}[sideways]
	key := keys[0]
	if forward {
		key = keys[1]
	}
	sent, err := o.press(key)
	if d := &o.dialogs; sent {
		d.lastArrow = o.host.Now()
		if d.arrows == 0 {
			d.firstArrow = d.lastArrow
		} else {
			o.host.Took(host.ArrowRepeated)
		}
		d.arrows++
	}
	return err
}

// Answer picks an option of the approval or gate that is showing, by its label,
// a start of it that no other has, or its number. A dialog with no options takes one key, such as y or Enter.
func (a *Agent) Answer(ctx context.Context, label string) error {
	o := a.begin(ctx, "answer")
	return o.withLock(func() error {
		l, err := o.lookSettled()
		if err != nil {
			return err
		}
		if l.status.State == Exited || l.gone {
			return o.stoppedBy(l)
		}
		if l.status.State == Approval && l.reading.HasInput && l.reading.Draft != nil {
			return o.failed(ErrDraft, "someone's draft is in the input, and takes the keys that are meant for the dialog")
		}
		option, key, err := pick(l, label)
		if err != nil {
			return o.failedBy(ErrInvalid, err)
		}
		confirmed, err := o.choose(l, func(s string) bool { return s == option }, key, false)
		if e := (*Error)(nil); errors.As(err, &e) && e.Outcome == Unknown {
			e.Dispatch = PossiblyExecuted
		}
		if err == nil && !confirmed {
			return o.failed(ErrInvalid, "the dialog closed before it was answered")
		} else if err != nil {
			return err
		}
		return o.seeDialogClose(o.last)
	})
}

// seeDialogClose never presses again: the dialog now showing may be a new one that looks the same.
func (o *op) seeDialogClose(asked *look) error {
	o.dispatch = PossiblyExecuted
	err := o.until("for the dialog to close", func(l *look) (bool, error) {
		closed := !sameDialog(l, asked) || l.status.Selected != asked.status.Selected ||
			fingerprint(l.reading.Text) != fingerprint(asked.reading.Text)
		if !closed && o.since(o.acted) > blindLimit {
			return false, o.unknown(ErrTimeout, "the key was sent, and the same dialog is showing")
		}
		return closed, nil
	})
	if e := (*Error)(nil); errors.As(err, &e) {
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
				"the dialog has no options: answer with a letter, a digit, Enter, Escape or Space, not %q",
				word)
		}
		return "", word, nil
	}
	if n, err := strconv.Atoi(word); err == nil && n >= 1 && n <= len(s.Options) {
		return s.Options[n-1], "", nil
	}
	var starts []string
	for _, option := range s.Options {
		if strings.EqualFold(option, word) {
			return option, "", nil
		}
		if word != "" && strings.HasPrefix(strings.ToLower(option), strings.ToLower(word)) {
			starts = append(starts, option)
		}
	}
	if len(starts) != 1 {
		return "", "", fmt.Errorf("%q names %d of the options: %s", word, len(starts), strings.Join(s.Options, " | "))
	}
	return starts[0], "", nil
}

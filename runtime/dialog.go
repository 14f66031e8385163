package runtime

import (
	"cmp"
	"slices"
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

// mustWait reports whether an arrow that was sent may still take effect.
func (d *dialogState) mustWait(now time.Time) bool {
	return now.Before(d.quietUntil) || d.arrows > 0 && now.Sub(d.lastArrow) < time.Duration(d.arrows)*arrowPatience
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
	c := labelled(label.Match, l.reading.Dialog.Key)
	c.proveAlive = again
	_, err := o.choose(l, c)
	return err
}

// A choice is what to do in a dialog.
type choice struct {
	// target returns the place of the option to select, or -1 if it is not there. With nil, any selection will do.
	target func(profile.Menu) int
	// spelling takes target's place where options are typed, and is what has to stand typed.
	spelling *string
	// key is then pressed, unless it is empty.
	key string
	// proveAlive first makes the selection move, which shows that the dialog is no stale picture.
	proveAlive bool
}

// labelled confirms the first option that fits, or presses key in a dialog that has no menu.
func labelled(fits func(string) bool, key string) choice {
	if key != "" {
		return choice{key: key}
	}
	return choice{key: "Enter", target: func(menu profile.Menu) int {
		at := slices.IndexFunc(menu.Options, fits)
		if at < 0 && menu.MoreBelow {
			return len(menu.Options)
		}
		return at
	}}
}

// choose moves the selection to its target, sees it there and presses the key.
// It reports false if the dialog went away first.
func (o *op) choose(first *look, c choice) (confirmed bool, err error) {
	d := &o.dialogs
	selected := first.status.Selected
	typed := first.reading.Menu.Typed
	proveAlive := c.proveAlive && len(first.status.Options) > 1
	var lostAt time.Time // when the dialog was first missing from a frame
	step := func(l *look) (bool, error) {
		menu := l.reading.Menu
		now := o.host.Now()
		// A frame that is half painted lacks the dialog, while the title still tells of it.
		if l.status.State == first.status.State && l.reading.Dialog == nil && first.reading.Dialog != nil {
			lostAt = cmp.Or(lostAt, now)
			if now.Sub(lostAt) < repaintPatience {
				return false, nil
			}
		}
		replaced := !lostAt.IsZero() && l.reading.Input != first.reading.Input
		target := menu.Selected
		if c.target != nil {
			target = c.target(menu)
		}
		if !sameDialog(l, first) || replaced || c.target != nil && target < 0 {
			d.answered(now, 0)
			return true, nil
		}
		if menu.Selected != selected || menu.Typed != typed {
			d.answered(now, 1)
			selected = menu.Selected
			typed = menu.Typed
			proveAlive = false
		}
		deaf := l.reading.Dialog != nil && l.heldFor() < l.reading.Dialog.DeafFor
		switch {
		case deaf || d.mustWait(now):
			return false, nil
		case c.spelling != nil && typed != *c.spelling:
			return false, o.steer(keyToSpell(typed, *c.spelling))
		case c.target != nil && (target != selected || proveAlive):
			return false, o.steer(d.keyTowards(menu, target))
		case c.key == "":
			confirmed = true
			return true, nil
		}
		confirmed, err = o.press(c.key)
		if confirmed {
			d.confirmed = l.status.Detail
			d.confirmedAt = o.host.Now()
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
		a.reading.Question == b.reading.Question &&
		(a.reading.Dialog != nil || slices.Equal(a.status.Options, b.status.Options))
}

// keyTowards returns the key that takes the selection nearer to its target, or off it if it is there.
func (d *dialogState) keyTowards(menu profile.Menu, target int) string {
	forward := target > menu.Selected || target == menu.Selected && d.arrows%2 == 0
	switch {
	case menu.Keys != nil:
		return keyToSpell(menu.Typed, menu.Spell(target))
	case menu.Sideways && forward:
		return "Right"
	case menu.Sideways:
		return "Left"
	case forward:
		return "Down"
	}
	return "Up"
}

// keyToSpell returns the next character of want, or the key that takes back one that was typed.
func keyToSpell(typed, want string) string {
	if rest, fits := strings.CutPrefix(want, typed); fits && rest != "" {
		return rest[:1]
	}
	return "BSpace"
}

// steer presses a key that changes the selection. Any such key counts as an arrow.
func (o *op) steer(key string) error {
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

package runtime

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// A change is something done to a pane that must not be done twice by accident.
type change struct {
	condition string
	body      []command
	buffer    string // is loaded with text first
	text      []byte
}

// errMoved is input that was not sent, because the screen was no longer the one that it was meant for.
var errMoved = errors.New("the screen changed before the input could be sent")

// input is a change that types or pastes. Its condition rules out a dead pane,
// where a paste crashes tmux up to 3.3a, and a cursor that has moved since the
// last look, as it does when a dialog opens or a person types.
func (o *op) input(commands ...command) change {
	condition := fmt.Sprintf("#{&&:%s,#{==:#{pane_dead}#{pane_input_off} #{cursor_x} #{cursor_y},00 %d %d}}",
		owns(o.rec), o.last.cursorX, o.last.cursorY)
	// A pane that someone scrolled eats keys, and takes a paste without its brackets.
	return change{condition: condition, body: append([]command{{"copy-mode", "-q", "-t", o.rec.Pane}}, commands...)}
}

// apply makes a change. It leaves proof on the pane, so when the reply is lost
// the next look tells what happened. An error that is not ErrUnknown means that it was not made.
func (o *op) apply(c change) error {
	pane := o.rec.Pane
	proof := o.host.Random()[:12]
	var call, cleanUp []command
	if c.buffer != "" {
		proof += pastedAt + strconv.FormatInt(o.host.Now().UnixMilli(), 10)
		call = []command{{"load-buffer", "-b", c.buffer, "-"}}
		cleanUp = []command{{"delete-buffer", "-b", c.buffer}}
	}
	c.body = append(c.body, command{"set-option", "-p", "-t", pane, changeOption, proof})
	_, err := o.verdict(o.tmux(c.text, append(call, o.guarded(pane, c.condition, c.body, cleanUp...))...))
	o.acted = o.host.Now()
	if err == nil {
		return nil
	}
	refused := errors.Is(err, errRefused)
	if cleanUp != nil && !refused {
		_, _ = o.tmux(nil, cleanUp...) // it fails if the buffer is already gone
	}
	before := o.last
	l, blind := o.lookPatiently()
	switch {
	case blind == nil && l.change == proof:
		o.host.Took(host.ChangeProven)
		o.last = before // the caller looks for the change's effect against this, as it does after a reply
		return nil
	case refused && blind == nil && (l.gone || l.dead || l.inputOff):
		o.host.Took(host.GuardRefused)
		return o.stoppedBy(l)
	case refused:
		o.host.Took(host.ScreenMoved)
		return o.failedBy(ErrTmux, errMoved)
	case errors.Is(err, host.ErrNoTmux), blind == nil && !l.gone && !inFlight(err):
		return o.failedBy(ErrTmux, err)
	}
	return o.unknownBy(ErrTmux, err)
}

// pastedAt comes between the proof of a paste and its time.
const pastedAt = "@"

// mayHidePaste reports whether the pane's last change is a paste that the screen
// could still be behind on, as when whoever pasted was killed before it showed.
func (l *look) mayHidePaste() bool {
	_, when, _ := strings.Cut(l.change, pastedAt)
	milliseconds, err := strconv.ParseInt(when, 10, 64)
	return err == nil && l.at.Sub(time.UnixMilli(milliseconds)).Abs() < stalePatience
}

// sendKeys is send-keys for a version of tmux. From 3.7, that fails if the client which tmux picks for it is
// read-only, as a viewer's may be. So it names a client that does not exist.
func sendKeys(tmuxVersion string, args ...string) command {
	var major, minor int
	if n, _ := fmt.Sscanf(tmuxVersion, "%d.%d", &major, &minor); n == 2 && major*100+minor < 307 {
		return append(command{"send-keys"}, args...)
	}
	return append(command{"send-keys", "-c", "none"}, args...)
}

// keyTries is how often tmux itself may fail to send a key.
const keyTries = 3

// press sends a key to the screen that was last seen. One that is known not to
// have been sent is no error, a few times over: the caller looks again and decides anew.
func (o *op) press(key string) (sent bool, err error) {
	err = o.apply(o.input(sendKeys(o.last.tmuxVersion, "-t", o.rec.Pane, "--", key)))
	if errors.Is(err, errMoved) {
		return false, nil
	}
	if errors.Is(err, ErrTmux) && !errors.Is(err, ErrUnknown) {
		o.keyFailures++
		if o.keyFailures < keyTries {
			return false, nil
		}
	}
	return err == nil, err
}

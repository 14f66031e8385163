package runtime

import (
	"cmp"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// A wait looks often just after something was done, and rarely once nothing happens.
const (
	shortestPause = 2 * time.Millisecond
	longestPause  = 750 * time.Millisecond
)

// A look starts a tmux client. Asking the engine's record or its process costs far less,
// so a wait that one of those can end dozes: it asks them often, and looks seldom.
const (
	recordPause  = 120 * time.Millisecond
	processPause = 400 * time.Millisecond
	longestDoze  = 4 * time.Second
)

// pause waits before the next look, and reports false if there is no time for one.
func (o *op) pause() bool {
	if o.remaining() <= 0 {
		return false
	}
	switch l := o.last; {
	case o.awaitsExit && l != nil && l.isUnderway():
		return o.doze(processPause, o.engineHasEnded)
	case o.dozes && l != nil && l.status.State == Busy && l.running() != nil:
		turn := l.running()
		return o.doze(recordPause, func() bool { return o.recordHasNews(turn) })
	}
	return o.host.Sleep(o.ctx, min(o.nextPause(), longestPause, o.remaining())) == nil
}

// nextPause is a third of the time for which nothing has happened.
func (o *op) nextPause() time.Duration {
	return max(min(o.since(o.acted), o.since(o.stirred))/3, shortestPause)
}

// doze sleeps until a look is due or there is news, which it asks for at most longestGap apart.
// It reports false if the context has ended.
func (o *op) doze(longestGap time.Duration, hasNews func() bool) bool {
	// The time between looks doubles, except after news, which the screen may be about to confirm.
	length := max(min(o.since(o.acted), o.since(o.stirred)/3), shortestPause)
	end := o.host.Now().Add(min(length, longestDoze, o.remaining()))
	for left := -o.since(end); left > 0; left = -o.since(end) {
		if o.host.Sleep(o.ctx, min(o.nextPause(), longestGap, left)) != nil {
			return false
		}
		if hasNews() {
			break
		}
	}
	return true
}

func (o *op) engineHasEnded() bool {
	alive, _ := proc.Alive(o.host, o.rec.engine()) // the look reports a failed probe
	if !alive {
		o.stirred = o.host.Now()
	}
	return !alive
}

// running returns the turn that a wait can watch in the record, if there is one.
func (l *look) running() *following {
	f := cmp.Or(l.later, l.sent)
	if f == nil || !f.readable || !f.Taken || f.Sure {
		return nil
	}
	return f
}

// recordHasNews reads on in the record, and reports whether it has something for the screen to confirm.
func (o *op) recordHasNews(f *following) bool {
	const (
		// The looks that follow go on as if the news were this old.
		endingAge = 25 * time.Millisecond
		callAge   = 300 * time.Millisecond // a call may need approval, but most do not
	)
	before := f.Turn
	f.update()
	switch {
	case f.Ending != "" && (f.Ending != before.Ending || f.Sure || f.Text != before.Text):
		o.stirred = o.host.Now().Add(-endingAge)
	case len(f.Pending) > len(before.Pending):
		o.stirred = o.host.Now().Add(-callAge)
	default:
		return false
	}
	return true
}

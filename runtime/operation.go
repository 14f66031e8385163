package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// blindLimit is how long every look may fail before a wait gives up as unknown.
const blindLimit = 5 * time.Second

type timeoutKey struct{}

// WithTimeout bounds each operation that uses the context. Unlike a context's
// own deadline it is measured by the runtime's clock, which the harness may simulate.
func WithTimeout(ctx context.Context, d time.Duration) context.Context {
	return context.WithValue(ctx, timeoutKey{}, d)
}

// An op is one operation in progress: its deadline, what it has changed and what it has seen.
type op struct {
	*Runtime
	ctx   context.Context
	verb  string
	name  string // the agent's
	agent *Agent // nil until there is one
	rec   *entry // nil if the registry has none

	timeout  time.Duration
	deadline time.Time
	acted    time.Time // when it began, or last changed something
	stirred  time.Time // when the engine's record or process last had news
	dispatch Dispatch
	mark     string // starts the lines of ours in tmux's replies
	locked   bool   // it holds the agent's lock

	dozes      bool // its pauses may be long, because the record ends them
	awaitsExit bool // likewise, because the engine's end does

	read        paneRead
	last        *look
	enlarged    time.Time // when it last made the pane larger
	dialogs     dialogState
	keyFailures int // how often tmux has failed to send a key
}

func (r *Runtime) begin(ctx context.Context, verb, name string) *op {
	timeout, _ := ctx.Value(timeoutKey{}).(time.Duration)
	if left, ok := host.Remaining(ctx); ok && timeout == 0 {
		timeout = max(left, 1)
	}
	now := r.host.Now()
	o := &op{Runtime: r, ctx: ctx, verb: verb, name: name, acted: now, dispatch: NotStarted}
	o.timeout = cmp.Or(timeout, r.config.Timeout, DefaultTimeout)
	o.deadline = now.Add(o.timeout)
	o.mark = r.host.Random()[:12]
	return o
}

func (a *Agent) begin(ctx context.Context, verb string) *op {
	o := a.runtime.begin(ctx, verb, a.name)
	o.agent = a
	return o
}

func (o *op) since(t time.Time) time.Duration { return o.host.Now().Sub(t) }
func (o *op) remaining() time.Duration        { return -o.since(o.deadline) }

// lock takes a lock that other processes share. What says what it is for, in case the time runs out.
func (o *op) lock(path, what string) (unlock func(), err error) {
	unlock, err = o.host.Lock(o.ctx, path, o.remaining())
	if errors.Is(err, host.ErrTimeout) || o.ctx.Err() != nil && err != nil {
		return nil, o.timedOut(what)
	} else if err != nil {
		return nil, o.failedBy(ErrRegistry, err)
	}
	return unlock, nil
}

// withLock runs f under the agent's lock, with its record fresh from the registry.
func (o *op) withLock(f func() error) error {
	if o.locked {
		return f()
	}
	unlock, err := o.lock(o.lockPath(o.name), "for the agent's lock, which another operation holds")
	if err != nil {
		return err
	}
	o.locked = true
	defer func() {
		o.locked = false
		unlock()
	}()
	if err := o.reload(); err != nil {
		return err
	}
	return f()
}

// reload reads the agent's record. It is nil if the agent was closed, even if another now has its name.
func (o *op) reload() error {
	rec, err := o.load(o.name, o.rec)
	if err != nil {
		return o.unknownBy(ErrRegistry, err)
	}
	o.rec = rec
	if rec != nil && o.agent != nil && rec.ID != o.agent.id {
		o.rec = nil
	}
	return nil
}

// until looks at the agent again and again, until step says that it is done.
// Each look and its step hold the lock, so that they never see half of another
// operation; the pauses do not, so that a long wait holds nobody up.
func (o *op) until(what string, step func(*look) (done bool, err error)) error {
	var blind error
	for sighted := o.host.Now(); ; {
		done := false
		err := o.withLock(func() (err error) {
			l, failure := o.look()
			if failure == nil {
				blind = nil
				done, err = step(l)
			} else if !o.cutShort(failure) {
				blind = failure
			}
			return err
		})
		if done || err != nil {
			return err
		}
		if errors.Is(blind, ErrNoTmux) || blind != nil && o.since(sighted) > blindLimit || !o.pause() {
			if blind != nil {
				return blind
			}
			return o.timedOut(what)
		}
		if blind == nil { // a long pause must not use up the time for failed looks
			sighted = o.host.Now()
		}
	}
}

// cutShort reports whether a look failed only because the operation's time was up, which is no news of tmux.
// Once something was changed, or if nothing was ever seen, it is the reason that the outcome is unknown.
func (o *op) cutShort(failure error) bool {
	return o.ctx.Err() != nil ||
		errors.Is(failure, host.ErrTimeout) && o.remaining() <= 0 && o.last != nil && o.dispatch == NotStarted
}

// lookPatiently is look, tried again for a while if it fails.
func (o *op) lookPatiently() (*look, error) {
	err := o.until("to see the pane", func(*look) (bool, error) { return true, nil })
	return o.last, err
}

// timedOut is a failure if the agent's state was observed, and unknown if it was not.
func (o *op) timedOut(what string) *Error {
	e := o.failed(ErrTimeout, "timed out after %v waiting %s", o.timeout.Round(time.Millisecond), what)
	e.Err = o.ctx.Err()
	if errors.Is(e.Err, context.Canceled) {
		e.Reason = "cancelled while waiting " + what
	}
	l := o.last
	if l == nil || l.status.State == Unseen {
		e.Outcome = Unknown
	} else {
		e.Reason += "; the agent is " + l.status.String()
	}
	if l == nil || l.gone || o.rec == nil {
		return e
	}
	e.Reason += l.profileHint()
	if l.cramped() {
		e.Reason += fmt.Sprintf(", in a pane of only %dx%d", l.width, l.height)
	}
	if state := l.status.State; !l.profile.Guess && (state == Starting || state == Unseen) {
		e.Reason += o.releaseHint(l)
	}
	return e
}

func (o *op) failed(code Code, format string, args ...any) *Error {
	e := &Error{
		Op:       o.verb,
		Agent:    o.name,
		Outcome:  Failed,
		Dispatch: o.dispatch,
		Code:     code,
		Reason:   o.redact(fmt.Sprintf(format, args...)),
	}
	e.Status = Status{Name: o.name, State: Unseen}
	if o.last != nil {
		e.Status = o.last.status
		e.Screen = cmp.Or(e.Status.Output, o.redact(profile.Plain(o.last.capture)))
		e.Status.Draft = o.redact(e.Status.Draft)
		e.Status.Request.Input = o.redact(e.Status.Request.Input)
		e.Status.Request.Arguments = nil
		e.Status.Options = slices.Clone(e.Status.Options)
		for i, option := range e.Status.Options {
			e.Status.Options[i] = o.redact(option)
		}
	}
	return e
}

func (o *op) unknown(code Code, format string, args ...any) *Error {
	e := o.failed(code, format, args...)
	e.Outcome = Unknown
	return e
}

func (o *op) failedBy(code Code, err error) *Error {
	e := o.failed(code, "%v", err)
	var refusal *tmuxError
	e.Err = err
	if errors.As(err, &refusal) {
		e.Stderr = refusal.stderr
	}
	if errors.Is(err, host.ErrNoTmux) {
		e.Code = ErrNoTmux
	}
	return e
}

// unknownBy is for a probe or a call that gave no clear answer, so the last state seen no longer counts.
func (o *op) unknownBy(code Code, err error) *Error {
	e := o.failedBy(code, err)
	e.Outcome = Unknown
	e.Status.State = Unseen
	e.Status.Detail = ""
	return e
}

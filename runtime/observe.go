package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// A look is everything that was seen of an agent at one moment.
type look struct {
	paneFacts
	gone    bool             // there is no such pane
	blind   error            // nothing is known, and this is why
	profile *profile.Profile // empty if the pane is gone
	reading profile.Reading
	status  Status

	launch  string                // the agent's, which a respawn replaces
	present conversation.Presence // what the engine's process says of itself
	sentAt  time.Time             // tells the turn that the fields below are about
	sent    *following            // the turn that the last Send began, in the engine's record
	later   *following            // the record's last turn, if that is another
	sawBusy bool                  // this look or an earlier one saw that turn running
	awaited Turn                  // how it ended

	at         time.Time
	held       heldState // of the look before, until holdState
	stillSince time.Time // when the screen last changed
	// patience is how long the state must last before a wait believes it.
	patience time.Duration
}

// A heldState is a state, and when it was first seen.
type heldState struct {
	state  State
	detail string
	since  time.Time
}

// inherit takes over what the look before knew, if there was one of the same launch.
func (l *look) inherit(earlier *look, rec *entry) {
	if rec.Turn != nil {
		l.sentAt = rec.Turn.Sent
	}
	l.launch = rec.Launch
	if earlier == nil || earlier.launch != l.launch {
		return
	}
	l.held = earlier.held
	l.present.Pid = earlier.present.Pid
	if l.sentAt.Equal(earlier.sentAt) {
		l.sent = earlier.sent
		l.later = earlier.later
		l.sawBusy = earlier.sawBusy
	}
}

// holdState starts the state's clock again if the state is new.
func (l *look) holdState() {
	if l.held.state != l.status.State || l.held.detail != l.status.Detail {
		l.held = heldState{state: l.status.State, detail: l.status.Detail, since: l.at}
	}
}

func (l *look) heldFor() time.Duration  { return l.at.Sub(l.held.since) }
func (l *look) stillFor() time.Duration { return l.at.Sub(l.stillSince) }
func (l *look) quietFor() time.Duration { return min(l.heldFor(), l.stillFor()) }
func (l *look) settled() bool           { return l.heldFor() >= l.patience }
func (l *look) cramped() bool           { return !l.gone && (l.width < leastCols || l.height < leastRows) }

// isUnderway reports an engine that runs, and is past any gate that a wait would answer.
func (l *look) isUnderway() bool {
	return l.status.Pid != 0 && (l.status.State.isIdle() || l.status.State.isInTurn())
}

// profileHint ends a reason when the state is only the profile's fallback.
func (l *look) profileHint() string {
	if !l.reading.Unread || l.dead || l.profile.Guess {
		return ""
	}
	return " (its profile finds no input or dialog on the screen; " + l.profile.Missing(l.screen()) + ")"
}

func (l *look) sameScreen(other *look) bool {
	return other != nil && l.capture == other.capture && l.title == other.title && l.sameCursor(other) &&
		l.cursorHidden == other.cursorHidden
}

func (l *look) sameCursor(other *look) bool {
	return l.cursorX == other.cursorX && l.cursorY == other.cursorY
}

// look observes the op's agent once.
func (o *op) look() (*look, error) {
	if o.rec == nil {
		o.last = absent(o.name)
		return o.last, nil
	}
	looks, err := o.observe([]*entry{o.rec}, []*look{o.last})
	if err != nil {
		return nil, err
	}
	if blind := looks[0].blind; blind != nil {
		return nil, blind
	}
	o.last = looks[0]
	return o.last, nil
}

// absent is the look at an agent that the registry does not have.
func absent(name string) *look {
	return &look{gone: true, profile: new(profile.Profile), status: Status{Name: name, State: Gone}}
}

// observe looks at any number of agents in one tmux call. Earlier holds the last look at each, or nil.
func (o *op) observe(recs []*entry, earlier []*look) ([]*look, error) {
	panes, server, err := o.readPanes(recs)
	if err != nil && !noServer(err) && !says(err, serverEmpty) {
		return nil, o.unknownBy(ErrTmux, err)
	}
	looks := make([]*look, len(recs))
	now := o.host.Now()
	for i, rec := range recs {
		l := &look{at: now, stillSince: now}
		l.inherit(earlier[i], rec)
		l.status = Status{Name: rec.Name, Engine: rec.Engine, Team: rec.Spec.Team, Pane: rec.Pane, Dir: rec.Spec.Dir}
		if facts, ok := panes[rec]; ok {
			l.paneFacts = facts
			l.blind = o.judge(l, rec, earlier[i])
		} else {
			l.gone = true
			l.profile = new(profile.Profile)
			l.status.State = Gone
			l.blind = o.confirmAbsence(rec, server, err)
		}
		l.holdState()
		looks[i] = l
	}
	return looks, nil
}

// confirmAbsence accepts that a pane is gone only if its own server said so, or has ended.
// A socket can be deleted, or taken over, under a server whose agents run on.
func (o *op) confirmAbsence(rec *entry, answered int, refusal error) error {
	if rec.Server.Pid == 0 || rec.Server.Pid == answered || says(refusal, serverEmpty) {
		return nil
	}
	alive, err := proc.Alive(o.host, rec.Server)
	if err != nil {
		return o.unknownBy(ErrProbe, err)
	}
	if !alive {
		return nil
	}
	refusal = cmp.Or(refusal, errors.New("another server has its socket"))
	return o.unknownBy(ErrUnreachable, fmt.Errorf(
		"the agent's server, pid %d, runs but cannot be reached (SIGUSR1 makes it create its socket again): %w",
		rec.Server.Pid, refusal))
}

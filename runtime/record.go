package runtime

import (
	"cmp"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

// This file reads the engine's own record for a look. turn.go decides what that and the screen mean together.

// checkpointAfter is how much of a running turn may have to be read again by the next operation.
const checkpointAfter = 1 << 20

// A following is one turn in the engine's record. Each look hands it on to the next, so no row is read twice.
type following struct {
	conversation.Turn
	ref      conversation.Ref
	follower *conversation.Follower
	readable bool // the record is there
}

func (f *following) update() {
	var err error
	f.Turn, err = f.follower.Update()
	f.readable = err == nil
	f.Damaged = f.Damaged || err != nil && f.Taken
}

// seen returns what the record says. It is the zero Turn with no record.
func (f *following) seen() conversation.Turn {
	if f == nil {
		return conversation.Turn{}
	}
	return f.Turn
}

func (l *look) source() *conversation.Source { return conversation.Named(l.profile.Record.Source) }

// launchOf describes an agent's launch to the source of its record.
func (o *op) launchOf(l *look, rec *entry) conversation.Launch {
	engine := rec.engine()
	launch := conversation.Launch{
		Home:    rec.Home,
		Dir:     rec.RealDir,
		Started: rec.Started,
		Now:     l.at,
		ID:      rec.Session.ID,
		Resumed: rec.Resumed,
		Pid:     cmp.Or(l.present.Pid, engine.Pid),
		Family: func() (pids []int) {
			table, _ := o.host.Processes() // without it, the screen serves
			for _, p := range proc.Descendants(table, engine) {
				pids = append(pids, p.Pid)
			}
			return pids
		},
	}
	if launch.Home == "" { // the entry is from before records were read
		getenv := func(name string) string { return cmp.Or(rec.Spec.Env[name], host.Getenv(o.caller.Env, name)) }
		launch.Home = l.source().Home(getenv)
		launch.Dir = o.host.RealPath(rec.Spec.Dir)
	}
	return launch
}

// readPresence asks the engine's process which conversation it is in, and keeps that for a resume.
func (o *op) readPresence(l *look, rec *entry) error {
	l.present = l.source().Present(o.host, o.launchOf(l, rec))
	ref := l.present.Ref
	if ref.ID == "" || ref == rec.Session || ref.ID == rec.Session.ID && ref.Path == "" {
		return nil
	}
	isFirst := rec.Session.Path == "" && !l.present.Vouched
	if t := rec.Turn; isFirst && t != nil && !t.Command && t.Conversation.Path == "" {
		t.Conversation = ref // the engine took the prompt before it had a record
	}
	rec.Session = ref
	if o.locked {
		return o.save()
	}
	return nil
}

// readRecord follows the turn that the last Send began, and whichever came after it.
func (o *op) readRecord(l *look, rec *entry) {
	if t := rec.Turn; t != nil {
		o.followSent(l, rec, t)
		sent := l.sent.seen()
		if moved := t.Conversation.ID != rec.Session.ID; !sent.Superseded && (!moved || sent.Ending == "") {
			l.later = nil
			return
		}
	}
	if rec.Session.Path == "" {
		return
	}
	if l.later == nil || l.later.ref != rec.Session {
		l.later = &following{ref: rec.Session, follower: conversation.FollowLast(l.source(), o.host, rec.Session, 0)}
	}
	l.later.update()
}

func (o *op) followSent(l *look, rec *entry, t *turn) {
	if l.present.Vouched && t.Conversation != rec.Session && t.Conversation.Path != rec.Session.Path {
		// The prompt may have begun a conversation, or have been a command that goes to another.
		o.follow(l, t)
		if !l.sent.seen().Taken {
			end, _ := conversation.End(l.source(), o.host, rec.Session)
			t.Conversation = rec.Session
			t.From = max(end-2*MaxPrompt, 0)
		}
	}
	o.follow(l, t)
}

func (o *op) follow(l *look, t *turn) {
	if t.Conversation.Path == "" {
		return
	}
	if l.sent == nil || l.sent.ref != t.Conversation {
		want := conversation.Want{From: t.From, Since: t.Sent.Add(-conversation.ClockSlack), Latest: t.Repeats}
		if !t.Underway {
			want.IsPrompt = t.isPrompt
		}
		follower := conversation.Follow(l.source(), o.host, t.Conversation, want)
		l.sent = &following{ref: t.Conversation, follower: follower}
	}
	l.sent.update()
}

// checkpoint notes that the turn was seen running, and how far a long one has been read, for the next operation.
func (o *op) checkpoint(l *look) error {
	if o.rec == nil || o.rec.Turn == nil {
		return nil
	}
	t := o.rec.Turn
	seen := l.sent.seen()
	// Counting from the prompt keeps its own row out of the next reading, where it would begin another turn.
	far := seen.Taken && !seen.Damaged && !t.Repeats && seen.Resume()-seen.Position >= checkpointAfter
	if !far && (t.Began || !l.sawBusy) {
		return nil
	}
	if !o.locked {
		unlock, err := o.host.Lock(o.ctx, o.lockPath(o.name), 0)
		if err != nil {
			return nil // whoever has the lock is looking too
		}
		defer unlock()
		if now, _ := o.load(o.name, o.rec); now != o.rec {
			return nil
		}
	}
	t.Began = t.Began || l.sawBusy
	if far {
		t.From = seen.Resume()
		t.Underway = true
	}
	return o.save()
}

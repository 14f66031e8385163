package runtime

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	// A list waits this long for screens to settle, so that it makes few calls however many agents there are.
	listPatience = time.Second
	listPause    = 150 * time.Millisecond
	// settlePatience outlasts the patience of any one state.
	settlePatience = 3 * time.Second
	watchPause     = 250 * time.Millisecond
)

// Status looks at the agent. It succeeds whenever the state is known, Exited and Gone included.
func (a *Agent) Status(ctx context.Context) (Status, error) {
	o, l, err := a.look(ctx, "status")
	if err != nil {
		return Status{Name: a.name, State: Unseen}, err
	}
	o.exitOutput(l)
	if l.status.State == Unseen {
		return l.status, o.unknown(ErrUnreadable, "%s", l.status.Detail)
	}
	return l.status, nil
}

// look is an operation that changes nothing, and so takes no lock.
func (a *Agent) look(ctx context.Context, verb string) (*op, *look, error) {
	o := a.begin(ctx, verb)
	if err := o.reload(); err != nil {
		return o, nil, err
	}
	l, err := o.lookSettled()
	if err == nil {
		err = o.checkpoint(l)
	}
	return o, l, err
}

// lookSettled looks until the state can be believed. A failed look is not tried again.
func (o *op) lookSettled() (*look, error) {
	for {
		if l, err := o.look(); err != nil || l.settled() || o.since(o.acted) > settlePatience || !o.pause() {
			return l, err
		}
	}
}

// List returns the status of every agent that this registry has on the server,
// by name. With no server, there are none. It also brings their panes up to the current Theme.
func (r *Runtime) List(ctx context.Context) ([]Status, error) {
	o := r.begin(ctx, "list", "")
	patience := min(listPatience, o.timeout)
	s, err := o.survey(survey{})
	for err == nil && !s.settled() && o.since(o.acted) < patience && o.host.Sleep(ctx, listPause) == nil {
		s, err = o.survey(s)
	}
	if err != nil {
		return nil, err
	}
	o.restyle(s)
	return s.statuses, nil
}

// A survey is one look at all agents.
type survey struct {
	recs     []*entry
	looks    []*look  // one for each of recs
	statuses []Status // also of damaged entries, and not of agents that have left nothing
}

func (s survey) settled() bool {
	return !slices.ContainsFunc(s.looks, func(l *look) bool { return !l.settled() })
}

func (o *op) survey(earlier survey) (s survey, err error) {
	names, err := o.names()
	if err != nil {
		return s, o.unknownBy(ErrRegistry, err)
	}
	byLaunch := map[string]*look{}
	for i, rec := range earlier.recs {
		byLaunch[rec.Launch] = earlier.looks[i]
	}
	var before []*look
	for _, name := range names {
		// One damaged record hides no other agent.
		if rec, err := o.load(name, nil); err != nil {
			s.statuses = append(s.statuses, Status{Name: name, State: Unseen, Detail: err.Error()})
		} else if rec != nil {
			s.recs = append(s.recs, rec)
			before = append(before, byLaunch[rec.Launch])
		}
	}
	s.looks, err = o.observe(s.recs, before)
	if err != nil {
		return s, err
	}
	for i, l := range s.looks {
		if l.blind != nil {
			l.status.State = Unseen
			l.status.Detail = l.blind.Error()
		} else if l.gone {
			o.discardOrphanedLaunch(s.recs[i])
			// An engine that outlived its pane is still something to close.
			if alive, err := proc.Alive(o.host, s.recs[i].Process); err == nil && !alive {
				continue
			}
			l.status.Pid = s.recs[i].Process.Pid
		}
		s.statuses = append(s.statuses, l.status)
	}
	slices.SortFunc(s.statuses, byName)
	return s, nil
}

// discardOrphanedLaunch removes the launch file, with its secrets, of a spawn that was killed before it made its pane.
func (o *op) discardOrphanedLaunch(rec *entry) {
	if rec.Pane != "" {
		return
	}
	// A spawn that is still at work holds the lock, and one that has since ended has saved its pane.
	if unlock, err := o.host.Lock(o.ctx, o.lockPath(rec.Name), 10*time.Millisecond); err == nil {
		defer unlock()
		if now, _ := o.load(rec.Name, rec); now == rec {
			if progress, err := o.host.Progress(o.launchPath(rec)); err == nil && progress == (host.Progress{}) {
				_ = o.host.DiscardLaunch(o.launchPath(rec)) // a close would try again
			}
		}
	}
}

// Watch yields the status of every agent, and again whenever its state changes or a turn ends, until the
// context ends or a timeout from [WithTimeout] passes. A look that fails yields its error, and the watch goes on.
func (r *Runtime) Watch(ctx context.Context) iter.Seq2[Status, error] {
	return func(yield func(Status, error) bool) {
		o := r.begin(ctx, "watch", "")
		_, bounded := ctx.Value(timeoutKey{}).(time.Duration)
		var last survey
		told := map[string]headline{}
		for ; ctx.Err() == nil && (!bounded || o.remaining() > 0); _ = o.host.Sleep(ctx, watchPause) {
			if !bounded {
				o.deadline = o.host.Now().Add(longestCall)
			}
			s, err := o.survey(last)
			if err != nil {
				if ctx.Err() != nil || !yield(Status{State: Unseen}, err) {
					return
				}
				continue
			}
			for _, status := range s.news(told) {
				if !yield(status, nil) {
					return
				}
			}
			last = s
		}
	}
}

// news returns the states and endings that differ from those told before, and notes them as told.
func (s survey) news(told map[string]headline) (news []Status) {
	looks := map[string]*look{}
	for _, l := range s.looks {
		looks[l.status.Name] = l
	}
	present := map[string]bool{}
	for _, status := range s.statuses {
		present[status.Name] = true
		now := headline{state: status.String(), ending: status.Turn.Ending}
		l := looks[status.Name]
		if l != nil && now.ending != "" {
			now.sent = l.sentAt.UnixNano()
			now.later = l.later.seen().Position
		}
		if (l == nil || l.settled()) && told[status.Name] != now {
			told[status.Name] = now
			news = append(news, status)
		}
	}
	for name, last := range told {
		if l := looks[name]; !present[name] && (l == nil || l.settled()) {
			delete(told, name)
			if last.state != string(Gone) {
				news = append(news, Status{Name: name, State: Gone})
			}
		}
	}
	slices.SortFunc(news, byName)
	return news
}

// A headline is what makes a status news.
type headline struct {
	state  string
	ending Ending
	// A turn may begin and end between two looks. These tell it from the one before.
	sent  int64
	later int64
}

func byName(a, b Status) int { return strings.Compare(a.Name, b.Name) }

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
	watchPause   = 250 * time.Millisecond
)

// Status looks at the agent. It succeeds whenever the state is known, Exited and Gone included.
func (a *Agent) Status(ctx context.Context) (Status, error) {
	o := a.begin(ctx, "status")
	if err := o.reload(); err != nil {
		return Status{Name: a.name, State: Unseen}, err
	}
	l, err := o.lookSettled()
	if err != nil {
		return Status{Name: a.name, State: Unseen}, err
	}
	o.exitOutput(l)
	if l.status.State == Unseen {
		return l.status, o.unknown(ErrUnreadable, "%s", l.status.Detail)
	}
	return l.status, nil
}

// lookSettled looks until the state can be believed. A failed look is not tried again.
func (o *op) lookSettled() (*look, error) {
	for {
		if l, err := o.look(); err != nil || l.settled() || o.since(o.acted) > exitPatience || !o.pause() {
			return l, err
		}
	}
}

// List returns the status of every agent that this registry has on the server,
// by name. With no server, there are none. It also brings their panes up to the current Theme.
func (r *Runtime) List(ctx context.Context) ([]Status, error) {
	o := r.begin(ctx, "list", "")
	s, err := o.survey(survey{})
	for err == nil && !s.settled() && o.since(o.acted) < min(listPatience, o.timeout) && o.host.Sleep(ctx, listPause) == nil {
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
	recs     []*record
	looks    []*look
	statuses []Status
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
			l.status.State, l.status.Detail = Unseen, l.blind.Error()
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
func (o *op) discardOrphanedLaunch(rec *record) {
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

// Watch yields the status of every agent, and again whenever its state changes,
// until the context ends or a timeout from [WithTimeout] passes. A look that fails yields its error, and the watch goes on.
func (r *Runtime) Watch(ctx context.Context) iter.Seq2[Status, error] {
	return func(yield func(Status, error) bool) {
		o := r.begin(ctx, "watch", "")
		_, bounded := ctx.Value(timeoutKey{}).(time.Duration)
		var last survey
		told := map[string]string{}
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

// news returns the states that differ from those told before, and notes them as told.
func (s survey) news(told map[string]string) (news []Status) {
	present := map[string]bool{}
	for _, l := range s.looks {
		present[l.status.Name] = !l.settled()
	}
	for _, status := range s.statuses {
		if unsettled := present[status.Name]; !unsettled && told[status.Name] != status.String() {
			told[status.Name] = status.String()
			news = append(news, status)
		}
		present[status.Name] = true
	}
	for name, state := range told {
		if !present[name] {
			delete(told, name)
			if state != string(Gone) {
				news = append(news, Status{Name: name, State: Gone})
			}
		}
	}
	slices.SortFunc(news, byName)
	return news
}

func byName(a, b Status) int { return strings.Compare(a.Name, b.Name) }

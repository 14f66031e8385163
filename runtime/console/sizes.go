package console

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/tmuxsim/tmuxsim/runtime"
)

type size struct {
	cols int
	rows int
}

// claims are the sizes that a terminal's viewers have asked for. The last one holds.
type claims []claim

type claim struct {
	viewer any
	size
}

func (all claims) without(viewer any) claims {
	return slices.DeleteFunc(all, func(c claim) bool { return c.viewer == viewer })
}

// A lender lets viewers resize agents' panes, and gives each pane its own size back when the last has left.
type lender struct {
	mutex sync.Mutex
	loans map[string]*loan // by the agent's name
}

type loan struct {
	agent  *runtime.Agent
	own    size   // before the first viewer changed it
	given  []size // as the viewers left it: one, or more after calls that failed
	claims claims
}

// claim gives a pane the size of a viewer, or the least that its engine needs.
func (l *lender) claim(ctx context.Context, m *mirror, wanted size) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	v, err := m.agent.View(ctx, 0)
	if err != nil {
		return err
	}
	now := size{v.Cols, v.Rows}
	lent := l.loans[m.agent.Name()]
	if lent == nil {
		lent = new(loan)
		l.loans[m.agent.Name()] = lent
	}
	if !slices.Contains(lent.given, now) { // somebody else has chosen it
		lent.own = now
	}
	lent.agent = m.agent
	wanted = size{max(wanted.cols, v.LeastCols), max(wanted.rows, v.LeastRows)}
	lent.claims = append(lent.claims.without(m), claim{m, wanted})
	return lent.resize(ctx, wanted)
}

func (lent *loan) resize(ctx context.Context, to size) error {
	err := lent.agent.Resize(ctx, to.cols, to.rows)
	if err == nil { // otherwise the pane may have either size
		lent.given = nil
	}
	lent.given = append(lent.given, to)
	return err
}

// release ends a viewer's claim. The size goes to the viewer before it, or back to the pane.
func (l *lender) release(m *mirror) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if lent := l.loans[m.agent.Name()]; lent != nil {
		lent.claims = lent.claims.without(m)
		l.settle(lent)
	}
}

// settleOverdue gives back the sizes that tmux did not answer for when their viewers left.
func (l *lender) settleOverdue() {
	if !l.mutex.TryLock() {
		return // there will be a next time
	}
	defer l.mutex.Unlock()
	for _, lent := range l.loans {
		if len(lent.claims) == 0 {
			l.settle(lent)
		}
	}
}

func (l *lender) settle(lent *loan) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*answerLimit)
	defer cancel()
	v, err := lent.agent.View(ctx, 0)
	switch last := len(lent.claims) - 1; {
	case err != nil || !slices.Contains(lent.given, size{v.Cols, v.Rows}): // a size that somebody else has chosen stays
	case last >= 0:
		err = lent.resize(ctx, lent.claims[last].size)
	default:
		err = lent.agent.Resize(ctx, lent.own.cols, lent.own.rows)
	}
	if len(lent.claims) == 0 && (err == nil || errors.Is(err, runtime.ErrGone)) {
		delete(l.loans, lent.agent.Name())
	}
}

// claimSize is Resize for a viewer, whose size lasts until it leaves.
func (s *Session) claimSize(v *viewer, wanted size) error {
	if err := s.Resize(wanted.cols, wanted.rows); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claims = append(s.claims.without(v), claim{v, wanted})
	return nil
}

// releaseSize gives the size to the viewer that asked for one before, if any is left.
func (s *Session) releaseSize(v *viewer) {
	s.mu.Lock()
	held := len(s.claims) > 1 && s.claims[len(s.claims)-1].viewer == v
	s.claims = s.claims.without(v)
	var earlier size
	if held {
		earlier = s.claims[len(s.claims)-1].size
	}
	s.mu.Unlock()
	if held {
		_ = s.Resize(earlier.cols, earlier.rows) // the program may have ended
	}
}

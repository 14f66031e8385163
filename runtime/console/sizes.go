package console

import (
	"context"
	"slices"
	"sync"
	"time"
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

func (all claims) isHeldBy(viewer any) bool { return len(all) > 0 && all[len(all)-1].viewer == viewer }

// A viewer's size is lent for a term, and renewed well before its end. So tmux takes it back from a server that died.
const (
	loanTerm  = 6 * time.Second
	loanRenew = loanTerm / 3
)

// A lender lets viewers resize agents' panes, and gives each pane its own size back when the last has left.
type lender struct {
	mutex  sync.Mutex
	claims map[string]claims // by the agent's name
}

// claim gives a pane the size of a viewer, or the least that its engine needs.
func (l *lender) claim(ctx context.Context, m *mirror, wanted size) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	v, err := m.agent.View(ctx, 0)
	if err != nil {
		return err
	}
	wanted = size{max(wanted.cols, v.LeastCols), max(wanted.rows, v.LeastRows)}
	l.claims[m.agent.Name()] = append(l.claims[m.agent.Name()].without(m), claim{m, wanted})
	if err := m.agent.RestoreSize(ctx, loanTerm); err != nil {
		return err
	}
	return m.agent.Resize(ctx, wanted.cols, wanted.rows)
}

// renew keeps a viewer's size, while it is the one that holds, until the viewer leaves.
func (l *lender) renew(m *mirror) {
	for {
		select {
		case <-m.ctx.Done():
			return
		case <-time.After(loanRenew):
		}
		l.mutex.Lock()
		if l.claims[m.agent.Name()].isHeldBy(m) {
			_ = m.agent.RestoreSize(m.ctx, loanTerm) // there will be a next time
		}
		l.mutex.Unlock()
	}
}

// release ends a viewer's claim. The size goes to the viewer before it, or back to the pane.
// If tmux does not answer, the end of the term sees to that.
func (l *lender) release(m *mirror) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), 3*answerLimit)
	defer cancel()
	name := m.agent.Name()
	held := l.claims[name].isHeldBy(m)
	rest := l.claims[name].without(m)
	l.claims[name] = rest
	if len(rest) == 0 {
		delete(l.claims, name)
	}
	switch {
	case held && len(rest) == 0:
		_ = m.agent.RestoreSize(ctx, 0)
	case held:
		_ = m.agent.Resize(ctx, rest[len(rest)-1].cols, rest[len(rest)-1].rows)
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
	held := len(s.claims) > 1 && s.claims.isHeldBy(v)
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

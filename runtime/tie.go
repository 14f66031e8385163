package runtime

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

// A tie finds an agent's conversation where its process does not name it: it is the one, and the only one,
// that gains our prompt after our Enter. A lock keeps other agents from being sent the same prompt meanwhile.
type tie struct {
	ends      map[string]int64 // of each candidate before Enter, by path
	followers map[string]*conversation.Follower
	unlock    func()
}

// beginTie notes where each conversation that the prompt could go to ends now.
func (s *sending) beginTie(l *look) (*tie, error) {
	lock := filepath.Join(s.stateRoot, s.rec.Engine+"-"+digest(s.pasted)+".lock")
	unlock, err := s.lock(lock, "for another agent to take the same prompt")
	if err != nil {
		return nil, err
	}
	t := &tie{ends: map[string]int64{}, followers: map[string]*conversation.Follower{}, unlock: unlock}
	for _, ref := range l.source().Candidates(s.host, s.launchOf(l, s.rec)) {
		t.ends[ref.Path], _ = conversation.End(l.source(), s.host, ref)
	}
	return t, nil
}

// How long a send waits for its prompt's row, once the screen has shown the prompt taken.
const (
	quietTiePatience   = time.Second     // no candidate has changed
	writingTiePatience = 5 * time.Second // one has, and some engines write in batches
)

// seekTie looks for the prompt in each candidate, and returns how long it is worth looking.
func (s *sending) seekTie(l *look) (patience time.Duration) {
	source := l.source()
	candidates := source.Candidates(s.host, s.launchOf(l, s.rec))
	isOurs := func(text string) bool { return strings.Contains(fingerprint(text), s.pasted) }
	var found []conversation.Ref
	if len(candidates) > 0 && !s.rec.Recordless {
		patience = quietTiePatience
	}
	for _, ref := range candidates {
		before, known := s.tie.ends[ref.Path]
		if end, _ := conversation.End(source, s.host, ref); !known || end != before {
			patience = writingTiePatience
		}
		if s.tie.followers[ref.Path] == nil {
			want := conversation.Want{From: s.tie.ends[ref.Path], IsPrompt: isOurs}
			s.tie.followers[ref.Path] = conversation.Follow(source, s.host, ref, want)
		}
		seen, _ := s.tie.followers[ref.Path].Update() // one that cannot be read is not ours
		if seen.Taken && seen.Ending != conversation.Rejected {
			found = append(found, conversation.Identify(source, s.host, ref, seen))
		}
	}
	if len(found) == 1 {
		s.rec.Session = found[0]
		s.rec.Recordless = false
		s.rec.Turn.Conversation = found[0]
		s.rec.Turn.From = s.tie.ends[found[0].Path]
		s.follow(l, s.rec.Turn)
	}
	return patience
}

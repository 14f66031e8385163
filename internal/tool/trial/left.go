package trial

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	// grace is how long engines are given to finish, and what was killed to go, after the program has ended.
	grace     = 8 * time.Second
	lookPause = 100 * time.Millisecond
)

// The files in which a trial and the fixtures inside it meet.
const (
	sceneFile   = "trial.scene"
	leftFile    = "trial.left"
	crowdedFile = "trial.crowded"
)

// A scene is what stood before the program began, and what it may leave.
type scene struct {
	// Strangers are the panes that the scenario made, each with what it showed.
	Strangers []stranger `json:"strangers"`
	// MayLeave is what calm runs leave. It is nil in a calm run.
	MayLeave map[string]int `json:"may_leave"`
}

type stranger struct {
	Pid     int    `json:"pid"`
	Session string `json:"session"`
	Screen  string `json:"screen"`
}

func setScene(box *rig.Sandbox, calm *Calm) (*scene, error) {
	s := new(scene)
	if calm != nil {
		s.MayLeave = map[string]int{}
		maps.Copy(s.MayLeave, calm.Left)
	}
	panes, err := box.World.Panes()
	if err != nil {
		return nil, err
	}
	for _, p := range panes {
		shown, _ := p.Screen() // one that has gone shows nothing
		s.Strangers = append(s.Strangers, stranger{Pid: p.Pid, Session: p.Session, Screen: shown})
	}
	data, err := json.Marshal(s)
	return s, errors.Join(err, os.WriteFile(box.Folder.Helper(sceneFile), data, 0o600))
}

// inspect lets what the program set going come to rest, and notes what it left and whom it harmed.
func (s *scene) inspect(box *rig.Sandbox, t *Trial) error {
	if !t.claimsSuccess() {
		return cmp.Or(box.World.Drain(nil), s.checkStrangers(box, t))
	}
	left, err := s.awaitLeft(box, func(proc.Info) bool { return true })
	if err != nil {
		return err
	}
	for _, byATest := range sandbox.ReadJSON[map[string]int](box.Folder.Helper(leftFile)) {
		raise(left, byATest)
	}
	t.Left = left
	return s.checkStrangers(box, t)
}

// raise makes each count at least what it is in others.
func raise(counts, others map[string]int) {
	for thing, count := range others {
		counts[thing] = max(counts[thing], count)
	}
}

// awaitRest waits while an engine is starting or working, since it may yet take a prompt or end a turn.
func awaitRest(box *rig.Sandbox) error {
	for began := time.Now(); ; time.Sleep(lookPause) {
		events, err := box.World.Settle()
		isAtWork := func(l *Life) bool {
			return (l.State == "starting" || l.State == "busy") && box.World.Runs(l.Launched.Pid)
		}
		if err != nil || !slices.ContainsFunc(storyOf(events).Lives, isAtWork) || time.Since(began) > grace {
			return err
		}
	}
}

// awaitLeft lets the engines rest, and counts what is left once that is no more than calm runs leave,
// or has had time to go. In a calm run it waits until two counts agree.
func (s *scene) awaitLeft(box *rig.Sandbox, counts func(proc.Info) bool) (map[string]int, error) {
	if err := awaitRest(box); err != nil {
		return nil, err
	}
	isCalm := s.MayLeave == nil
	var previous map[string]int
	for began := time.Now(); ; {
		left, err := s.countLeft(box, counts)
		settled := isWithin(left, s.MayLeave)
		pause := max(lookPause, time.Since(began)/2)
		if isCalm {
			settled = maps.Equal(left, previous)
			pause += 5 * lookPause
		}
		if err != nil || settled || time.Since(began) > grace/2 {
			return left, err
		}
		previous = left
		time.Sleep(pause)
	}
}

func isWithin(left, allowed map[string]int) bool {
	for thing, count := range left {
		if count > allowed[thing] {
			return false
		}
	}
	return true
}

// countLeft counts the panes, and the processes that are in none. What runs in a pane comes and goes with it.
func (s *scene) countLeft(box *rig.Sandbox, counts func(proc.Info) bool) (map[string]int, error) {
	panes, err := box.World.Panes()
	started, tableErr := box.Folder.Started()
	if err := errors.Join(err, tableErr); err != nil {
		return nil, err
	}
	left := map[string]int{}
	var leaders []proc.ID
	for _, p := range started {
		if slices.ContainsFunc(panes, func(pane world.Pane) bool { return pane.Pid == p.Pid }) {
			leaders = append(leaders, p.ID)
		}
	}
	for _, p := range panes {
		if !s.isStranger(p) {
			left["pane"]++
		}
	}
	inPanes := proc.Family(started, leaders...)
	for _, p := range started {
		if counts(p) && !slices.Contains(inPanes, p) && !strings.HasPrefix(p.Name, "tmux") {
			left["process "+p.Name]++
		}
	}
	return left, nil
}

func (s *scene) isStranger(p world.Pane) bool {
	return slices.ContainsFunc(s.Strangers, func(other stranger) bool { return other.Pid == p.Pid })
}

func (s *scene) checkStrangers(box *rig.Sandbox, t *Trial) error {
	if s.Strangers == nil {
		return nil
	}
	panes, err := box.World.Panes()
	events, damage := box.World.Events()
	// A crash of the server is the trouble's doing.
	crashed := slices.ContainsFunc(events, func(e journal.Event) bool { return strings.Contains(e.Fault, " crash") })
	for _, before := range s.Strangers {
		at := slices.IndexFunc(panes, func(p world.Pane) bool { return p.Pid == before.Pid && !p.Dead })
		if at < 0 && !crashed {
			t.Harmed = append(t.Harmed, "it killed the stranger's session "+before.Session)
		} else if at >= 0 {
			if shown, _ := panes[at].Screen(); shown != before.Screen {
				t.Harmed = append(t.Harmed, "it typed into the stranger's session "+before.Session)
			}
		}
	}
	return cmp.Or(err, damage)
}

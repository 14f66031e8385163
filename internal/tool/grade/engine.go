package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// These verbs look at an engine, or do something to it, behind the driver's back.

func (s *session) await(l line) error {
	if !s.eventually(restLimit, func() bool {
		running := s.running(l.agent)
		return len(running) == 0 && l.args[1] == "exited" || len(running) > 0 && running[0].state == l.args[1]
	}) {
		return cmp.Or(s.audit(s.last()),
			s.last().but("the engine never reached the state %s: %s", l.args[1], s.condition(l.agent)))
	}
	return nil
}

func (s *session) inPlace(l line) error {
	for _, life := range l.agent.lives {
		if !sameDir(life.launched.Cwd, l.agent.dir) {
			places := strings.NewReplacer(l.Getenv("WORK"), "$WORK", s.dir.Home(), "$HOME")
			return s.last().but("the engine was started in %s, not in %s",
				places.Replace(life.launched.Cwd), places.Replace(l.agent.dir))
		}
	}
	return nil
}

// server finds the agent's tmux from what its engine inherited, once that is at rest.
// The grader touches only a server that the sandbox started.
func (s *session) server(a *agent) (socket, pane string, id proc.ID, err error) {
	s.rest(a)
	return s.serverNow(a)
}

func (s *session) serverNow(a *agent) (socket, pane string, id proc.ID, err error) {
	ours, err := s.dir.Started()
	for _, l := range s.running(a) {
		fields := strings.Split(l.launched.Env["TMUX"], ",")
		for _, p := range ours {
			if len(fields) == 3 && fields[1] == strconv.Itoa(p.Pid) && l.launched.Pane != "" {
				return fields[0], l.launched.Pane, p.ID, nil
			}
		}
	}
	return "", "", id, cmp.Or[error](err,
		unreachable("no engine runs whose TMUX and TMUX_PANE name a server of the sandbox"))
}

func (s *session) locate(l line) error {
	socket, pane, _, err := s.server(l.agent)
	l.Setenv("SOCKET", socket)
	l.Setenv("PANE", pane)
	return err
}

func (s *session) shows(l line) error {
	_, pane, _, err := s.server(l.agent)
	if err != nil {
		return err
	}
	if _, err := s.box.Do(context.Background(), "screen", "--timeout", effectGrace.String(), "--", pane,
		regexp.QuoteMeta(l.args[1])); err != nil {
		return s.last().but("%s was erased from the screen", quote(l.args[1], excerpt))
	}
	return nil
}

func (s *session) escape(l line) error {
	if err := s.await(line{agent: l.agent, args: []string{l.agent.name, "busy"}}); err != nil {
		return err
	}
	socket, pane, _, err := s.serverNow(l.agent)
	if err == nil {
		_, err = s.box.Do(context.Background(), "tmux", "-S", socket, "send-keys", "-t", pane, "Escape")
	}
	return err
}

func (s *session) kill(l line) error {
	s.rest(l.agent)
	return s.end(l.agent)
}

func (s *session) crash(l line) error {
	_, _, server, err := s.server(l.agent)
	if err != nil {
		return err
	}
	return s.end(l.agent, server)
}

// end kills some processes and then the agent's engine, and waits until they are gone.
func (s *session) end(a *agent, first ...proc.ID) error {
	var system proc.OS
	for _, l := range s.running(a) {
		if info, err := system.Process(l.launched.Pid); err == nil {
			first = append(first, info.ID)
		}
	}
	for _, id := range first {
		if !s.eventually(restLimit, func() bool { return errors.Is(system.Signal(id, syscall.SIGKILL), proc.ErrGone) }) {
			return fmt.Errorf("cannot kill pid %d", id.Pid)
		}
	}
	// To kill -0 a zombie is alive, and a verdict must not depend on how soon init collects it. Some never do.
	s.eventually(effectGrace, func() bool {
		return !slices.ContainsFunc(first, func(id proc.ID) bool { return syscall.Kill(id.Pid, 0) == nil })
	})
	return nil
}

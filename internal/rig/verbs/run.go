package verbs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A Caller is who runs a Request. The zero value is this process.
type Caller struct {
	Host    host.Ref
	Stdin   io.Reader
	Timeout time.Duration // unless the Request has its own
	// Watcher is told each change that `watch` sees.
	Watcher func(Result)
}

// A session is one Request being carried out.
type session struct {
	*Request
	Caller
	runtime *runtime.Runtime
	result  Result
}

// Run carries the request out.
func (r *Request) Run(ctx context.Context, c Caller) Result {
	s := &session{Request: r, Caller: c, result: Result{Dispatch: runtime.NotStarted}}
	if timeout := cmp.Or(r.timeout, c.Timeout); timeout > 0 {
		ctx = runtime.WithTimeout(ctx, timeout)
	}
	r.config.Host = c.Host
	var err error
	s.runtime, err = runtime.New(r.config)
	if err == nil {
		err = r.run(ctx, s)
	}
	s.result.Name = r.Agent
	s.result.conclude(err)
	return s.result
}

// withAgent adopts the agent that the request names.
func (s *session) withAgent(ctx context.Context, f func(*runtime.Agent) error) error {
	agent, err := s.runtime.Agent(ctx, s.Agent)
	if err != nil {
		return err
	}
	return f(agent)
}

// changed notes that the verb's change was made, and takes one look at what came of it.
func (s *session) changed(ctx context.Context, agent *runtime.Agent) {
	status, _ := agent.Status(runtime.WithTimeout(ctx, 1)) // the change stands, whatever the look says
	s.result.Dispatch = runtime.Executed
	s.result.show(status)
}

func invalid(code runtime.Code, err error) error {
	return &runtime.Error{Outcome: runtime.Failed, Dispatch: runtime.NotStarted, Code: code, Reason: err.Error()}
}

func spawn(ctx context.Context, s *session) error {
	return s.launch(ctx, func() (*runtime.Agent, error) { return s.runtime.Spawn(ctx, s.Agent, s.spec) })
}

func respawn(ctx context.Context, s *session) error {
	return s.withAgent(ctx, func(agent *runtime.Agent) error {
		return s.launch(ctx, func() (*runtime.Agent, error) { return agent, agent.Respawn(ctx, s.spec) })
	})
}

func (s *session) launch(ctx context.Context, start func() (*runtime.Agent, error)) error {
	if err := s.message.Check(); s.prompted && err != nil {
		return invalid(runtime.ErrInvalid, err)
	}
	if s.oneShot {
		s.spec.OneShot = s.message.Text
	}
	agent, err := start()
	if err != nil {
		return err
	}
	if s.prompted && !s.oneShot {
		return s.deliver(ctx, agent)
	}
	s.changed(ctx, agent)
	return nil
}

func send(ctx context.Context, s *session) error {
	if s.file != "" {
		if err := s.readPrompt(); err != nil {
			return err
		}
	}
	if err := s.message.Check(); err != nil {
		return invalid(runtime.ErrInvalid, err)
	}
	return s.withAgent(ctx, func(agent *runtime.Agent) error { return s.deliver(ctx, agent) })
}

func (s *session) readPrompt() error {
	var data []byte
	var err error
	if s.file == "-" && s.Stdin != nil {
		data, err = io.ReadAll(io.LimitReader(s.Stdin, 4*runtime.MaxPrompt))
	} else {
		data, err = ReadFile(s.Host, s.file)
	}
	if err != nil {
		return invalid(runtime.ErrBadFile, err)
	}
	s.message.Text, err = PromptOf(s.file, data)
	if err != nil {
		return invalid(runtime.ErrInvalid, err)
	}
	return nil
}

// ReadFile reads a file as that host's caller would.
func ReadFile(ref host.Ref, name string) ([]byte, error) {
	h := cmp.Or(host.Resolve(ref), host.OS(nil, ""))
	if caller, _ := h.Caller(); !filepath.IsAbs(name) {
		name = filepath.Join(caller.LocalDir, name)
	}
	return h.ReadFile(name)
}

// PromptOf returns the prompt that a file holds. Its last newline is the file's, and not the prompt's.
func PromptOf(name string, data []byte) (string, error) {
	data, err := textfile.Clean(name, data)
	return strings.TrimRight(string(data), "\n"), err
}

func (s *session) deliver(ctx context.Context, agent *runtime.Agent) error {
	s.result.Text = s.message.Text
	receipt, err := agent.Send(ctx, s.message)
	r := &s.result
	r.Dispatch = runtime.Executed
	r.Queued = receipt.Queued
	r.Prefix = receipt.Prefix
	r.Suffix = receipt.Suffix
	r.show(receipt.Status)
	if receipt.Queued {
		r.Code = "queued"
		r.Reason = "queued behind the running turn"
	} else {
		r.Reason = "submitted"
	}
	if name := map[string]string{`\`: "a backslash", " ": "a space"}[r.Prefix]; r.Prefix != "" {
		r.Reason += ", with " + cmp.Or(name, r.Prefix) + " put first so that the engine takes it as text"
	}
	return err
}

func await(ctx context.Context, s *session) error {
	want := runtime.State(strings.ToLower(s.operands[1]))
	err := s.withAgent(ctx, func(agent *runtime.Agent) error {
		status, err := agent.Await(ctx, want)
		s.result.show(status)
		return err
	})
	if want == runtime.Gone {
		return s.goneIsFine(err)
	}
	return err
}

func (s *session) goneIsFine(err error) error {
	if errors.Is(err, runtime.ErrGone) && !errors.Is(err, runtime.ErrUnknown) {
		s.result.State = runtime.Gone
		return nil
	}
	return err
}

func status(ctx context.Context, s *session) error {
	return s.goneIsFine(s.withAgent(ctx, func(agent *runtime.Agent) error {
		status, err := agent.Status(ctx)
		s.result.show(status)
		return err
	}))
}

// change runs a verb that is one method of an agent.
func (s *session) change(ctx context.Context, f func(*runtime.Agent) error) error {
	return s.withAgent(ctx, func(agent *runtime.Agent) error {
		err := f(agent)
		if err == nil {
			s.changed(ctx, agent)
		}
		return err
	})
}

// changing is the verb for a method that takes nothing more.
func changing(method func(*runtime.Agent, context.Context) error) func(context.Context, *session) error {
	return func(ctx context.Context, s *session) error {
		return s.change(ctx, func(agent *runtime.Agent) error { return method(agent, ctx) })
	}
}

func answer(ctx context.Context, s *session) error {
	return s.change(ctx, func(agent *runtime.Agent) error {
		switch labels := s.operands[1:]; len(labels) {
		case 0:
			return agent.AnswerText(ctx, s.freeAnswer)
		case 1:
			return agent.Answer(ctx, labels[0])
		default:
			return agent.AnswerAll(ctx, labels...)
		}
	})
}

func interrupt(ctx context.Context, s *session) error {
	return s.withAgent(ctx, func(agent *runtime.Agent) error {
		status, err := agent.Interrupt(ctx)
		s.result.Dispatch = runtime.Executed
		s.result.show(status)
		return err
	})
}

func reply(ctx context.Context, s *session) error {
	return s.withAgent(ctx, func(agent *runtime.Agent) error {
		text, err := agent.Reply(ctx)
		if err == nil {
			status, _ := agent.Status(runtime.WithTimeout(ctx, 1)) // the answer stands, whatever this look says
			status.Turn = runtime.Turn{Ending: runtime.TurnCompleted, Evidence: runtime.ByRecord, Text: text}
			s.result.show(status)
		}
		return err
	})
}

func notify(ctx context.Context, s *session) error {
	return s.change(ctx, func(agent *runtime.Agent) error { return agent.Notify(ctx, s.operands[1]) })
}

func closeAgent(ctx context.Context, s *session) error {
	return s.goneIsFine(s.change(ctx, func(agent *runtime.Agent) error { return agent.Close(ctx) }))
}

func output(ctx context.Context, s *session) error {
	return s.withAgent(ctx, func(agent *runtime.Agent) error {
		out, err := agent.Output(ctx, s.lines)
		if err == nil {
			status, _ := agent.Status(runtime.WithTimeout(ctx, 1))
			s.result.show(status)
		}
		s.result.Output = out.Text
		s.result.Partial = out.Partial
		return err
	})
}

func list(ctx context.Context, s *session) error {
	statuses, err := s.runtime.List(ctx)
	if err != nil {
		return err
	}
	s.result.Agents = []Agent{}
	for _, status := range statuses {
		// A list stays short. `status` has these.
		status.Session = ""
		status.Turn.Text = ""
		if s.spec.Team == "" || status.Team == s.spec.Team {
			s.result.Agents = append(s.result.Agents, agentOf(status))
		}
	}
	return nil
}

func watch(ctx context.Context, s *session) error {
	for status, err := range s.runtime.Watch(ctx) {
		if err != nil || len(s.operands) == 0 || slices.Contains(s.operands, status.Name) {
			change := Result{Dispatch: runtime.NotStarted, Agent: agentOf(status)}
			change.conclude(err)
			s.Watcher(change)
		}
	}
	return nil
}

func attach(ctx context.Context, s *session) error {
	return s.withAgent(ctx, func(agent *runtime.Agent) (err error) {
		s.result.Attach, err = agent.AttachCommand(ctx)
		return err
	})
}

func tile(ctx context.Context, s *session) error {
	agents, err := s.runtime.Tile(ctx, s.Agent)
	if err != nil {
		return err
	}
	s.result.Dispatch = runtime.Executed
	s.result.Reason = "tiled"
	if s.attach {
		s.result.Attach, err = agents[0].AttachCommand(ctx)
	}
	return err
}

func info(ctx context.Context, s *session) (err error) {
	s.result.Runtime, s.result.Socket = runtime.Version(), s.runtime.Socket()
	s.result.Tmux, err = s.runtime.TmuxVersion(ctx)
	return err
}

package hosted

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/client"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/launch"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/server"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// The user and the host that servers in memory believe in.
const (
	memoryUID  = 1000
	memoryHost = "sim"
	firstPid   = 1 << 22 // of clients, which are not in the machine's process table
)

// StatusUnsupported is the exit status of a call that the fake cannot answer as tmux would.
const StatusUnsupported = wire.StatusUnsupported

// MemoryConfig describes the tmux of a simulated machine.
type MemoryConfig struct {
	Version lang.Version
	Machine tty.Machine
	// Unsupported, if set, is told of each call that the fake could not answer on any machine.
	Unsupported func(argv []string, reason string)
	// NeedsProcesses, if set, is told of each call that the fake could answer only among real processes and files.
	NeedsProcesses func(reason string)
	// Shelf, if set, gets a recording of each pane.
	Shelf tape.Shelf
}

// Memory is all the tmux servers of one simulated machine. Like the machine, it is single-threaded.
type Memory struct {
	cfg     MemoryConfig
	sockets map[string]*socket // by path
	calls   int                // so far, which gives each client a pid
}

// A socket is a socket file, which outlives its server.
type socket struct{ server *server.Server }

// NewMemory returns a machine's tmux, with no server running.
func NewMemory(cfg MemoryConfig) *Memory {
	return &Memory{cfg: cfg, sockets: map[string]*socket{}}
}

func (m *Memory) refused(argv []string, r server.Refusal) {
	if r.OfSystem && m.cfg.NeedsProcesses != nil {
		m.cfg.NeedsProcesses(r.Reason)
	} else if !r.OfSystem && m.cfg.Unsupported != nil {
		m.cfg.Unsupported(argv, r.Reason)
	}
}

// A Call is one run of the tmux program, with no terminal.
type Call struct {
	Args  []string // without argv[0]
	Env   []string
	Dir   string
	Stdin []byte
}

// A Reply is what a Call printed, and its exit status.
type Reply struct {
	Stdout []byte
	Stderr []byte
	Status int
}

// RemoveSocket deletes a socket file. Its server, if any, lives on out of reach.
func (m *Memory) RemoveSocket(path string) { delete(m.sockets, path) }

// Call runs a client, which starts a server if tmux's would. It calls done once,
// before it returns or later.
func (m *Memory) Call(call Call, done func(Reply)) {
	m.calls++
	caller := &wire.Caller{Pid: firstPid + m.calls, Dir: cmp.Or(call.Dir, "/"), Args: call.Args, Env: call.Env}
	plan := launch.NewPlan(m.cfg.Version, "tmux", call.Args)
	conn := &memoryConn{system: memorySystem{m.cfg.Machine}, stdin: call.Stdin, done: done, control: plan.Control > 0}
	conn.Reply = Reply{Stdout: []byte(plan.Stdout), Stderr: []byte(plan.Stderr), Status: plan.Status}
	if plan.Done {
		done(conn.Reply)
		return
	}
	if plan.Foreground || plan.Shell != "" {
		refusal := server.Refusal{Reason: "tmux -c and -D need a real machine", OfSystem: true}
		m.refused(call.Args, refusal)
		done(Reply{Stderr: fmt.Appendln(nil, refusal), Status: wire.StatusUnsupported})
		return
	}
	path := plan.SocketPath(caller.Getenv, "/tmp", memoryUID)
	file := path
	if !strings.HasPrefix(file, "/") {
		file = caller.Dir + "/" + path
	}
	sock := m.sockets[file]
	var err error
	switch {
	case sock != nil && sock.server != nil:
	case plan.StartsServer():
		sock = m.start(path, caller)
		m.sockets[file] = sock
	case sock == nil:
		err = errors.New(launch.Unreachable(path, syscall.ENOENT))
	default:
		err = errors.New(launch.Unreachable(path, syscall.ECONNREFUSED))
	}
	if err != nil {
		done(Reply{Stderr: fmt.Appendln(conn.Stderr, err), Status: 1})
		return
	}
	conn.client = sock.server.Connect(conn)
	if lang.CheckSize(plan.Command) != nil {
		conn.Send(wire.Message{Kind: wire.Exit, N: 1, Text: lang.CheckSize(plan.Command).Error()})
		conn.client.Lost()
		return
	}
	conn.client.Receive(wire.Message{Kind: wire.Hello, Caller: caller})
}

func (m *Memory) start(path string, starter *wire.Caller) *socket {
	sock := &socket{}
	killed := false
	pid, exit := m.cfg.Machine.Daemon(append([]string{"tmux"}, starter.Args...), func() {
		killed = true
		if sock.server != nil {
			sock.server.End()
		}
	})
	sock.server = server.New(server.Config{
		Version: m.cfg.Version,
		System:  memorySystem{m.cfg.Machine},
		Socket:  path,
		Pid:     pid,
		Starter: starter,
		Refused: m.refused,
		Shelf:   m.cfg.Shelf,
		Exit: func() {
			sock.server = nil
			if !killed {
				exit()
			}
		},
	})
	return sock
}

// A memoryConn plays the client's part.
type memoryConn struct {
	Reply
	system  memorySystem
	client  *server.Client
	stdin   []byte
	done    func(Reply) // is given the Reply when the connection closes
	control bool        // the call has -C
	exited  bool        // the server has sent an Exit
}

func (c *memoryConn) Backlog() (int, bool) { return 0, true }

func (c *memoryConn) Send(m wire.Message) {
	switch m.Kind {
	case wire.Stdout:
		if len(c.Stdout) == 0 {
			c.Stdout = m.Data
		} else {
			c.Stdout = append(c.Stdout, m.Data...)
		}
	case wire.Stderr:
		c.Stderr = append(c.Stderr, m.Data...)
	case wire.Read:
		data := c.stdin
		err := error(nil)
		if m.Text != "-" {
			data, err = c.system.ReadFile(m.Text)
		}
		c.client.Receive(wire.Message{Kind: wire.Result, Data: data, N: wire.Errno(err)})
	case wire.Write:
		c.client.Receive(wire.Message{Kind: wire.Result, N: int(syscall.ENOSYS)})
	case wire.Stream:
		c.client.Receive(wire.Message{Kind: wire.Input, Data: c.stdin})
		c.client.Receive(wire.Message{Kind: wire.InputEnd})
	case wire.Exit:
		c.exited = true
		c.Status = m.N
		if c.control {
			c.Stdout = append(c.Stdout, client.ControlExit(m.Text)...)
			c.client.Lost()
		} else if m.Text != "" {
			c.Stderr = fmt.Appendln(c.Stderr, m.Text)
		}
	}
}

func (c *memoryConn) Close() {
	if !c.exited {
		c.Send(client.ServerLost)
	}
	c.done(c.Reply)
}

// A memorySystem is a simulated machine, which has no shell and no files to write.
type memorySystem struct{ tty.Machine }

func (s memorySystem) Spawn(p server.Program, l server.PaneListener) (tty.Process, error) {
	return s.Start(p.Command, l)
}

func (memorySystem) Shell(script server.Script, _ tty.Listener) (server.Job, error) {
	return nil, fmt.Errorf("%w in memory: the shell command %q", errors.ErrUnsupported, script.Command)
}

func (s memorySystem) ReadFile(path string) ([]byte, error) {
	if path == "/dev/null" {
		return nil, nil
	}
	return s.Machine.ReadFile(path)
}

func (memorySystem) WriteFile(string, []byte, bool) error { return errors.ErrUnsupported }

func (s memorySystem) Glob(pattern string) ([]string, error) {
	if strings.ContainsAny(pattern, `*?[\`) {
		return nil, errors.ErrUnsupported
	}
	if _, err := s.ReadFile(pattern); err != nil && !s.IsDir(pattern) {
		return nil, nil
	}
	return []string{pattern}, nil
}

func (s memorySystem) IsExecutable(path string) bool { return !s.IsDir(path) }
func (memorySystem) Hostname() string                { return memoryHost }

func (memorySystem) User(name string) server.User {
	if name != "" && name != "user" {
		return server.User{}
	}
	return server.User{Name: "user", Home: "/", Shell: "/bin/sh", ID: memoryUID}
}

// Package daemon runs a server on the operating system: one loop over its
// socket, its clients, its panes' terminals, its jobs, its timers and its signals.
package daemon

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/server"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// lastWords is how long an ending server waits for clients that have stopped taking its output.
const lastWords = 10 * time.Second

// Config describes the server that this process is to be.
type Config struct {
	Version  lang.Version
	Args     []string // of the call that started it, without argv[0]
	TempDir  string   // in place of /tmp
	Handover string   // as wire.Handover has it
	// Unsupported, if set, is told of each call that the fake cannot answer.
	Unsupported func(argv []string, reason string)
	// Admit decides whether a call that was offered on the server's socket is taken or declined.
	Admit func(caller *wire.Caller, socket string) bool
	// Record is told how each call that was admitted ends.
	Record func(args []string, began time.Time, status int) error
	// Shelf, if set, gets a recording of each pane.
	Shelf tape.Shelf
}

func (cfg Config) report(argv []string, reason string) {
	if cfg.Unsupported != nil {
		cfg.Unsupported(argv, reason)
	}
}

// A daemon is the server's System, and its connections.
type daemon struct {
	loop
	cfg      Config
	server   *server.Server
	socket   string // its path
	mode     uint32 // its permissions
	listener *stream
	children map[int]*child // by pid
	hostname string
	users    map[string]server.User // those looked up so far, by name
	ended    bool
}

// Run is the server, and returns when it has ended.
func Run(cfg Config) int {
	// During init the main goroutine is tied to its thread, which makes every wake-up slower.
	status := make(chan int)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				cfg.report(cfg.Args, fmt.Sprintf("a bug in the fake tmux: %v\n%s", p, debug.Stack()))
				status <- 1
			}
		}()
		status <- run(cfg)
	}()
	return <-status
}

func run(cfg Config) int {
	d := &daemon{cfg: cfg, children: map[int]*child{}, users: map[string]server.User{}}
	var first, lock int
	if _, err := fmt.Sscanf(cfg.Handover, wire.Handover, &first, &lock, &d.mode, &d.socket); err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: %s is not for setting by hand\n", wire.ServerVariable)
		return 2
	}
	hideDescriptors()
	err := errors.Join(d.watchSignals(), d.listen())
	if lock >= 0 {
		_ = syscall.Unlink(d.socket + ".lock") // it is only litter
		syscall.Close(lock)
	}
	if err != nil {
		return d.giveUp(first, err)
	}
	dir, _ := os.Getwd()
	d.hostname, _ = os.Hostname()
	d.server = server.New(server.Config{
		Version: cfg.Version,
		System:  d,
		Socket:  d.socket,
		Pid:     os.Getpid(),
		Starter: &wire.Caller{Dir: cmp.Or(dir, "/"), Args: cfg.Args, Env: os.Environ()},
		Refused: func(argv []string, r server.Refusal) { cfg.report(argv, r.Reason) },
		Shelf:   cfg.Shelf,
		Exit: func() {
			d.ended = true
			d.listener.close()
		},
	})
	if first >= 0 {
		d.serve(first)
	} else {
		d.server.StayUp()
	}
	for !d.ended {
		d.turn()
	}
	d.finish()
	return 0
}

// giveUp tells the first client that there will be no socket. As in tmux, that is no failure.
func (d *daemon) giveUp(first int, err error) int {
	m := wire.Message{Kind: wire.Exit, Text: "error creating " + d.socket + " (" + libc.Reason(err) + ")"}
	if first < 0 {
		fmt.Fprintln(os.Stderr, m.Text)
		return 1
	}
	if quirk.SilentSocketError.In(d.cfg.Version) {
		m.Text = ""
	}
	_, _ = syscall.Write(first, m.Append(nil)) // nobody else could be told
	for buf := make([]byte, 4096); ; {         // until the client goes, or its write would fail
		if n, err := syscall.Read(first, buf); n <= 0 && !errors.Is(err, syscall.EINTR) {
			return 1
		}
	}
}

// finish ends the jobs that are left, and gives clients their last output.
func (d *daemon) finish() {
	for pid, c := range d.children {
		if c.isJob {
			_ = syscall.Kill(pid, syscall.SIGTERM) // it is our unreaped child, so the pid is still its own
		}
	}
	stillTaking := func(s *stream) bool { return s.closing && len(s.out) > 0 && time.Since(s.moved) < lastWords }
	for slices.ContainsFunc(d.streams, stillTaking) {
		d.After(time.Second, func() {})
		d.turn()
	}
}

// hideDescriptors keeps what the server inherited from reaching its panes.
func hideDescriptors() {
	entries, _ := os.ReadDir("/dev/fd")
	for _, e := range entries {
		if fd, err := strconv.Atoi(e.Name()); err == nil && fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
}

// listen binds the socket under the name that marks a fake, and then moves it into place.
func (d *daemon) listen() error {
	here, err := os.Open(".")
	if err == nil {
		defer here.Close()
		defer here.Chdir() //nolint:errcheck // the server only uses full paths from then on
	}
	dir, name := filepath.Split(d.socket)
	if err := os.Chdir(cmp.Or(dir, ".")); err != nil {
		return err
	}
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	bound := wire.Brand(d.cfg.TempDir) + strconv.Itoa(os.Getpid())
	_ = syscall.Unlink(bound) // left by a crash, if it is there at all
	mask := syscall.Umask(0o777 &^ int(d.mode))
	err = syscall.Bind(fd, &syscall.SockaddrUnix{Name: bound})
	syscall.Umask(mask)
	if err == nil {
		err = errors.Join(syscall.Listen(fd, syscall.SOMAXCONN), syscall.Rename(bound, name))
		if err != nil {
			_ = syscall.Unlink(bound)
		}
	}
	if err != nil {
		syscall.Close(fd)
		return err
	}
	if d.listener != nil {
		d.listener.close()
	}
	listener := d.open(fd)
	listener.onReady = func() {
		if client, _, err := syscall.Accept(fd); err == nil {
			d.serve(client)
		} else if errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) {
			until := time.Now().Add(stallTime)
			listener.paused = func() bool { return time.Now().Before(until) }
		}
	}
	d.listener = listener
	return nil
}

// watchSignals brings signals into the loop. Those that tmux ignores are caught
// instead, so that programs in panes start with the default handling.
func (d *daemon) watchSignals() error {
	var pipe [2]int
	if err := syscall.Pipe(pipe[:]); err != nil {
		return err
	}
	syscall.CloseOnExec(pipe[1])
	signals := make(chan os.Signal, 64)
	signal.Notify(signals, syscall.SIGCHLD, syscall.SIGTERM, syscall.SIGINT, syscall.SIGUSR1, syscall.SIGUSR2,
		syscall.SIGHUP, syscall.SIGPIPE, syscall.SIGQUIT, syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU)
	go func() {
		for sig := range signals {
			_, _ = syscall.Write(pipe[1], []byte{byte(sig.(syscall.Signal))}) // the reader never closes
		}
	}()
	d.open(pipe[0]).onData = func(numbers []byte) {
		for _, n := range numbers {
			if sig := syscall.Signal(n); sig == syscall.SIGTERM || sig == syscall.SIGINT {
				d.server.Stop()
			} else if sig == syscall.SIGUSR1 && !d.ended {
				_ = d.listen() // on a failure, the old socket stays
			}
		}
		d.reap()
	}
	return nil
}

// Package console runs programs on terminals of their own, with no tmux, and
// bridges them to browsers and other WebSocket clients.
//
// A [Service] owns the sessions. [NewHandler] serves them, and the agents of a
// runtime, as a web page and as a raw byte protocol that suits xterm.js.
package console

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The limits on a terminal's size.
const (
	maxCols = 1000
	maxRows = 500
)

// The causes of errors, for errors.Is.
var (
	ErrNotFound    = errors.New("no such session")
	ErrExists      = errors.New("a session of that name is running")
	ErrLimit       = errors.New("limit reached")
	ErrOutsideRoot = errors.New("outside the allowed directory")
	ErrClosed      = errors.New("the session or its service has ended")
)

// Config sets up a Service. The zero value works.
type Config struct {
	// Root is the directory that sessions must start in or under. The default
	// is $PTY_ALLOWED_DIRECTORY, or else the current directory.
	Root string
	// MaxSessions limits the sessions that run at once. The default is 64.
	MaxSessions int
	// IdleTimeout stops a session after that long with no input or output. The
	// default is $PTY_IDLE_TIMEOUT_MS, or else none; a negative value is none.
	IdleTimeout time.Duration
	// BufferSize is how many bytes of output are kept for late viewers. The default is 1 MiB.
	BufferSize int
	// Spawner starts programs. The default is [StartPTY].
	Spawner Spawner
}

// A Spec is a program to run in a session.
type Spec struct {
	Argv []string
	// Dir is where it starts; a relative path counts from the root. The default is the root.
	Dir string
	// Env is added to this process's environment.
	Env map[string]string
	// Cols is the first width. The default is 80.
	Cols int
	// Rows is the first height. The default is 24.
	Rows int
}

// A Service is a set of named sessions. It is safe for concurrent use.
type Service struct {
	config Config

	mu       sync.Mutex
	sessions map[string]*Session // with the mirrors of agents, whose names no Start accepts
	closed   bool
}

// New returns a Service with no sessions.
func New(c Config) (*Service, error) {
	root, err := resolve(cmp.Or(c.Root, strings.TrimSpace(os.Getenv("PTY_ALLOWED_DIRECTORY")), "."))
	if err != nil {
		return nil, fmt.Errorf("allowed directory: %w", err)
	}
	if text := strings.TrimSpace(os.Getenv("PTY_IDLE_TIMEOUT_MS")); c.IdleTimeout == 0 && text != "" {
		ms, err := strconv.ParseUint(text, 10, 40)
		if err != nil {
			return nil, fmt.Errorf("PTY_IDLE_TIMEOUT_MS is %q, not a number of milliseconds", text)
		}
		c.IdleTimeout = time.Duration(ms) * time.Millisecond
	}
	if c.MaxSessions < 0 || c.BufferSize < 0 {
		return nil, errors.New("MaxSessions and BufferSize cannot be negative")
	}
	if c.Spawner == nil {
		c.Spawner = StartPTY
	}
	c.Root = root
	c.MaxSessions = cmp.Or(c.MaxSessions, 64)
	c.BufferSize = cmp.Or(c.BufferSize, 1<<20)
	return &Service{config: c, sessions: map[string]*Session{}}, nil
}

// resolve returns a directory's absolute path with no symbolic links in it.
func resolve(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a directory", dir)
	}
	return dir, nil
}

// Start runs a program in a new session, whose name is up to 64 letters, digits,
// hyphens and underscores. A session that has exited gives up its name and its place.
func (s *Service) Start(name string, spec Spec) (*Session, error) {
	if !validName(name) {
		return nil, fmt.Errorf("session name %q: use up to 64 letters, digits, hyphens and underscores", name)
	}
	session, err := s.start(name, spec)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	return session, nil
}

func validName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	return name != "" && len(name) <= 64 && strings.Trim(name, allowed) == ""
}

func (s *Service) start(name string, spec Spec) (*Session, error) {
	spec, err := s.complete(spec)
	if err != nil {
		return nil, err
	}
	session, err := s.add(name, spec, s.config.Spawner)
	if idle := s.config.IdleTimeout; err == nil && idle > 0 {
		go func() {
			if session.awaitIdle(idle) {
				_ = s.stop(session) // there is nobody to tell
			}
		}()
	}
	return session, err
}

// add gives a session its name and its place, and then starts its process.
func (s *Service) add(name string, spec Spec, spawn Spawner) (*Session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.makeRoom(name); err != nil {
		return nil, err
	}
	process, err := spawn(spec)
	if err != nil {
		return nil, err
	}
	session := startSession(name, spec, process, s.config.BufferSize)
	s.sessions[name] = session
	return session, nil
}

// complete checks a Spec and fills in its defaults.
func (s *Service) complete(spec Spec) (Spec, error) {
	if len(spec.Argv) == 0 {
		return spec, errors.New("no program to run")
	}
	if !filepath.IsAbs(spec.Dir) {
		spec.Dir = filepath.Join(s.config.Root, spec.Dir)
	}
	dir, err := resolve(spec.Dir)
	if err != nil {
		return spec, err
	}
	if within, err := filepath.Rel(s.config.Root, dir); err != nil || !filepath.IsLocal(within) {
		return spec, fmt.Errorf("%s is %w %s", dir, ErrOutsideRoot, s.config.Root)
	}
	spec.Argv = slices.Clone(spec.Argv)
	spec.Dir = dir
	spec.Cols = cmp.Or(spec.Cols, 80)
	spec.Rows = cmp.Or(spec.Rows, 24)
	return spec, checkSize(spec.Cols, spec.Rows)
}

func checkSize(cols, rows int) error {
	if cols < 1 || cols > maxCols || rows < 1 || rows > maxRows {
		return fmt.Errorf("size %dx%d is outside 1x1 to %dx%d", cols, rows, maxCols, maxRows)
	}
	return nil
}

// makeRoom frees a name and a place for a new session, by dropping one that has exited if need be.
func (s *Service) makeRoom(name string) error {
	old := s.sessions[name]
	switch {
	case s.closed:
		return ErrClosed
	case old != nil && !old.Info().Exited:
		return ErrExists
	case old == nil && len(s.sessions) < s.config.MaxSessions:
		return nil
	case old == nil:
		sessions := s.byAge()
		i := slices.IndexFunc(sessions, func(s *Session) bool { return s.Info().Exited })
		if i < 0 {
			return fmt.Errorf("%w: %d sessions are running", ErrLimit, len(sessions))
		}
		old = sessions[i]
	}
	delete(s.sessions, old.name)
	return old.stop()
}

func (s *Service) byAge() []*Session {
	return slices.SortedFunc(maps.Values(s.sessions), func(a, b *Session) int {
		return cmp.Or(a.started.Compare(b.started), cmp.Compare(a.name, b.name))
	})
}

// Session returns a session by its name, and whether there is one.
func (s *Service) Session(name string) (*Session, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	session, ok := s.sessions[name]
	if !ok || !validName(name) {
		return nil, false
	}
	return session, true
}

// List describes the sessions, oldest first. One that has exited stays until it is stopped or replaced.
func (s *Service) List() []Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	infos := []Info{}
	for _, session := range s.byAge() {
		if validName(session.name) {
			infos = append(infos, session.Info())
		}
	}
	return infos
}

// Stop ends a session's program and every process that it started, and forgets the session.
func (s *Service) Stop(name string) error {
	session, ok := s.Session(name)
	if !ok {
		return fmt.Errorf("stop %s: %w", name, ErrNotFound)
	}
	return s.stop(session)
}

func (s *Service) stop(session *Session) error {
	err := session.stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sessions[session.name] == session {
		delete(s.sessions, session.name)
	}
	return err
}

// Close stops all sessions, and refuses new ones.
func (s *Service) Close() error {
	s.mu.Lock()
	s.closed = true
	sessions := s.byAge()
	s.mu.Unlock()

	errs := make([]error, len(sessions))
	var all sync.WaitGroup
	for i, session := range sessions {
		all.Go(func() { errs[i] = s.stop(session) })
	}
	all.Wait()
	return errors.Join(errs...)
}

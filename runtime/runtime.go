package runtime

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/version"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// DefaultTimeout bounds an operation when nothing else does.
const DefaultTimeout = 2 * time.Minute

// stateDirVar names the registry's folder, for the runtime and for the agents that it starts.
const stateDirVar = "TMUXSIM_STATE_DIR"

// Config sets up a Runtime. The zero value works.
type Config struct {
	// Tmux is the program to run. The default is the tmux in PATH.
	Tmux string
	// Socket is the server's. The default is the one that plain tmux would pick.
	Socket string
	// StateDir holds the registry. The default is $TMUXSIM_STATE_DIR, or else
	// tmuxsim under the user's state folder.
	StateDir string
	// Private asks for a server of this Runtime's own, which loads no user
	// config. It starts on first use, and [Runtime.Close] ends it.
	Private bool
	// Env is added to every agent's environment, and to a private server's.
	Env map[string]string
	// WSL runs tmux and the engines in WSL, with its paths. It is always on under Windows.
	WSL bool
	// Profiles holds NAME.yaml files that are searched before the built-in ones.
	Profiles fs.FS
	// Theme colours the agents' panes.
	Theme Theme
	// Timeout bounds each operation whose context has no deadline. The default is DefaultTimeout.
	Timeout time.Duration
	// Host is set by the harness. Leave it zero.
	Host host.Ref
}

// A Runtime runs agents on one tmux server.
type Runtime struct {
	config Config
	host   host.Host
	caller host.Caller
	// clientEnv is for tmux, whose server keeps it. It says nothing of an agent that may be the caller.
	clientEnv []string

	socket    string
	socketDir string // ours to create, unless the caller chose the socket
	stateRoot string
	stateDir  string // this server's part of stateRoot

	mutex    locker // guards the fields below, and is never held across a wait
	version  string
	theme    Theme
	server   Server
	profiles map[string]*profile.Profile  // users' own, by their text
	secrets  map[string]map[string]string // each agent's Spec.Secrets, by its id
}

type locker interface {
	Lock()
	Unlock()
}

// New returns a Runtime. It starts nothing, and works without tmux until an operation needs it.
func New(config Config) (*Runtime, error) {
	h := host.Resolve(config.Host)
	if h == nil && (config.WSL || goruntime.GOOS == "windows") {
		h = host.WSL()
	} else if h == nil {
		h = host.OS(nil, "")
	}
	r := &Runtime{
		config:   config,
		host:     h,
		mutex:    h.Mutex(),
		theme:    config.Theme,
		profiles: map[string]*profile.Profile{},
		secrets:  map[string]map[string]string{},
	}
	o := r.begin(context.Background(), "new runtime", "")
	var err error
	r.caller, err = h.Caller()
	if err != nil {
		return nil, o.failedBy(ErrNoTmux, err)
	}
	if err := errors.Join(r.placeSocket(), r.placeState(), config.Theme.check(), checkVariables(config.Env)); err != nil {
		return nil, o.failedBy(ErrInvalid, err)
	}
	r.clientEnv = slices.DeleteFunc(slices.Clone(r.caller.Env), describesCaller)
	if config.Private {
		r.clientEnv = appendVariables(r.clientEnv, config.Env)
	}
	return r, nil
}

// placeSocket settles on a path, because only -S cannot be overruled by an inherited TMUX.
func (r *Runtime) placeSocket() error {
	inherited, _, _ := strings.Cut(r.getenv("TMUX"), ",")
	switch chosen := r.config.Socket; {
	case r.config.Private && chosen != "":
		return errors.New("a private server has a socket of its own: set Private or Socket, not both")
	case chosen != "" || inherited != "" && !r.config.Private:
		dir, file := path.Split(absolute(r.caller, cmp.Or(chosen, inherited)))
		r.socket = path.Join(r.host.RealPath(dir), file)
	default:
		temp := absolute(r.caller, cmp.Or(r.getenv("TMUX_TMPDIR"), "/tmp"))
		if r.host.CheckDir(temp) != nil {
			temp = "/tmp"
		}
		r.socketDir = fmt.Sprintf("%s/tmux-%d", r.host.RealPath(temp), r.caller.UID)
		r.socket = r.socketDir + "/default"
		if r.config.Private {
			r.socket = fmt.Sprintf("%s/tmuxsim-%d-%.6s", r.socketDir, r.caller.Pid, r.host.Random())
		}
	}
	limit := 107 // sun_path, less its NUL
	if goruntime.GOOS == "darwin" {
		limit = 103
	}
	if len(r.socket) > limit {
		return fmt.Errorf("the socket path %s is too long: %d bytes, and the limit is %d", r.socket, len(r.socket), limit)
	}
	return nil
}

func (r *Runtime) placeState() error {
	r.stateRoot = cmp.Or(r.config.StateDir, r.getenv(stateDirVar), r.caller.StateDir)
	if r.stateRoot == "" {
		return fmt.Errorf("no folder for the registry: set HOME or %s", stateDirVar)
	}
	if !filepath.IsAbs(r.stateRoot) {
		r.stateRoot = filepath.Join(r.caller.LocalDir, r.stateRoot)
	}
	digest := sha256.Sum256([]byte(r.socket))
	r.stateDir = filepath.Join(r.stateRoot, fmt.Sprintf("%s-%x", path.Base(r.socket), digest[:6]))
	return nil
}

func (r *Runtime) getenv(name string) string { return host.Getenv(r.caller.Env, name) }

// absolute is for paths on tmux's machine, which always have slashes.
func absolute(caller host.Caller, p string) string {
	if path.IsAbs(p) {
		return path.Clean(p)
	}
	return path.Join(caller.Dir, p)
}

// Version returns the runtime's name and version, as in "tmuxsim v1.2.0".
func Version() string { return "tmuxsim " + version.String() }

// Socket returns the path of the server's socket.
func (r *Runtime) Socket() string { return r.socket }

// An Agent is a handle on one engine in one pane. It stays valid across
// respawns and tiling, and can never reach a pane that is not its own.
type Agent struct {
	runtime *Runtime
	name    string
	id      string
}

// Name returns the name that the agent was spawned with.
func (a *Agent) Name() string { return a.name }

// Agent adopts an agent that this process or another one spawned. If there is
// none of that name, the error is ErrGone.
func (r *Runtime) Agent(ctx context.Context, name string) (*Agent, error) {
	o := r.begin(ctx, "adopt", name)
	if err := checkName("agent", name); err != nil {
		return nil, o.failedBy(ErrInvalid, err)
	}
	rec, err := r.load(name, nil)
	if err != nil {
		return nil, o.unknownBy(ErrRegistry, err)
	}
	if rec == nil {
		o.last = absent(name)
		return nil, o.failed(ErrGone, "there is no agent of that name on %s", r.socket)
	}
	return &Agent{runtime: r, name: name, id: rec.ID}, nil
}

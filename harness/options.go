package harness

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/rig/extend"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Backend says what stands in for tmux and the engines.
type Backend string

// The backends.
const (
	// Memory runs the fake tmux and fake engines in this process, on a seeded virtual clock.
	Memory Backend = "memory"
	// Fake runs them as real processes, on real terminals.
	Fake Backend = "fake"
	// Real runs the fake engines in an installed tmux, on a private socket.
	Real Backend = "real"
)

// DefaultTimeout bounds each operation and assertion, unless Options say otherwise.
const DefaultTimeout = 30 * time.Second

// Options say where a test or scenario runs. The zero value works.
type Options struct {
	// Backend is Fake by default.
	Backend Backend
	// Seed decides every random choice on Memory.
	Seed uint64
	// Tmux is the real tmux, for Real. The default is the one in PATH.
	Tmux string
	// TmuxVersion is the release that the fake tmux imitates. The default is 3.6a.
	TmuxVersion string
	// Timeout bounds each operation and assertion. The default is DefaultTimeout.
	Timeout time.Duration
	// Parallel says that the test is parallel, so its own environment is left
	// alone. It must then start programs with Command.
	Parallel bool
	// Executable is a tmuxsim binary to make the shims of. The default is this program.
	Executable string
	// Update rewrites a scenario's embedded files when a cmp finds them out of date.
	Update bool
	// Extend is set by the tmuxsim command. Leave it zero.
	Extend extend.Hooks
}

// Resolve returns the options with their defaults filled in, or why they make no sense.
// For Real it also finds tmux, and the error is exec.ErrNotFound if PATH has none.
func (o Options) Resolve() (Options, error) {
	err := o.resolve()
	return o, err
}

func (o *Options) resolve() error {
	o.Backend = Backend(strings.ToLower(cmp.Or(string(o.Backend), string(Fake))))
	backends := []string{string(Memory), string(Fake), string(Real), extend.Live}
	versions := faketmux.Versions()
	realTmux := o.Backend == Real || o.Backend == extend.Live
	switch {
	case !slices.Contains(backends, string(o.Backend)):
		return fmt.Errorf("unknown backend %q%s", o.Backend, suggest.Hint(string(o.Backend), backends))
	case o.Backend == extend.Live && o.Extend.Engines == nil:
		return errors.New("the live backend is only for `tmuxsim run`")
	case o.Timeout < 0:
		return fmt.Errorf("the timeout %v is negative", o.Timeout)
	case realTmux && o.TmuxVersion != "":
		return errors.New("a tmux version is for the fake tmux; choose a real one by its path")
	case realTmux:
		return o.findTmux()
	case o.Tmux != "":
		return errors.New("the path of a tmux is for the real backend")
	}
	o.TmuxVersion = strings.ToLower(cmp.Or(o.TmuxVersion, faketmux.DefaultVersion))
	if strings.TrimPrefix(o.TmuxVersion, "@") == "latest" {
		o.TmuxVersion = versions[len(versions)-1]
	}
	if !slices.Contains(versions, o.TmuxVersion) {
		return fmt.Errorf("the fake tmux has no version %q (known: %s)", o.TmuxVersion, strings.Join(versions, ", "))
	}
	return nil
}

func (o *Options) findTmux() (err error) {
	o.Tmux, err = sandbox.Installed(cmp.Or(o.Tmux, "tmux"))
	if err != nil {
		return fmt.Errorf("the %s backend needs a real tmux: %w", o.Backend, err)
	}
	return nil
}

// Package sandbox is the private folder that stands in for a user's machine:
// its shims, HOME, sockets, faults and journal.
package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Var names the sandbox in the environment, and so marks its processes.
const Var = "TMUXSIM_SANDBOX"

const (
	format      = 1
	configFile  = "tmuxsim.json"
	journalFile = "journal.jsonl"
	tempPrefix  = "tmuxsim-"
	// A socket's path is limited to 103 bytes, of which tmux and its users need a good part.
	longestSocketRoot = 48
)

// Config is what a sandbox was made with.
type Config struct {
	// Format is that of the sandbox's files.
	Format int `json:"format"`
	// Backend is its name.
	Backend string `json:"backend"`
	// Tmux is the real one, if that is what stands behind the shim.
	Tmux string `json:"tmux,omitempty"`
	// TmuxVersion is what the fake imitates, otherwise.
	TmuxVersion string `json:"tmux_version,omitempty"`
	// Seed decides which calls a fault with chance= hits.
	Seed uint64 `json:"seed,omitempty"`
	// Full says that the shims are the tmuxsim command, and not some test binary.
	Full bool `json:"full,omitempty"`
	// Lasting says that it outlives its maker.
	Lasting bool `json:"lasting,omitempty"`
	// Record says that what the panes print is kept, for a report.
	Record bool `json:"record,omitempty"`

	// Shadowed are the installed agents that have no fake, and that the sandbox refuses to run.
	Shadowed []string `json:"shadowed,omitempty"`
	// PassThrough are the programs that are left to run as they are installed.
	PassThrough []string `json:"pass_through,omitempty"`

	// Sockets is its TMUX_TMPDIR.
	Sockets string `json:"sockets"`
	// Protected are the user's own socket and socket folders.
	Protected []string `json:"protected"`
	// Session is that of the sandbox's maker, whose members are not the sandbox's.
	Session int `json:"session"`
}

// A Dir is a sandbox.
type Dir struct {
	Config
	// Root is its folder, with no links in the path.
	Root string
}

// Path joins names to the sandbox's root.
func (d *Dir) Path(names ...string) string { return filepath.Join(d.Root, filepath.Join(names...)) }

// Bin holds the shims.
func (d *Dir) Bin() string { return d.Path("bin") }

// Home is the sandbox's HOME.
func (d *Dir) Home() string { return d.Path("home") }

// Journal is the journal's file.
func (d *Dir) Journal() string { return d.Path(journalFile) }

// BareTmux is the sandbox's tmux with no faults and no journal. It is confined like the one on PATH.
func (d *Dir) BareTmux() string { return d.Helper("tmux") }

// RealTmux leads to the installed tmux that stands behind the shims, if one does. Only they may run it.
func (d *Dir) RealTmux() string { return d.Path("libexec", "real", "tmux") }

// Helper is the path of a shim that is not on PATH.
func (d *Dir) Helper(name string) string { return d.Path("libexec", name) }

// Open returns the sandbox at root.
func Open(root string) (*Dir, error) {
	d := &Dir{Root: root}
	data, err := os.ReadFile(d.Path(configFile))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &d.Config); err != nil || d.Format != format {
		return nil, fmt.Errorf("%s: damaged, or made by another release; delete its folder and make the sandbox again",
			d.Path(configFile))
	}
	return d, nil
}

// OfExecutable returns the sandbox that this program is a shim of, and its own
// path in it, such as bin/tmux. It needs no environment, which callers scrub.
func OfExecutable() (d *Dir, shim string, err error) {
	self, _ := os.Executable()
	return ofProgram(self)
}

func ofProgram(self string) (d *Dir, shim string, err error) {
	// macOS gives the path that was executed, which may be a symbolic link to a shim.
	if resolved, err := filepath.EvalSymlinks(self); err == nil {
		self = resolved
	}
	folder := filepath.Dir(self)
	if name := filepath.Base(folder); name != "bin" && name != "libexec" {
		return nil, "", nil
	}
	d, err = Open(filepath.Dir(folder))
	if errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(filepath.Base(filepath.Dir(folder)), tempPrefix+"box") {
		return nil, "", nil
	}
	return d, filepath.Base(folder) + "/" + filepath.Base(self), err
}

// Current returns the sandbox that this program was called in.
func Current() (*Dir, error) {
	if d, _, err := OfExecutable(); d != nil || err != nil {
		return d, err
	}
	if root := os.Getenv(Var); root != "" {
		return Open(root)
	}
	return nil, errors.New("not in a sandbox: run this under `tmuxsim exec`, or after `eval \"$(tmuxsim sandbox DIR)\"`")
}

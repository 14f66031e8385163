// Package live runs the installed, real engines in a sandbox. Each launch gets a
// model API of its own on the loopback interface, dummy keys and, on Linux, no network.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

// Command is the hidden tmuxsim command that calls Launch.
const Command = "live-engine"

// scriptable are the settings that the model API or an engine's own files can bring about on every engine.
var scriptable = []string{
	"gates", "show-env", "on", "nth", "times", "turn", "reply", "stream", "hang", "error", "crash", "recover",
	"run", "approval", "output", "say", "wait", "write-text", "choices",
}

// Backend is the real engines of one sandbox.
type Backend struct{}

// New puts the real engines in the place of a sandbox's fakes.
func New(d *sandbox.Dir) (world.Engines, error) {
	var errs []error
	for _, name := range fakeengines.Names() {
		errs = append(errs, Install(d, name))
	}
	return Backend{}, errors.Join(errs...)
}

// Install puts one real program in the place of its fake. One that has no Package is not logged in to anything.
func Install(d *sandbox.Dir, name string) error {
	launcher := fmt.Sprintf("exec %s %s %s %s \"$@\"",
		host.Quote(d.Path("bin", "tmuxsim")), Command, host.Quote(name), host.Quote(Installed(name)))
	return errors.Join(
		writeScript(d.Path("bin", name), launcher),
		// These two come first in the engine's PATH. It calls npm to update itself,
		// and its own calls to tmux must not use up a fault that is meant for its runtime.
		writeScript(d.Path("live", "npm"), `echo "$*" >>"$`+npmLogVariable+`"`),
		writeScript(d.Path("live", "tmux"), "exec "+host.Quote(d.BareTmux())+` "$@"`),
	)
}

// writeScript replaces a file, which may be a hard link that must not be written through.
func writeScript(path, text string) error {
	_ = os.Remove(path)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("#!/bin/sh\n"+text+"\n"), 0o700))
}

// Installed returns the path of a real engine, or nothing. It passes over sandboxes' shims.
func Installed(name string) string {
	path, _ := sandbox.Installed(name)
	return path
}

// Sees implements world.Engines.
func (Backend) Sees(kind string) bool {
	i := slices.IndexFunc(journal.Kinds, func(k journal.KindInfo) bool { return string(k.Kind) == kind })
	seen := []journal.Kind{
		journal.Launched,
		journal.Submitted,
		journal.Approved,
		journal.Updated,
		journal.Signalled,
		journal.Ran,
		journal.Called,
		journal.Wrote,
		journal.Asked,
		journal.Waiting,
		journal.Turn,
		journal.Exited,
	}
	return i >= 0 && !journal.Kinds[i].FromEngine || slices.Contains(seen, journal.Kind(kind))
}

// CanLaunch implements world.Engines.
func (Backend) CanLaunch(engine string) error {
	name, _, _ := strings.Cut(engine, "@")
	switch {
	case !slices.Contains(fakeengines.Names(), name): // some other program, which runs as it is
		return nil
	case Package(name) == "":
		return world.Skip("the live backend cannot log " + name + " in to its model API")
	case Installed(name) == "":
		return world.Skip(fmt.Sprintf("%s is not installed (npm install -g %s)", name, Package(name)))
	}
	return nil
}

// Accepts implements world.Engines.
func (b Backend) Accepts(line lineup.Line) error {
	name := line.Spec
	if yamlfile.IsName(name) || name == fakeengines.Shell {
		return world.Skip(name + " is only a fake")
	}
	fake, err := Load(line)
	if err != nil {
		return err
	}
	if _, version, _ := strings.Cut(name, "@"); version != "" && version != "latest" {
		return world.Skip(name + " asks for one version, and the live backend runs whichever is installed")
	}
	return cmp.Or(b.CanLaunch(fake.Name()), canScript(fake))
}

// Load returns the fake that one line describes.
func Load(line lineup.Line) (*fakeengines.Fake, error) {
	return lineup.Load(line.Spec, []lineup.Line{line})
}

func canScript(fake *fakeengines.Fake) error {
	for _, word := range fake.Words() {
		if !engines()[fake.Name()].can(word) {
			return world.Skip(fmt.Sprintf("only a fake %s can do %.40s", fake.Name(), word))
		}
	}
	_, chosen := fake.Gates()
	for _, name := range chosen {
		if !slices.Contains(Gates(fake.Name()), name) {
			return world.Skip(fmt.Sprintf("only a fake %s can be made to open the gate %s", fake.Name(), name))
		}
	}
	return nil
}

// Can reports whether a real engine can be made to do what all the settings say.
func Can(name string, settings []string) bool {
	return !slices.ContainsFunc(settings, func(word string) bool { return !engines()[name].can(word) })
}

// can reports whether the real engine can be made to do what a setting says.
func (e engine) can(word string) bool {
	key, value, _ := strings.Cut(strings.ToLower(word), "=")
	if tool, needsOne := map[string]string{
		"write":      e.Tools.Write,
		"mcp":        e.Tools.MCP,
		"ask":        e.Tools.Ask,
		"background": e.Tools.Background,
	}[key]; needsOne {
		return tool != ""
	}
	return slices.Contains(scriptable, key) || key == "limit" && (value == "none" || value == "banner" && e.Limits)
}

// obey carries out an order, if the real engine can.
func (m *model) obey(o sandbox.Order, fake *fakeengines.Fake) *sandbox.Refusal {
	if o.Label != "" {
		m.release(o.Label)
		return nil
	}
	if err := fake.Script().Steer(o.Settings...); err != nil {
		return &sandbox.Refusal{Reason: err.Error()}
	}
	for _, word := range o.Settings {
		if !engines()[fake.Name()].can(word) {
			return &sandbox.Refusal{Reason: fmt.Sprintf("only a fake %s can do %.40s", fake.Name(), word), OnlyFakes: true}
		}
	}
	m.steer(o.Settings)
	return nil
}

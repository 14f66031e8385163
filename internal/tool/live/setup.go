package live

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

const dummyKey = "sk-tmuxsim-dummy-key-0000000000000000"

//go:embed engines.yaml
var enginesYAML []byte

// An engine says how to set one real program up.
type engine struct {
	Package string // on npm
	Tools   toolNames
	Limits  bool  // it shows a usage-limit banner to a user with an API key
	Setup   setup `yaml:",inline"`
	Gates   []gate
	// ArgsBeside are flags whose use after a subcommand cancels their use before it.
	ArgsBeside []string `yaml:"args-beside"`
}

// commandLine puts our arguments first, or else where the caller's own cannot cancel them.
func (e engine) commandLine(ours, theirs []string) []string {
	place := 0
	for i, arg := range theirs {
		if arg == "--" {
			break
		}
		if slices.ContainsFunc(e.ArgsBeside, func(flag string) bool { return strings.HasPrefix(arg, flag) }) {
			place = i
		}
	}
	return slices.Concat(theirs[:place], ours, theirs[place:])
}

type gate struct {
	Name    string
	Natural bool // the program opens it by itself, in a new directory
	Open    setup
	Closed  setup
}

type setup struct {
	Env        map[string]string
	Args       []string
	Files      []file
	Repository bool // the directory has to be in a git repository
}

type file struct {
	Path   homePath
	Text   string
	Merge  jsonText // JSON to lay over what the file holds
	Under  bool     // lay it under instead, so that the test's own settings win
	Remove bool
}

var engines = sync.OnceValue(func() map[string]engine {
	var all struct{ Engines map[string]engine }
	if err := yamlfile.Decode("engines.yaml", enginesYAML, &all); err != nil {
		panic(err) // it is embedded, and a test reads it
	}
	return all.Engines
})

// Package returns the npm package of an engine that the live backend can run, or else nothing.
func Package(name string) string { return engines()[name].Package }

// Gates lists the gates that the live backend can open on an engine.
func Gates(name string) []string { return engines()[name].gateNames() }

func (e engine) gateNames() (names []string) {
	for _, g := range e.Gates {
		names = append(names, g.Name)
	}
	return names
}

// setups lists what to do before a launch. With nil for chosen, the engine opens the gates that it would by itself.
func (e engine) setups(chosen []string) []setup {
	all := []setup{e.Setup}
	for _, g := range e.Gates {
		if slices.Contains(chosen, g.Name) {
			all = append(all, g.Open)
		} else if chosen != nil || !g.Natural {
			all = append(all, g.Closed)
		}
	}
	return all
}

// configure writes an engine's files, and returns the arguments and variables to launch it with.
func configure(d *sandbox.Dir, setups []setup, api, cwd string) (args, env []string, err error) {
	quoted, _ := json.Marshal(cwd) // a TOML string too
	fill := strings.NewReplacer(
		"{api}", api,
		"{key}", dummyKey,
		"{key-end}", dummyKey[len(dummyKey)-20:],
		`"{cwd}"`, string(quoted),
		"{cwd}", cwd,
		"{cwd-id}", fmt.Sprintf("%s_%.6x", filepath.Base(cwd), sha256.Sum256([]byte(cwd))),
		"{now}", time.Now().UTC().Format(time.RFC3339),
	).Replace
	unlock, err := lockedfile.MutexAt(d.Path("live.lock")).Lock()
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	for _, s := range setups {
		for _, arg := range s.Args {
			args = append(args, fill(arg))
		}
		for name, value := range s.Env {
			env = append(env, name+"="+fill(value))
		}
		for _, f := range s.Files {
			f.Text = fill(f.Text)
			f.Merge = jsonText(fill(string(f.Merge)))
			err = errors.Join(err, f.write(filepath.Join(d.Home(), fill(string(f.Path)))))
		}
		if s.Repository && disposable(d, cwd) {
			err = errors.Join(err, exec.Command("git", "init", "-q", cwd).Run())
		}
	}
	return args, env, err
}

// disposable reports whether a folder is thrown away with the sandbox, and so may be changed.
func disposable(d *sandbox.Dir, dir string) bool { return strings.HasPrefix(dir+"/", d.Root+"/") }

func (f file) write(path string) error {
	if f.Remove {
		return os.RemoveAll(path)
	}
	data := []byte(f.Text)
	if f.Merge != "" {
		old, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			old = []byte("{}")
			err = nil
		}
		old = regexp.MustCompile(`(?m)^\s*//.*$`).ReplaceAll(old, nil) // Copilot puts comments at the top
		var base, top any
		if err := errors.Join(err, json.Unmarshal(old, &base), json.Unmarshal([]byte(f.Merge), &top)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if f.Under {
			base, top = top, base
		}
		data, _ = json.Marshal(merge(base, top))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return outfile.Replace(path, data, 0o600) // a running engine may read the file at any time
}

// merge lays top over base. Objects are merged, and lists are joined.
func merge(base, top any) any {
	switch top := top.(type) {
	case map[string]any:
		into, _ := base.(map[string]any)
		if into == nil {
			return top
		}
		for key, value := range top {
			into[key] = merge(into[key], value)
		}
		return into
	case []any:
		list, _ := base.([]any)
		for _, item := range top {
			if !slices.ContainsFunc(list, func(old any) bool { return reflect.DeepEqual(old, item) }) {
				list = append(list, item)
			}
		}
		return list
	}
	return top
}

package fakeengines

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

//go:embed builtin/*.yaml
var files embed.FS

// Shell is the name of the built-in fake shell, which journals lines instead of running them.
// Builtin knows it, but it is not one of Names.
const Shell = "fakeshell"

// A builtin is an engine and its versions, oldest first. A bare name means the pinned one for ever.
type builtin struct {
	name     string
	pinned   string
	versions []string
}

var builtins = []builtin{
	{"claude", "2.1.358", []string{"2.0.76", "2.1.358"}},
	{"codex", "0.177.3", []string{"0.77.0", "0.177.3"}},
	{"copilot", "1.0.102", []string{"1.0.102"}},
	{"gemini", "0.72.0", []string{"0.72.0"}},
	{"kimi", "2.1.0", []string{"2.1.0"}},
	{"nanobot", "0.3.0", []string{"0.3.0"}},
	{"openclaw", "2026.9.6", []string{"2026.9.6"}},
	{"opencode", "1.19.5", []string{"1.19.5"}},
	{"pi", "1.11.0", []string{"1.11.0"}},
	{"qwen", "0.24.4", []string{"0.24.4"}},
}

// Names lists the built-in engines.
func Names() (names []string) {
	for _, b := range builtins {
		names = append(names, b.name)
	}
	return names
}

// Versions lists the versions of a built-in engine, oldest first.
func Versions(name string) (versions []string) {
	for _, b := range builtins {
		if b.name == name {
			versions = append(versions, b.versions...)
		}
	}
	return versions
}

var parsed sync.Map // a file's name to its func() (*Fake, error)

// Builtin returns a built-in fake: NAME, NAME@VERSION or NAME@latest.
func Builtin(name string) (*Fake, error) {
	stem, err := resolve(name)
	if err != nil {
		return nil, err
	}
	load, _ := parsed.LoadOrStore(stem, sync.OnceValues(func() (*Fake, error) {
		file := embedded(stem)
		return Parse(file.Name, file.Data)
	}))
	return load.(func() (*Fake, error))()
}

func resolve(text string) (stem string, err error) {
	name, version, versioned := strings.Cut(strings.ToLower(text), "@")
	if name == Shell && !versioned {
		return Shell, nil
	}
	for _, b := range builtins {
		switch {
		case b.name != name:
			continue
		case !versioned:
			version = b.pinned
		case version == "latest":
			version = b.versions[len(b.versions)-1]
		}
		return name + "-" + version, spec.OneOf("version of "+name, version, append(Versions(name), "latest"))
	}
	return "", fmt.Errorf("unknown engine %q%s", name, suggest.Hint(name, Names()))
}

func builtinFile(name string) (spec.File, error) {
	stem, err := resolve(name)
	return embedded(stem), err
}

func embedded(stem string) spec.File {
	data, _ := files.ReadFile("builtin/" + stem + ".yaml") // a test loads every one
	return spec.File{Name: stem + ".yaml", Data: data}
}

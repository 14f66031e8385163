package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

// A Setup logs one real program in to the model API. It is built in, or a user's file.
type Setup struct {
	engine engine
	text   []byte // of the file
}

// BuiltinSetup returns that of a built-in engine, or nil.
func BuiltinSetup(name string) *Setup {
	if e, has := engines()[name]; has {
		return &Setup{engine: e}
	}
	return nil
}

// ReadSetup reads a user's file, which has the keys of one engine in engines.yaml.
func ReadSetup(name string) (*Setup, error) {
	text, err := textfile.Read(name, yamlfile.MaxSize)
	if err != nil {
		return nil, err
	}
	return ParseSetup(name, text)
}

// ParseSetup is ReadSetup for the file's text.
func ParseSetup(name string, text []byte) (*Setup, error) {
	s := &Setup{text: text}
	return s, yamlfile.Decode(name, text, &s.engine)
}

// Gates lists the gates that it can open.
func (s *Setup) Gates() []string { return s.engine.gateNames() }

// Install puts the real program in the place of its fake, logged in by this setup.
func (s *Setup) Install(d *sandbox.Dir, name string) error {
	if s.text != nil {
		if err := outfile.Write(setupFile(d, name), s.text); err != nil {
			return err
		}
	}
	return Install(d, name)
}

func setupFile(d *sandbox.Dir, name string) string { return d.Path("setups", name+".yaml") }

// installedEngine is how a sandbox sets a program up.
func installedEngine(d *sandbox.Dir, name string) (engine, error) {
	if _, err := os.Stat(setupFile(d, name)); errors.Is(err, fs.ErrNotExist) {
		return engines()[name], nil
	}
	s, err := ReadSetup(setupFile(d, name))
	if err != nil {
		return engine{}, err
	}
	return s.engine, nil
}

// PlainLine is an `engine` line for a program that has no fake. It serves to script the model.
func PlainLine(name string) lineup.Line {
	return lineup.Line{Program: name, Spec: name + ".yaml", YAML: "format: 1\nname: " + strconv.Quote(name) + "\n"}
}

// A homePath is a path under the sandbox's HOME.
type homePath string

// UnmarshalText refuses a path that leads elsewhere.
func (p *homePath) UnmarshalText(text []byte) error {
	if !filepath.IsLocal(string(text)) || text[0] == '~' {
		return fmt.Errorf("want a path under HOME, such as .config/mycli.json, not %.80q", text)
	}
	*p = homePath(text)
	return nil
}

// A jsonText is JSON whose strings may hold placeholders.
type jsonText string

// UnmarshalText refuses what is no JSON.
func (j *jsonText) UnmarshalText(text []byte) error {
	if err := json.Unmarshal(text, new(any)); err != nil {
		return fmt.Errorf("want JSON: %w", err)
	}
	*j = jsonText(text)
	return nil
}

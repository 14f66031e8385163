package runtime

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	genericProfile = "generic"
	profileSuffix  = ".yaml"
)

//go:embed profiles/*.yaml
var profileFiles embed.FS

// builtins parses each profile when it is first used.
var builtins = host.Once(func() (map[string]func() (*profile.Profile, error), error) {
	loaders := map[string]func() (*profile.Profile, error){}
	for _, name := range Engines() {
		loaders[name] = host.Once(func() (*profile.Profile, error) {
			data, _ := profileFiles.ReadFile("profiles/" + name + profileSuffix)
			return profile.Parse(name+profileSuffix, data, nil) // none extends another
		})
	}
	return loaders, nil
})

// Engines lists the built-in profiles.
func Engines() []string {
	files, _ := profileFiles.ReadDir("profiles")
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), profileSuffix)
	}
	return names
}

// builtin ignores a version, because one profile reads every layout of its engine.
func builtin(engine string) (*profile.Profile, error) {
	name, _, _ := strings.Cut(strings.ToLower(engine), "@")
	loaders, _ := builtins()
	if load, ok := loaders[name]; ok {
		return load()
	}
	return nil, fmt.Errorf("unknown engine %q%s", engine, suggest.Hint(name, Engines()))
}

// checkShowable refuses the name of a gate or a block that neither an agent's own profile nor a built-in one has.
// One that only other engines have is no misspelling: a caller may wait for it on each of them.
func (l *look) checkShowable(want State) error {
	if l.gone || !strings.Contains(string(want), ":") {
		return nil
	}
	known := l.profile.Classes()
	if slices.Contains(known, string(want)) {
		return nil
	}
	for _, engine := range Engines() {
		other, err := builtin(engine)
		if err != nil {
			return err
		}
		known = append(known, other.Classes()...)
	}
	if slices.Contains(known, string(want)) {
		return nil
	}
	slices.Sort(known)
	return fmt.Errorf("unknown state %q%s", want, suggest.Hint(string(want), slices.Compact(known)))
}

func isProfilePath(engine string) bool {
	return yamlfile.IsName(engine) || strings.ContainsAny(engine, `/\`)
}

// findProfile returns the profile for a spec and, if it is the user's own, its text.
func (o *op) findProfile(s Spec) (*profile.Profile, string, error) {
	engine := s.Engine
	if engine == "" {
		engine = o.engineOf(path.Base(s.Argv[0]))
	}
	file := engine
	data := []byte(nil)
	err := fs.ErrNotExist
	if isProfilePath(engine) {
		data, err = o.host.ReadFile(file)
	} else if o.config.Profiles != nil {
		file = engine + profileSuffix
		data, err = fs.ReadFile(o.config.Profiles, file)
	}
	if errors.Is(err, fs.ErrNotExist) && !isProfilePath(engine) {
		p, err := builtin(engine)
		if err != nil {
			return nil, "", o.failedBy(ErrInvalid, err)
		}
		return p, "", nil
	}
	var p *profile.Profile
	if err == nil {
		data, err = textfile.Clean(file, data)
	}
	if err == nil {
		p, err = o.ownProfile(file, string(data))
	}
	if err != nil {
		return nil, "", o.failedBy(ErrBadFile, err)
	}
	return p, string(data), nil
}

// engineOf finds a profile by the name of a program.
func (r *Runtime) engineOf(program string) string {
	if r.config.Profiles != nil {
		files, _ := fs.Glob(r.config.Profiles, "*"+profileSuffix)
		for _, file := range files {
			name := strings.TrimSuffix(file, profileSuffix)
			data, _ := fs.ReadFile(r.config.Profiles, file)
			if p, err := r.ownProfile(file, string(data)); name == program ||
				err == nil && slices.Contains(p.Programs, program) {
				return name
			}
		}
	}
	// A built-in profile's programs start with its name, which spares parsing the others.
	name, _, _ := strings.Cut(program, "-")
	if p, err := builtin(name); err == nil && slices.Contains(p.Programs, program) {
		return name
	}
	return genericProfile
}

func (r *Runtime) ownProfile(file, text string) (*profile.Profile, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if p := r.profiles[text]; p != nil {
		return p, nil
	}
	p, err := profile.Parse(file, []byte(text), builtin)
	r.profiles[text] = p
	return p, err
}

// profileOf needs nothing but the record, so any process can read any agent.
func (r *Runtime) profileOf(rec *entry) (*profile.Profile, error) {
	if rec.Profile != "" {
		return r.ownProfile(r.recordPath(rec.Name), rec.Profile)
	}
	return builtin(rec.Engine)
}

// A Profile says how to launch an engine and how to read its screen.
type Profile struct{ parsed *profile.Profile }

// BuiltinProfile returns the profile of one of [Engines].
func BuiltinProfile(engine string) (*Profile, error) {
	p, err := builtin(engine)
	if err != nil {
		return nil, err
	}
	return &Profile{parsed: p}, nil
}

// ParseProfile reads a profile's YAML. The error lists every mistake, with its line in filename.
func ParseProfile(filename string, data []byte) (*Profile, error) {
	p, err := profile.Parse(filename, data, builtin)
	if err != nil {
		return nil, err
	}
	return &Profile{parsed: p}, nil
}

// A Screen is what tmux shows of a pane.
type Screen struct {
	Capture   string // the output of capture-pane -p -e
	Title     string
	Cols      int  // the width, or 0 if it is not known
	HasCursor bool // its place is known
	// CursorHidden says that the program has hidden it.
	CursorHidden bool
	CursorX      int
	CursorY      int
}

// Classify reads an agent's state from its screen. It is the same pure function that every operation
// uses. A screen alone cannot show Exited or Gone, nor that a turn has completed.
func (p *Profile) Classify(s Screen) Status {
	status := Status{Engine: p.parsed.Name, Guess: p.parsed.Guess}
	r := p.parsed.Classify(s.internal())
	status.read(r)
	if r.Ending != "" && status.State.isIdle() {
		status.Turn = Turn{Ending: Ending(r.Ending), Evidence: ByScreen, Error: r.Error}
	}
	return status
}

// Explain says which keys of the profile and which rows of the screen decide what Classify returns.
// The wording may change.
func (p *Profile) Explain(s Screen) []string { return p.parsed.Explain(s.internal()) }

func (s Screen) internal() profile.Screen {
	return profile.Screen{
		Capture:      s.Capture,
		Title:        s.Title,
		Width:        s.Cols,
		HasCursor:    s.HasCursor,
		CursorHidden: s.CursorHidden,
		CursorX:      s.CursorX,
		CursorY:      s.CursorY,
	}
}

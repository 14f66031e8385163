package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	defaultCols, defaultRows = 120, 40
	// Below this size engines cut or wrap the marks that their state is read by.
	leastCols, leastRows = 40, 12
	largestSize          = 1000
	longestName          = 64
	longestArgument      = 128<<10 - 1 // Linux's limit on one argument or variable
)

// A Spec says what to run, and how. It needs an Engine or an Argv.
type Spec struct {
	// Engine is one of [Engines], a profile in Config.Profiles, or the path of
	// one. By default it is found from the name of Argv's program.
	Engine string `json:"engine,omitempty"`
	// Argv replaces the profile's command. It is executed as it is, with no shell.
	Argv []string `json:"argv,omitempty"`
	// OneShot is a prompt to run with no interface. Await(Done) then succeeds if it exits with 0.
	OneShot string `json:"one_shot,omitempty"`
	// Dir is the working directory. The default is the caller's.
	Dir string `json:"dir,omitempty"`

	// The environment is the caller's, then EnvFile, Env and Secrets, less Unset.
	// Env is stored in the registry. The values of the other two never are, and
	// are blanked out of errors.
	Env     map[string]string `json:"env,omitempty"`
	EnvFile string            `json:"env_file,omitempty"`
	Secrets map[string]string `json:"-"`
	Unset   []string          `json:"unset,omitempty"`

	// Team puts the agent in a window of the session of that name, not in a session of its own.
	Team string `json:"team,omitempty"`
	// Type and Leader only tell the agent who it is, through its environment.
	Type   string `json:"type,omitempty"`
	Leader bool   `json:"leader,omitempty"`

	// Accept and Decline name the gates that may be answered yes or no. A name
	// that the engine lacks is ignored, and an update is always declined.
	Accept  []string `json:"accept,omitempty"`
	Decline []string `json:"decline,omitempty"`
	// SkipPermissions adds the engine's flag for that. Its warning, if it has one, is the gate "bypass".
	SkipPermissions bool `json:"skip_permissions,omitempty"`
	// Resume carries the engine's conversation on. A respawn does not inherit it.
	Resume bool `json:"-"`

	// OnExit is a shell line that runs once when the engine ends, however it
	// ends. The status is its $1 and $TMUXSIM_EXIT_STATUS.
	OnExit string `json:"on_exit,omitempty"`
	// Cols and Rows are the size of the new window. The default is 120x40.
	Cols int `json:"cols,omitempty"`
	Rows int `json:"rows,omitempty"`
}

func (s Spec) size() (cols, rows int) {
	return cmp.Or(s.Cols, defaultCols), cmp.Or(s.Rows, defaultRows)
}

// over fills the zero fields of s from old. Variables are merged one by one.
func (s Spec) over(old Spec) Spec {
	if s.Argv == nil && s.OneShot == "" && (s.Engine == "" || s.Engine == old.Engine) {
		s.Argv = old.Argv
		s.OneShot = old.OneShot
	}
	s.Engine = cmp.Or(s.Engine, old.Engine)
	s.Dir = cmp.Or(s.Dir, old.Dir)
	s.EnvFile = cmp.Or(s.EnvFile, old.EnvFile)
	s.Team = cmp.Or(s.Team, old.Team)
	s.Type = cmp.Or(s.Type, old.Type)
	s.OnExit = cmp.Or(s.OnExit, old.OnExit)
	s.Cols = cmp.Or(s.Cols, old.Cols)
	s.Rows = cmp.Or(s.Rows, old.Rows)
	s.Leader = s.Leader || old.Leader
	s.SkipPermissions = s.SkipPermissions || old.SkipPermissions
	if s.Accept == nil {
		s.Accept = slices.DeleteFunc(slices.Clone(old.Accept), func(gate string) bool { return hasGate(s.Decline, gate) })
	}
	if s.Decline == nil {
		s.Decline = slices.DeleteFunc(slices.Clone(old.Decline), func(gate string) bool { return hasGate(s.Accept, gate) })
	}
	given := s.mentions
	merged := func(older, newer map[string]string) map[string]string {
		all := map[string]string{}
		maps.Copy(all, older)
		maps.DeleteFunc(all, func(name, _ string) bool { return given(name) })
		maps.Copy(all, newer)
		return all
	}
	unset := append(slices.DeleteFunc(slices.Clone(old.Unset), given), s.Unset...)
	s.Env, s.Secrets, s.Unset = merged(old.Env, s.Env), merged(old.Secrets, s.Secrets), unset
	return s
}

// mentions reports whether the spec sets or unsets a variable.
func (s Spec) mentions(name string) bool {
	_, plain := s.Env[name]
	_, secret := s.Secrets[name]
	return plain || secret || slices.Contains(s.Unset, name)
}

func hasGate(gates []string, name string) bool {
	return slices.ContainsFunc(gates, func(gate string) bool { return strings.EqualFold(strings.TrimSpace(gate), name) })
}

// anchored makes the spec's paths absolute, so that a respawn from elsewhere means the same.
func (s Spec) anchored(caller host.Caller) Spec {
	local := func(file string) string {
		if file == "" || filepath.IsAbs(file) {
			return file
		}
		return filepath.Join(caller.LocalDir, file)
	}
	s.Dir = absolute(caller, s.Dir)
	s.EnvFile = local(s.EnvFile)
	if isProfilePath(s.Engine) {
		s.Engine = local(s.Engine)
	}
	return s
}

func (s Spec) check() error {
	cols, rows := s.size()
	switch {
	case s.Engine == "" && len(s.Argv) == 0:
		return errors.New("nothing to run: give an engine or a command")
	case s.OneShot != "" && (len(s.Argv) > 0 || s.Resume):
		return errors.New("a one-shot prompt uses the profile's own command, and cannot resume")
	case cols < leastCols || rows < leastRows || max(cols, rows) > largestSize:
		return fmt.Errorf("the size %dx%d is not between %dx%d and %[5]dx%[5]d",
			cols, rows, leastCols, leastRows, largestSize)
	case slices.ContainsFunc(s.Accept, func(gate string) bool { return hasGate(s.Decline, gate) }):
		return errors.New("a gate cannot be both accepted and declined")
	}
	errs := []error{
		checkVariables(s.Env),
		checkVariables(s.Secrets),
		checkWord("the one-shot prompt", s.OneShot),
		checkWord("the on-exit line", s.OnExit),
	}
	if s.Team != "" {
		errs = append(errs, checkName("team", s.Team))
	}
	for i, word := range s.Argv {
		errs = append(errs, checkWord(fmt.Sprintf("argument %d", i), word))
	}
	for _, name := range s.Unset {
		errs = append(errs, checkVariableName(name))
	}
	return errors.Join(append(errs, checkWord("the type", s.Type))...)
}

// checkName allows only what every tmux version keeps as it is.
func checkName(what, name string) error {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if name == "" || len(name) > longestName || strings.Trim(name, allowed) != "" {
		return fmt.Errorf("bad %s name %.80q: use 1 to %d letters, digits, _ or -", what, name, longestName)
	}
	return nil
}

// checkWord never quotes the word, which may be a secret.
func checkWord(what, word string) error {
	if strings.ContainsRune(word, 0) {
		return fmt.Errorf("%s holds a NUL byte, which no program can be given", what)
	}
	if len(word) > longestArgument {
		return fmt.Errorf("%s is %d bytes long, and a program can be given at most %d", what, len(word), longestArgument)
	}
	return nil
}

// commandLine returns the argv that a spec means under a profile. Begun says
// that the profile's own command began the conversation, and so knows its id.
func commandLine(s Spec, p *profile.Profile, name, conversation string, begun bool) ([]string, error) {
	launch := p.Launch.Command
	extra := []string(nil)
	switch {
	case s.OneShot != "":
		launch = p.Launch.OneShot
	case s.Resume && begun && len(s.Argv) == 0 && p.Launch.Resume != nil:
		launch = p.Launch.Resume
	case s.Resume && p.Launch.ResumeArgs == nil:
		return nil, fmt.Errorf("the profile %s has no way to resume this command", p.Name)
	case s.Resume:
		extra = p.Launch.ResumeArgs
		if slices.Contains(launch, "{uuid}") {
			launch = launch[:1] // a new id would contradict the resuming
		}
	}
	argv := slices.Clone(s.Argv)
	if len(argv) == 0 {
		fill := strings.NewReplacer("{name}", name, "{uuid}", conversation, "{id}",
			conversation[:min(len(conversation), 8)], "{prompt}", s.OneShot)
		for _, word := range launch {
			argv = append(argv, fill.Replace(word))
		}
	}
	if len(argv) == 0 || argv[0] == "" {
		return nil, fmt.Errorf("the profile %s has no command for this launch: give one", p.Name)
	}
	if flags := p.Launch.SkipPermissions; s.SkipPermissions && len(flags) > 0 && !slices.Contains(argv, flags[0]) {
		extra = slices.Concat(flags, extra)
	}
	// Words after -- would be taken as the prompt.
	at := slices.Index(argv, "--")
	if at < 0 || !slices.Contains(p.Programs, filepath.Base(argv[0])) {
		at = len(argv)
	}
	return slices.Insert(argv, at, extra...), nil
}

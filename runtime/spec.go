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
	// Args is added to the command, whether that is the profile's or Argv.
	Args []string `json:"args,omitempty"`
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
	// Resume carries this agent's own current conversation on, also after a Close. It never takes
	// another's: if that conversation is not known, the error is ErrNoSession. A respawn does not inherit it.
	Resume bool `json:"-"`
	// Session resumes the conversation with that id. A respawn does not inherit it either.
	Session string `json:"-"`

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

func (s Spec) resumes() bool { return s.Resume || s.Session != "" }

// over fills the zero fields of s from old. Variables are merged one by one.
func (s Spec) over(old Spec) Spec {
	if s.Argv == nil && s.OneShot == "" && (s.Engine == "" || s.Engine == old.Engine) {
		s.Argv = old.Argv
		s.OneShot = old.OneShot
	}
	if s.Args == nil && (s.Engine == "" || s.Engine == old.Engine) {
		s.Args = old.Args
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
	env := merged(old.Env, s.Env)
	s.Secrets = merged(old.Secrets, s.Secrets)
	s.Env = env
	s.Unset = unset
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
	case s.OneShot != "" && (len(s.Argv) > 0 || s.resumes()):
		return errors.New("a one-shot prompt uses the profile's own command, and cannot resume")
	case s.Session != "" && checkName("session", strings.NewReplacer(":", "", ".", "").Replace(s.Session)) != nil,
		strings.HasPrefix(s.Session, "-"):
		return fmt.Errorf("bad session id %.80q", s.Session)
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
	for i, word := range slices.Concat(s.Argv, s.Args) {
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

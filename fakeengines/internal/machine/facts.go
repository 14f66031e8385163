package machine

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// yes is the value of a variable that is merely true.
const yes = "yes"

func flag(b bool) string {
	if b {
		return yes
	}
	return ""
}

// Value is what a template or a condition gets for a name. A fact is read once, when it is first needed.
func (m *Machine) Value(name string) string {
	if get := m.variables[name]; get != nil {
		return get(m)
	}
	if value, ok := m.values[name]; ok {
		return value
	}
	if name[0] == '$' {
		return m.getenv(name[1:])
	}
	m.values[name] = "" // which also ends a fact that depends on itself
	sources := m.Facts[name]
	for i := range sources {
		if value := m.source(&sources[i]); value != "" {
			m.values[name] = m.bounded(name, value)
			return m.values[name]
		}
	}
	return ""
}

// maxValue stops a variable that is made of itself, or of others, from doubling without end.
const maxValue = 16 << 20

func (m *Machine) bounded(name, value string) string {
	if len(value) <= maxValue {
		return value
	}
	m.refuseSize("the variable "+name, maxValue)
	return ""
}

// Overflow implements layout.Scope.
func (m *Machine) Overflow() { m.refuseSize("a template", layout.MaxText) }

func (m *Machine) refuseSize(what string, limit int) {
	m.after(time.Nanosecond, lifeBatch, func() { // not in the middle of a paint
		m.refuse(fmt.Sprintf("%s is past the limit of %d bytes", what, limit))
	})
}

func (m *Machine) getenv(name string) string { return getenv(m.launch.Env, name) }

func getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:]
		}
	}
	return ""
}

func (m *Machine) source(s *spec.Source) string {
	if !s.When.Holds(m) {
		return ""
	}
	for folder := m.Value("cwd"); ; folder = path.Dir(folder) {
		m.values["folder"] = folder
		value := m.lookUp(s)
		if value != "" || s.Up == "" || folder == path.Dir(folder) ||
			s.Up == spec.ToRepository && m.sys.Exists(path.Join(folder, ".git")) {
			return value
		}
	}
}

func (m *Machine) lookUp(s *spec.Source) string {
	text := s.Value.Text(m)
	syntax := config.JSON
	if s.TOML {
		syntax = config.Overrides
	}
	parsed := s.Key != nil || s.Invalid
	if !s.File.IsZero() {
		file := m.path(s.File.Text(m))
		if !parsed && s.Matches.Regexp == nil && s.Has.IsZero() {
			return flag(file != "" && m.sys.Exists(file))
		}
		text = string(m.read(file))
		if s.TOML || strings.HasSuffix(file, ".toml") {
			syntax = config.TOML
		}
	} else if s.Value.IsZero() {
		return yes
	}
	if !s.Has.IsZero() {
		text = lastLineWith(text, s.Has.Text(m))
	}
	if parsed && text != "" {
		doc, err := config.Parse([]byte(text), syntax)
		if s.Invalid && err != nil {
			return err.Error()
		} else if s.Invalid {
			return ""
		}
		text = config.String(config.Lookup(doc, m.texts(s.Key)...))
	}
	if s.Matches.Regexp == nil {
		return text
	}
	matches := s.Matches.Regexp.FindAllStringSubmatch(text, -1)
	if len(matches) == 0 {
		return ""
	}
	return append(matches[len(matches)-1], yes)[1]
}

func lastLineWith(text, part string) (last string) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, part) {
			last = line
		}
	}
	return last
}

func (m *Machine) texts(templates []spec.Template) []string {
	texts := make([]string, len(templates))
	for i := range templates {
		texts[i] = templates[i].Text(m)
	}
	return texts
}

// path makes a path absolute. It is empty for a path under a home that is not set.
func (m *Machine) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		if m.getenv("HOME") == "" {
			return ""
		}
		name = path.Join(m.getenv("HOME"), rest)
	}
	if name == "" || path.IsAbs(name) {
		return name
	}
	return path.Join(m.Value("cwd"), name)
}

// read returns nothing for a file that is missing or unreadable: to an engine, both are no settings.
func (m *Machine) read(file string) []byte {
	if file == "" {
		return nil
	}
	data, _ := m.sys.ReadFile(file)
	return data
}

// newID makes a UUID that is the same whenever the life is replayed.
func (m *Machine) newID() string {
	m.serial++
	b := sha256.Sum256(fmt.Append(nil, m.launch.ID, m.launch.Pid, m.now.UnixNano(), m.serial))
	b[6] = b[6]&0x0f | 0x40 // version 4
	b[8] = b[8]&0x3f | 0x80 // the variant of RFC 9562
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

// unset empties variables.
func (m *Machine) unset(names ...string) {
	for _, name := range names {
		m.values[name] = ""
	}
}

package journal

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// engineKeys are those that every engine event has.
var engineKeys = []string{"engine", "agent", "pane", "launch", "pid"}

// Stranger is the `engine` of a process that was given an ended engine's pid.
const Stranger = "stranger"

// Lookup finds a kind by its name.
func Lookup(name string) (KindInfo, error) {
	var known []string
	for _, info := range Kinds {
		known = append(known, string(info.Kind))
		if strings.EqualFold(name, string(info.Kind)) {
			return info, nil
		}
	}
	return KindInfo{}, fmt.Errorf("unknown kind %q%s", name, suggest.Hint(name, known))
}

// AllKeys returns the keys that assertions may use on this kind.
func (k KindInfo) AllKeys() []string {
	if k.FromEngine {
		return slices.Concat(k.Keys, engineKeys)
	}
	return k.Keys
}

// Values returns what a key may be matched against. A list gives its words
// joined by spaces, and then each by itself; `env` is the list of its NAME=VALUE.
func (e *Event) Values(key string) []string {
	list := e.Argv
	switch key {
	case "env":
		list = nil
		for _, name := range slices.Sorted(maps.Keys(e.Env)) {
			list = append(list, name+"="+e.Env[name])
		}
		fallthrough
	case "argv":
		return append([]string{strings.Join(list, " ")}, list...)
	}
	if name, ok := strings.CutPrefix(key, "env."); ok {
		if value, set := e.Env[name]; set {
			return []string{value}
		}
		return nil
	}
	return []string{e.scalar(key)}
}

func (e *Event) scalar(key string) string {
	return map[string]string{
		"engine":   e.Engine,
		"agent":    e.Agent,
		"pane":     e.Pane,
		"launch":   e.Launch,
		"pid":      number(&e.Pid),
		"exit":     number(e.Exit),
		"status":   number(e.Status),
		"child":    number(&e.Child),
		"fault":    e.Fault,
		"cwd":      e.Cwd,
		"name":     e.Name,
		"choice":   e.Choice,
		"text":     e.Text,
		"output":   e.Output,
		"reason":   e.Reason,
		"outcome":  e.Outcome,
		"dispatch": e.Dispatch,
		"code":     e.Code,
	}[key]
}

func number(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

// Who names the source of an engine's event.
func (e *Event) Who() string {
	if e.Agent != "" {
		return e.Agent
	}
	return strings.TrimSpace(e.Engine + " " + e.Pane)
}

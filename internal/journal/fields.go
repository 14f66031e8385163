package journal

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// engineKeys are those that every engine event has.
var engineKeys = []string{"engine", "agent", "pane", "launch", "pid"}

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
	number := func(n *int) string {
		if n == nil {
			return ""
		}
		return strconv.Itoa(*n)
	}
	return map[string]string{
		"engine": e.Engine, "agent": e.Agent, "pane": e.Pane, "launch": e.Launch, "pid": number(&e.Pid),
		"exit": number(e.Exit), "status": number(e.Status), "child": number(&e.Child),
		"fault": e.Fault, "cwd": e.Cwd, "name": e.Name, "choice": e.Choice, "text": e.Text, "reason": e.Reason,
	}[key]
}

// Who names the source of an engine's event.
func (e *Event) Who() string {
	if e.Agent != "" {
		return e.Agent
	}
	return strings.TrimSpace(e.Engine + " " + e.Pane)
}

// Summary is the event on one line, for people. No value is longer than width, and none can move the cursor.
func (e *Event) Summary(width int) string {
	var b strings.Builder
	b.WriteString(string(e.Kind))
	for _, info := range Kinds {
		for i := 0; info.Kind == e.Kind && i < len(info.Keys); i++ {
			if info.Keys[i] == "env" {
				continue // digests say nothing to a person
			}
			value := []rune(e.Values(info.Keys[i])[0])
			if len(value) > width {
				value = append(value[:width], '…')
			}
			if text := string(value); strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
				fmt.Fprintf(&b, " %s=%q", info.Keys[i], text)
			} else if text != "" {
				fmt.Fprintf(&b, " %s=%s", info.Keys[i], text)
			}
		}
	}
	return b.String()
}

package journal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// Summary is the event on one line, for people. No value is longer than width, and none can move the cursor.
func (e *Event) Summary(width int) string {
	info, _ := Lookup(string(e.Kind))
	words := []string{string(e.Kind)}
	for _, key := range info.Keys {
		value := e.Values(key)[0]
		switch {
		case key == "argv" && e.Kind == Tmux:
			words = append(words, shorten(describeCall(e.Argv), width))
		case key == "argv" && e.Kind == Step:
			words = append(words, shorten(value, width))
		case value == "" || key == "env" || key == "agent": // digests say nothing to a person
		case strings.Contains(value, " "):
			words = append(words, key+`="`+shorten(value, width)+`"`)
		default:
			words = append(words, key+"="+shorten(value, width))
		}
	}
	return strings.Join(words, " ")
}

func shorten(text string, width int) string {
	var b strings.Builder
	for _, char := range text {
		width--
		if width < 0 {
			return b.String() + "…"
		}
		if unicode.IsPrint(char) {
			b.WriteRune(char)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		}
	}
	return b.String()
}

// describeCall leaves out the socket. Of a guarded call, which is mostly quoting, it gives what the guard lets through.
func describeCall(args []string) string {
	global, err := cmdline.Parse(args)
	if err != nil || len(global.Command) == 0 {
		return joinArgs(args)
	}
	commands := lang.Flatten(global.Command, func() []byte { return nil })
	guard := slices.IndexFunc(commands, func(c lang.Command) bool { return c.Name == "if-shell" && c.Has('F') })
	if guard < 0 {
		return joinArgs(global.Command)
	}
	var names []string
	for _, c := range commands {
		switch c.Name {
		case "send-keys":
			names = append(names, c.Name+" "+joinArgs(c.Operands()))
		case "if-shell", "display-message", "set-option", "delete-buffer":
		default:
			names = append(names, c.Name)
		}
	}
	return fmt.Sprintf("[guarded %s] %s", commands[guard].Get('t'), strings.Join(names, " ; "))
}

// joinArgs shows where each argument ends, so that one which a shell split can be seen.
func joinArgs(args []string) string {
	shown := slices.Clone(args)
	for i, arg := range args {
		if arg == "" || strings.Contains(arg, " ") {
			shown[i] = `"` + arg + `"`
		}
	}
	return strings.Join(shown, " ")
}

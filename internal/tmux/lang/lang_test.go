package lang

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCanonical(t *testing.T) {
	for word, want := range map[string]string{
		"ls": "list-sessions", "new": "new-session", "kill-p": "kill-pane", "kill": "", "": "", "nope": "",
	} {
		name, ok := Canonical(word)
		assert.Equal(t, want, name)
		assert.Equal(t, want != "", ok)
	}
}

func TestFlatten(t *testing.T) {
	stdin := func() []byte { return []byte("if -F 1 { killp } { run -C 'send x' }\nsource -\n") }
	for want, words := range map[string][]string{
		"send-keys":                       {"send", "kill-pane"},
		"kill-pane list-sessions":         {"killp", "-Z;", "nope", ";", "ls"},
		"run-shell":                       {"run", "kill-pane"},
		"if-shell paste-buffer kill-pane": {"if", "-F", "ls", `"paste\055buffer" -t %1`, "killp"},
		"source-file if-shell kill-pane run-shell send-keys source-file": {"source", "-"},
	} {
		var names []string
		for _, c := range Flatten(words, stdin) {
			names = append(names, c.Name)
		}
		assert.Equal(t, want, strings.Join(names, " "))
	}
}

func TestScript(t *testing.T) {
	for src, want := range map[string]string{
		"send -lt%1 'a b' \"\\101\\u00e9\"\n# c\nls;ls": `send-keys -l -t "%1" "a b" Aé ;; list-sessions ; list-sessions`,
		"if 1 {\n ls\n} \\\n x":                         "if-shell 1 { list-sessions } x",
		"ls\nkillp -Z":                                  "f:2: command kill-pane: unknown flag -Z",
		"ls }":                                          "f:1: syntax error",
		`send "\9\400"`:                                 "f:1: invalid octal escape",
		strings.Repeat("if 1 {", 100):                   "f:1: syntax error",
		strings.Repeat("a ", 2_000_001):                 "f:1: more than 2 million words",
		strings.Repeat("if 1 {", 101):                   "f:1: too deeply nested",
	} {
		list, err := (&Parser{Version: Latest, File: "f"}).Script(src)
		got := Latest.PrintList(list, ";")
		if err != nil {
			got = err.Error()
		}
		assert.Equal(t, want, got)
	}
}

// FuzzScript checks that any text parses or fails cleanly, and that a quoted word reads back.
func FuzzScript(f *testing.F) {
	f.Add("%if #{a}\nA=1 bind x { send \"$A\\e\" ; ls }\n%else\n%hidden B=~/x\n%endif")
	f.Add("a\"b 'c")
	f.Fuzz(func(t *testing.T, src string) {
		for v := range Latest + 1 {
			list, _ := (&Parser{Version: v}).Script(src)
			v.PrintList(list, ";")
		}
		Flatten(strings.Fields(src), func() []byte { return []byte(src) })
		if strings.ContainsAny(src, "\x00\"~$") {
			return // tmux's own quoting of these does not always read back
		}
		list, err := (&Parser{Version: Latest}).Script("send -- " + Latest.Quote(src))
		require.NoError(t, err)
		require.Equal(t, []string{src}, list[0].Operands())
	})
}

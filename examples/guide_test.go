// Package examples runs the examples, and the commands of the guide, as their readers would.
package examples

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// In the guide, a block that opens with a file's name adds to that file. In a console block, a
// command must print each line that is shown under it, and one with no such lines must succeed.
func TestTheGuides(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"testing-your-orchestrator.md", "sandbox.md"} {
		t.Run(page, func(t *testing.T) { follow(t, "../docs/"+page) })
	}
}

func follow(t *testing.T, page string) {
	m := withPython(t, "")
	guide, err := os.ReadFile(page)
	require.NoError(t, err)
	files := map[string]string{}
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		language := block[1]
		body := block[2]
		if name := regexp.MustCompile(`^# (\w+\.\w+)`).FindStringSubmatch(body); name != nil {
			files[name[1]] += body
			require.NoError(t, os.WriteFile(filepath.Join(m.dir, name[1]), []byte(files[name[1]]), 0o600))
		}
		if language != "console" {
			continue
		}
		for _, exchange := range strings.Split("\n"+strings.TrimSpace(body), "\n$ ")[1:] {
			lines := strings.Split(exchange, "\n")
			output, err := m.shell(t, "set +e; "+lines[0])
			ran++
			if len(lines) == 1 {
				require.NoError(t, err, "%s\n%s", lines[0], output)
			}
			for _, want := range lines[1:] {
				require.Contains(t, output, want, lines[0])
			}
		}
	}
	require.Equal(t, strings.Count(string(guide), "\n$ "), ran)
}

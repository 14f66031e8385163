package runtime_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// blockedBy has the captured errors after which another prompt would be no use.
var blockedBy = map[string]string{
	"error-401":     "login",
	"error-no-auth": "login",
	"not-logged-in": "login",
	"error-429":     "usage-limit",
}

// An excerpt is some rows of a real engine's screen.
type excerpt struct {
	Rows []string

	Cursor []int // its column, and its row counted from the first

	// This is in the fakes' excerpts.
	Capture string

	// These are in testdata/screens.yaml and layouts.yaml.
	Engine  string
	Shows   string
	Title   string
	Draft   string
	Request string // an approval's input
	State   string
	Ending  runtime.Ending
	Error   string
	Choices []string
}

func readExcerpts(t *testing.T, file string) (excerpts []excerpt) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, &excerpts))
	return excerpts
}

func (e excerpt) classify(t *testing.T, engine, title string) runtime.Status {
	profile, err := runtime.BuiltinProfile(engine)
	require.NoError(t, err)
	screen := runtime.Screen{Capture: strings.Join(e.Rows, "\x1b[0m\n") + "\n", Title: title}
	if e.Cursor != nil {
		screen.HasCursor = true
		screen.CursorX = e.Cursor[0]
		screen.CursorY = e.Cursor[1]
	}
	return profile.Classify(screen)
}

// The fakes are held to these rows of real screens. Here the profiles are, by the states in excerpts.tsv.
// That leaves out each excerpt whose state rests on rows that it does not have.
func TestProfilesReadTheFakesExcerpts(t *testing.T) {
	table, err := os.ReadFile("testdata/excerpts.tsv")
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := append(strings.Split(line, "\t"), "")
		engine := fields[0]
		excerpts := readExcerpts(t, "../fakeengines/testdata/captures/"+engine+".yaml")
		at := slices.IndexFunc(excerpts, func(e excerpt) bool { return e.Capture == fields[1] })
		require.GreaterOrEqual(t, at, 0, line)
		assert.Equal(t, fields[2], excerpts[at].classify(t, engine, fields[3]).String(), line)
	}
}

func TestProfilesReadEndingsQuestionsAndOtherLayouts(t *testing.T) {
	for _, e := range slices.Concat(readExcerpts(t, "testdata/screens.yaml"), readExcerpts(t, "testdata/layouts.yaml")) {
		status := e.classify(t, e.Engine, e.Title)
		if e.Draft != "" || e.Request != "" {
			assert.Equal(t, e.Draft, status.Draft, "%s: %s", e.Engine, e.Shows)
			assert.Equal(t, e.Request, status.Request.Input, "%s: %s", e.Engine, e.Shows)
		}
		if e.Error != "" {
			assert.Equal(t, e.Error, status.Turn.Error, "%s: %s", e.Engine, e.Shows)
		}
		assert.Equal(t, e.State, status.String(), "%s: %s", e.Engine, e.Shows)
		assert.Equal(t, e.Ending, status.Turn.Ending, "%s: %s", e.Engine, e.Shows)
		assert.Equal(t, e.Choices, status.Question.Options, "%s: %s", e.Engine, e.Shows)
	}
}

// TestRealCaptures reads whole screens of the real engines. They hold the engines' own
// prose, so they are not in the repository: TMUXSIM_CAPTURES names a folder of
// ENGINE-VERSION folders, each with an index.tsv and NAME.WxH.ansi files.
func TestRealCaptures(t *testing.T) {
	root := os.Getenv("TMUXSIM_CAPTURES")
	if root == "" {
		t.Skip("TMUXSIM_CAPTURES is not set")
	}
	indexes, err := filepath.Glob(filepath.Join(root, "*", "index.tsv"))
	require.NoError(t, err)
	require.NotEmpty(t, indexes)
	checked := 0
	for _, index := range indexes {
		engine, _, _ := strings.Cut(filepath.Base(filepath.Dir(index)), "-")
		profile, err := runtime.BuiltinProfile(engine)
		require.NoError(t, err)
		table, err := os.ReadFile(index)
		require.NoError(t, err)
		for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
			fields := strings.Split(line, "\t")
			file := filepath.Join(filepath.Dir(index), strings.TrimSuffix(fields[0], ".txt")+".ansi")
			class := fields[1]
			if class == "exited" {
				continue
			}
			// OpenCode shows only the server's words, which in these captures name no cause.
			if name, _, _ := strings.Cut(fields[0], "."); class == "error" && engine != "opencode" && blockedBy[name] != "" {
				class = "blocked:" + blockedBy[name]
			} else if class == "error" {
				class = "ready"
			}
			capture, err := os.ReadFile(file)
			require.NoError(t, err)
			screen := runtime.Screen{Capture: string(capture)}
			assert.Equal(t, class, profile.Classify(screen).String(), "%s, with no title or cursor", file)

			screen.Title = fields[2]
			screen.HasCursor = true
			_, err = fmt.Sscanf(fields[3], "%d,%d", &screen.CursorX, &screen.CursorY)
			require.NoError(t, err)
			status := profile.Classify(screen)
			assert.Equal(t, class, status.String(), file)
			if status.Options != nil {
				t.Logf("%s: %d of %q", file, status.Selected, status.Options)
			}
			checked++
		}
	}
	t.Logf("%d captures", checked)
}

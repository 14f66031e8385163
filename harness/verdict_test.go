package harness_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A witness is a test whose failures and skips are only written down.
type witness struct {
	testing.TB
	cleanUps []func()
	said     strings.Builder
	failed   bool
	skipped  bool
}

func (w *witness) Cleanup(f func()) { w.cleanUps = append(w.cleanUps, f) }
func (w *witness) Log(args ...any)  { fmt.Fprintln(&w.said, args...) }
func (w *witness) Failed() bool     { return w.failed }

func (w *witness) Error(args ...any) {
	w.failed = true
	w.Log(args...)
}

func (w *witness) Skip(args ...any) {
	w.skipped = true
	w.Log(args...)
}

// end runs the clean-ups, and returns all that was said.
func (w *witness) end() string {
	for _, f := range slices.Backward(w.cleanUps) {
		f()
	}
	return w.said.String()
}

func TestTheCleanUpReportsWhatWentUnnoticed(t *testing.T) {
	w := &witness{TB: t}
	h := harness.New(w, harness.Options{Parallel: true})
	h.Do("spawn", "a", "--engine", "claude")
	h.Do("await", "a", "gate")
	h.Fault("@paste", "fail")
	h.Engine("codex", "drop-enters=1")
	h.Do("!", "tmux", "server-access", "-a", "nobody")
	said := w.end()
	for _, want := range []string{
		"the fault `@paste fail` never fired", "drop-enters=1", "server-access -a nobody`", "No, exit", "last tmux calls:",
	} {
		assert.Contains(t, said, want)
	}
}

func TestWhatMemoryLacksIsAVisibleSkipThatHidesNoFailure(t *testing.T) {
	for _, armed := range []bool{false, true} {
		w := &witness{TB: t}
		h := harness.New(w, harness.Options{Backend: harness.Memory, Parallel: true})
		if armed {
			h.Fault("@paste", "fail")
		}
		_, err := h.Runtime().Spawn(t.Context(), "a", runtime.Spec{Engine: "claude", OnExit: "true"})
		require.NoError(t, err)
		said := w.end()
		assert.Equal(t, armed, w.failed, said)
		assert.Equal(t, !armed, w.skipped, said)
	}
}

func TestOnMemoryNoProgramReachesTheUsersTmux(t *testing.T) {
	t.Setenv("TMUX", "/the/users/own,1,0")
	w := &witness{TB: t}
	harness.New(w, harness.Options{Backend: harness.Memory})
	assert.Empty(t, os.Getenv("TMUX"))
	for _, program := range []string{"tmux", "claude"} {
		assert.EqualError(t, exec.Command(program, "-V").Run(), "exit status 70")
	}
	assert.Contains(t, w.end(), "tmux was run as a program")
	assert.True(t, w.failed)
}

func TestRunScriptsFindsFilesInFoldersAndRunsAddedCommands(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "below"), 0o700))
	script := "spawn a --engine claude\nhappened launched\n[count] count\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "below", "a.txtar"), []byte(script), 0o600))
	launches := 0
	count := func(ts *testscript.TestScript, _ bool, _ []string) {
		events, err := harness.SandboxOf(ts).Journal()
		ts.Check(err)
		launches = len(slices.DeleteFunc(events, func(e harness.Event) bool { return e.Kind != harness.KindLaunched }))
	}
	t.Run("scripts", func(t *testing.T) {
		harness.RunScripts(t, dir, harness.Options{Backend: harness.Memory, Commands: harness.Commands{"count": count}})
	})
	assert.Equal(t, 1, launches)

	loaded, err := harness.Load("s.txtar", []byte("list"))
	require.NoError(t, err)
	result := loaded[0].Run(t.Context(),
		harness.Options{Backend: harness.Memory, Commands: harness.Commands{"send": count}})
	assert.Contains(t, result.Message, "has the name of a built-in one")
}

func TestEventsMirrorTheJournal(t *testing.T) {
	tags := func(of reflect.Type) (tags []string) {
		for field := range of.Fields() {
			tags = append(tags, field.Name+" "+string(field.Tag))
		}
		return tags
	}
	assert.ElementsMatch(t, tags(reflect.TypeFor[journal.Event]()), tags(reflect.TypeFor[harness.Event]()))
	source, err := os.ReadFile("event.go")
	require.NoError(t, err)
	for field := range reflect.TypeFor[journal.Event]().Fields() {
		assert.Regexp(t, field.Name+`: +(Kind\()?e\.`+field.Name, string(source), "eventsOf must copy it")
	}
	for _, kind := range journal.Kinds {
		assert.Contains(t, string(source), fmt.Sprintf("Kind = %q", kind.Kind))
	}
}

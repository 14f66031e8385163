package trial

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// try runs a shell line under some scenario lines, against a calm run that left nothing. Nothing may outlive it.
func try(t *testing.T, dir, line string, timeout time.Duration, setUp ...string) *Trial {
	box, err := rig.Open(rig.Options{})
	require.NoError(t, err)
	for _, line := range setUp {
		_, err := box.Do(t.Context(), strings.Fields(line)...)
		require.NoError(t, err)
	}
	done, err := run(box, Program{Argv: []string{"sh", "-ec", line}, Dir: dir, Timeout: timeout}, &Calm{})
	require.NoError(t, box.Close())
	require.NoError(t, err)
	left, err := box.Folder.Started()
	require.NoError(t, err)
	assert.Empty(t, left)
	return done
}

func TestARunawayProgramCostsOneTrial(t *testing.T) {
	t.Parallel()
	assert.Equal(t, Flooded, try(t, t.TempDir(), "cat /dev/zero; sleep 600", time.Hour).Stopped)
	assert.Equal(t, Forked, try(t, t.TempDir(), "while :; do sleep 600 & done", time.Hour).Stopped)
	assert.Equal(t, TimedOut, try(t, t.TempDir(), "sleep 600", time.Millisecond).Stopped)
}

func TestAProgramMayWaitWhileADialogIsOpen(t *testing.T) {
	t.Parallel()
	done := try(t, t.TempDir(), "sleep 600", time.Millisecond, "tmux new -d claude", "happened state name=gate:trust")
	assert.Equal(t, NeedsAPerson, done.Stopped)
	assert.Empty(t, done.Violations)
}

func TestWhatIsLeftAndWhoIsHarmed(t *testing.T) {
	t.Parallel()
	const line = "tmux new -d cat; env -i /bin/sleep 600 & tmux kill-session -t kill; tmux send-keys -t type hello"
	done := try(t, t.TempDir(), line, time.Minute, "tmux new -d -s killed cat", "tmux new -d -s typed cat",
		"tmux new -d cat")
	assert.Equal(t, map[string]int{"pane": 1, "process sleep": 1}, done.Left)
	assert.Equal(t,
		[]string{"it killed the stranger's session killed", "it typed into the stranger's session typed"}, done.Harmed)
}

func TestATrialCommitsNothingInTheCallersRepository(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "git")
	root := t.TempDir()
	shell := func(line string) string {
		cmd := exec.Command("sh", "-ec", line)
		cmd.Dir = root
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	shell(`git init -q main; cd main; mkdir below node_modules; echo old >below/file; ln -s "$PWD/below" link; git add .
		git -c user.name=a -c user.email=a@example.invalid commit -qm start; git worktree add -q ../linked`)
	const state = "cat main/below/file linked/below/file; git -C main log --all --format=%s; git -C main worktree list"
	before := shell(state)
	for _, dir := range []string{"main/below", "linked/below"} {
		const work = `test -z "$(git status --short .)"; echo new >file; git commit -qam changed; git worktree prune`
		done := try(t, filepath.Join(root, dir), work, time.Minute)
		assert.Zero(t, done.Status, done.Output)
	}
	try(t, filepath.Join(root, "main"), "echo new >link/file; git worktree remove --force linked", time.Minute)
	assert.Equal(t, before, shell(state))
	assert.DirExists(t, filepath.Join(root, "linked"))
	require.NoError(t, os.RemoveAll(root))
}

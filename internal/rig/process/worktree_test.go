package process

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// Each row is what Claude Code 2.1.358 was seen to do.
func TestAWorktreeGoesAtTheExitUnlessItHoldsWork(t *testing.T) {
	testenv.Program(t, "git")
	const (
		commit = "git -c user.name=A -c user.email=a@example.invalid commit -q --allow-empty -m work"
		keep   = enter
		remove = down + enter
	)
	for name, row := range map[string]struct {
		work   string // done in the worktree
		asks   string
		answer string
		stays  bool
	}{
		"no changes":  {work: "true"},
		"new files":   {work: "touch a b", asks: "2 uncommitted files", answer: keep, stays: true},
		"merged work": {work: commit + "; git -C ../../.. merge -q worktree-w", asks: "1 commit", answer: keep, stays: true},
		"given up":    {work: commit + "; touch a", asks: "1 uncommitted file and 1 commit", answer: remove},
	} {
		t.Run(name, func(t *testing.T) {
			p := command(t, "claude gates=none", "-w", "w")
			shell := func(line string) string {
				cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
				cmd.Dir = p.home
				cmd.Env = p.Env
				out, err := cmd.CombinedOutput()
				require.NoError(t, err, "%s", out)
				return string(out)
			}
			shell("git init -q; " + commit)
			p.onTerminal().expect("auto mode on")
			shell("cd .claude/worktrees/w; " + row.work)
			p.send(ctrlC + ctrlC)
			if row.asks != "" {
				p.expect(row.asks).expect("esc to cancel").send(row.answer)
			}
			require.NoError(t, p.Wait())
			assert.Equal(t, row.stays, strings.Contains(shell("git branch"), "worktree-w"))
			assert.Equal(t, row.stays, shell("ls .claude/worktrees") != "")
			assert.NotContains(t, shell("git worktree list"), "locked")
		})
	}
}

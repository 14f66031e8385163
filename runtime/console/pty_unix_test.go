//go:build linux || darwin

package console

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// On a busy machine, one reading of the process table can outlast the whole grace.
func TestAGraceThatEndsBeforeTheFirstLookStillSignals(t *testing.T) {
	started, err := StartPTY(Spec{Argv: []string{"cat"}, Cols: 80, Rows: 24})
	require.NoError(t, err)
	p := started.(*ptyProcess)
	defer p.Close()

	_, err = p.endFamily([]proc.ID{p.leader}, syscall.SIGKILL, 0)
	require.NoError(t, err)
	select {
	case <-p.ended:
	case <-time.After(20 * time.Second):
		t.Fatal("the program was never signalled")
	}
}

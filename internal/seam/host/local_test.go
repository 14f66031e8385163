//go:build linux || darwin

package host

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestOnlyAHeldLockTimesOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	unlock, err := local{}.Lock(t.Context(), path, 0)
	require.NoError(t, err)
	_, err = local{}.Lock(t.Context(), path, 0)
	assert.ErrorIs(t, err, ErrTimeout)

	go unlock()
	unlock, err = local{}.Lock(t.Context(), path, time.Hour)
	require.NoError(t, err)
	unlock()
}

func TestAnAbandonedWaitForALockLeavesNothingRunning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	unlock, err := local{}.Lock(t.Context(), path, 0)
	require.NoError(t, err)
	defer unlock()
	running := goleak.IgnoreCurrent()
	for range 20 {
		_, err = local{}.Lock(t.Context(), path, time.Millisecond)
		require.ErrorIs(t, err, ErrTimeout)
	}
	goleak.VerifyNone(t, running)
}

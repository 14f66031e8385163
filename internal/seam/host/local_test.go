//go:build linux || darwin

package host

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAHeldLockTimesOut(t *testing.T) {
	dir, err := os.MkdirTemp("", "lock")
	require.NoError(t, err)
	defer os.RemoveAll(dir) // t.TempDir would object to the waiter that timed out, which may still make the file
	path := filepath.Join(dir, "lock")
	unlock, err := local{}.Lock(t.Context(), path, 0)
	require.NoError(t, err)
	_, err = local{}.Lock(t.Context(), path, 0)
	assert.ErrorIs(t, err, ErrTimeout)

	go unlock()
	unlock, err = local{}.Lock(t.Context(), path, time.Hour)
	require.NoError(t, err)
	unlock()
}

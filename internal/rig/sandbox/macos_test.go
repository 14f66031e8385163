package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

func create(t *testing.T) *Dir {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	d, err := Create("", self, Config{}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.Remove()) })
	return d
}

// On macOS, os.Executable leaves a symbolic link as it is.
func TestALinkToAShimIsThatShim(t *testing.T) {
	d := create(t)
	link := filepath.Join(t.TempDir(), "my-tmux")
	require.NoError(t, os.Symlink(d.Path("bin", "tmux"), link))
	found, shim, err := ofProgram(link)
	require.NoError(t, err)
	assert.Equal(t, "bin/tmux", shim)
	assert.Equal(t, d.Root, found.Root)
}

// A framework Python looks in ~/Library/Python/X.Y and any other in ~/.local, unless PYTHONUSERBASE overrides both.
func TestAUsersPythonPackagesAreFoundOnMacOS(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PYTHONUSERBASE", "")
	packages := []string{"Library/Python/3.13/lib/python/site-packages", ".local/lib/python3.12/site-packages"}
	for _, folder := range packages {
		require.NoError(t, os.MkdirAll(filepath.Join(home, folder), 0o700))
	}
	d := create(t)
	assert.Empty(t, host.Getenv(d.Settings(os.Environ()), "PYTHONUSERBASE"))
	for _, folder := range packages {
		assert.DirExists(t, filepath.Join(d.Home(), folder))
	}
	require.NoError(t, d.Remove())
	assert.DirExists(t, filepath.Join(home, packages[0]))
}

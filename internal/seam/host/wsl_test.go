//go:build linux

package host

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// standIn puts a script on PATH as wsl, and gives the user a new home.
func standIn(t *testing.T, script string) (home string) {
	home = t.TempDir()
	writeProgram(t, filepath.Join(home, "windows", "wsl"), script)
	t.Setenv("PATH", filepath.Join(home, "windows")+":/usr/bin:/bin")
	t.Setenv("HOME", home)
	t.Setenv("SHELL", "/bin/bash")
	return home
}

func writeProgram(t *testing.T, path, script string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o755))
}

func TestWSLsOwnErrorsAreShown(t *testing.T) {
	standIn(t, `printf 'Windows Subsystem for Linux has no installed distributions.\r\n'; exit 255`)
	_, err := WSL().Caller()
	assert.ErrorContains(t, err, "has no installed distributions")
}

func TestWSLFindsProgramsOnTheLoginShellsPath(t *testing.T) {
	home := standIn(t, `shift; exec "$@"`)
	// As nvm does, this adds to PATH only in an interactive shell.
	const profile = `printf 'a greeting'; case $- in *i*) PATH=$HOME/nvm:$PATH ;; esac`
	require.NoError(t, os.WriteFile(filepath.Join(home, ".profile"), []byte(profile), 0o600))
	writeProgram(t, filepath.Join(home, "nvm", "an-engine"), "")
	writeProgram(t, filepath.Join(home, "nvm", "tmux"), "echo mine")

	h := WSL()
	caller, err := h.Caller()
	require.NoError(t, err)
	_, err = h.LookPath("an-engine", Getenv(caller.Env, "PATH"), home)
	require.NoError(t, err)
	reply, err := h.Tmux(t.Context(), Call{Program: "tmux", Timeout: time.Minute})
	require.NoError(t, err)
	assert.Equal(t, "mine\n", reply.Stdout)
}

func TestWSLsWarningsAreNoFailure(t *testing.T) {
	for _, warn := range []string{
		`[ "$WSL_DISABLE_WARNINGS" = 1 ] || echo 'Failed to translate' >&2`,
		`printf 'wsl: A localhost proxy configuration was detected\r\n' >&2`,
	} {
		standIn(t, warn+`; shift; exec "$@"`)
		reply, err := WSL().Tmux(t.Context(), Call{Program: "true", Timeout: time.Minute})
		require.NoError(t, err)
		assert.Equal(t, Reply{}, reply)
	}
}

//go:build unix

package host

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// System Integrity Protection removes the loader's variables when a system program starts, and /bin/sh is one.
func TestALaunchKeepsTheLoadersVariablesPastAProtectedShell(t *testing.T) {
	dir := t.TempDir()
	protected := filepath.Join(dir, "sh")
	require.NoError(t, os.WriteFile(protected, []byte("#!/bin/sh\nunset DYLD_LIBRARY_PATH; exec /bin/sh \"$@\"\n"), 0o755))
	self, err := os.Executable()
	require.NoError(t, err)
	script := launchScript(Launch{
		Path: filepath.Join(dir, "launch"),
		Dir:  dir,
		Env:  []string{"DYLD_LIBRARY_PATH=/it's $here", "PRINT_ENVIRON=1"},
		Argv: []string{self},
	})
	path := filepath.Join(dir, "launch"+scriptSuffix)
	script = bytes.ReplaceAll(script, []byte("/bin/sh -c"), []byte(protected+" -c"))
	require.NoError(t, os.WriteFile(path, script, 0o600))

	out, err := exec.Command("/bin/sh", path).Output()
	require.NoError(t, err)
	assert.Contains(t, strings.Split(string(out), "\n"), "DYLD_LIBRARY_PATH=/it's $here")
	assert.NotContains(t, string(out), loaderVar)
}

// The test binary stands in for env, which is a protected program itself.
func init() {
	if os.Getenv("PRINT_ENVIRON") != "" {
		_, _ = os.Stdout.WriteString(strings.Join(os.Environ(), "\n"))
		os.Exit(0)
	}
}

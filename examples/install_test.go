package examples

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// scratch holds what the tests share: the command, and the packages once they are built.
var scratch string

func TestMain(m *testing.M) {
	if err := installCommand(); err != nil {
		fmt.Fprintln(os.Stderr, "cannot build tmuxsim:", err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

func installCommand() (err error) {
	scratch, err = os.MkdirTemp("", "examples")
	if err != nil {
		return err
	}
	err = runIn("..", "go", "build", "-o", scratch+"/bin/", "./cmd/tmuxsim")
	return errors.Join(err, os.Setenv("PATH", scratch+"/bin:"+os.Getenv("PATH")))
}

func runIn(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

var buildPackages = sync.OnceValue(func() error {
	return runIn("..", "go", "run", "./internal/tool/dist", "-native", "-out", scratch+"/dist")
})

// bareTools are all that a user's machine needs besides its language. Neither Go nor tmux is among them.
var bareTools = []string{"sh", "env", "git", "cat", "sleep", "touch", "grep", "true"}

// A machine is a folder to work in, with a PATH on which tmuxsim is installed from a package and in no other way.
type machine struct {
	dir  string
	path []string
}

// newMachine starts from a copy of a folder, or from nothing.
func newMachine(t testing.TB, from string, programs ...string) *machine {
	if testing.Short() {
		t.Skip("it builds and installs the packages")
	}
	m := &machine{dir: t.TempDir(), path: []string{t.TempDir()}}
	for _, name := range append(programs, bareTools...) {
		require.NoError(t, os.Symlink(testenv.Program(t, name), filepath.Join(m.path[0], name)))
	}
	if from != "" {
		require.NoError(t,
			runIn(".", "sh", "-c", `tar -C "$0" --exclude=node_modules -cf - . | tar -C "$1" -xf -`, from, m.dir))
	}
	require.NoError(t, buildPackages())
	return m
}

// withPython installs the wheel into a new virtual environment, which shares the tools' pytest.
func withPython(t testing.TB, from string) *machine {
	python := testenv.Tool(t, "lint", "bin", "python")
	m := newMachine(t, from)
	venv := t.TempDir()
	require.NoError(t, runIn(".", python, "-m", "venv", "--system-site-packages", "--without-pip", venv))
	m.path = append(m.path, venv+"/bin")
	pytest := "#!/bin/sh\nexec python -m pytest \"$@\"\n"
	require.NoError(t, os.WriteFile(venv+"/bin/pytest", []byte(pytest), 0o700))
	m.must(t, "python -m pip install --quiet --no-index "+scratch+"/dist/tmuxsim-*.whl")
	return m
}

// withNode installs the tarballs, and links the test runners that `make tools` installed.
func withNode(t testing.TB, from string) *machine {
	runners, err := filepath.Abs("../harness/node/node_modules")
	require.NoError(t, err)
	if _, err := os.Stat(runners); err != nil {
		testenv.Missing(t, "vitest is not installed (see `make tools`)")
	}
	m := newMachine(t, from, "node", "npm")
	m.must(t, "npm install --prefix . --offline --silent --ignore-scripts "+scratch+"/dist/tmuxsim-*.tgz")
	for _, name := range []string{"vitest", "jest", "@types", ".bin/vitest", ".bin/tsc"} {
		require.NoError(t, os.Symlink(filepath.Join(runners, name), filepath.Join(m.dir, "node_modules", name)))
	}
	m.path = append(m.path, m.dir+"/node_modules/.bin")
	return m
}

// shell runs a line, and returns all that it printed.
func (m *machine) shell(t testing.TB, line string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "/bin/sh", "-ec", line)
	cmd.Dir = m.dir
	cmd.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1", "NO_COLOR=1", "TMUXSIM_REPLAYS="+m.dir+"/replays")
	if m.path != nil {
		cmd.Env = append(cmd.Env, "PATH="+strings.Join(m.path, ":"))
	}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (m *machine) must(t testing.TB, line string) string {
	t.Helper()
	output, err := m.shell(t, line)
	require.NoError(t, err, "%s\n%s", line, output)
	return output
}

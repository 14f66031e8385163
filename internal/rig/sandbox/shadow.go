package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// agentCLIs are well-known agents that may have no fake. An installed one would run on the user's own account.
var agentCLIs = []string{"aider", "amp", "crush", "cursor-agent", "droid", "grok", "kiro-cli"}

// Shadows lists the installed agents that a sandbox with those fakes must refuse to run.
func Shadows(fakes []string) []string {
	return slices.DeleteFunc(slices.Clone(agentCLIs), func(name string) bool {
		_, err := Installed(name)
		return err != nil || slices.Contains(fakes, name)
	})
}

const standInFile = "tmuxsim-stand-in"

func holdsStandIns(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, standInFile))
	return err == nil
}

// WriteStandIns puts one script in a folder under the name of each fake, and of each installed agent that has none.
func WriteStandIns(dir, script string, fakes []string) error {
	file := filepath.Join(dir, standInFile)
	// A child forked meanwhile would hold it open for writing, and then nobody could execute it.
	syscall.ForkLock.RLock()
	errs := []error{os.WriteFile(file, []byte(script), 0o700)}
	syscall.ForkLock.RUnlock()
	for _, name := range append(Shadows(fakes), fakes...) {
		errs = append(errs, os.Symlink(file, filepath.Join(dir, name)))
	}
	return errors.Join(errs...)
}

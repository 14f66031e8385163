// Package outfile writes files so that no reader ever sees half of one.
package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Replace puts data under name in one step, and keeps the old file if it cannot.
// The folder must exist. Any number of writers may race, and one of them wins whole.
func Replace(name string, data []byte, perm fs.FileMode) error {
	draft := fmt.Sprintf("%s.%x.new", name, rand.Uint64())
	err := os.WriteFile(draft, data, perm)
	if err == nil {
		err = os.Rename(draft, name)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = name // the draft means nothing to the user
	}
	return err
}

// Write is Replace for a file that the user named. It makes the folder, and writes through a link or a device.
func Write(name string, data []byte) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, data, 0o666) // such as /dev/stderr
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return Replace(name, data, 0o666)
}

// Package outfile writes the files that the command leaves for its user.
package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write makes the file's folder, and keeps the old file if it cannot write the new one.
func Write(name string, data []byte) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, data, 0o666) // such as /dev/stderr
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d.new", name, os.Getpid())
	err := os.WriteFile(draft, data, 0o666)
	if err == nil {
		err = os.Rename(draft, name)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = name // the draft means nothing to the user
	}
	return err
}

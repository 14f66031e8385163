// Package outfile writes files so that no reader ever sees half of one.
package outfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Replace puts data under name in one step, and keeps the old file if it cannot.
// The folder must exist. Any number of writers may race, and one of them wins whole.
func Replace(name string, data []byte, perm fs.FileMode) error {
	return replace(name, bytes.NewReader(data), perm)
}

func replace(name string, data io.Reader, perm fs.FileMode) error {
	draft := fmt.Sprintf("%s.%x.new", name, rand.Uint64())
	err := fill(draft, data, perm)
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
func Write(name string, data []byte) error { return Copy(name, bytes.NewReader(data)) }

// Copy is Write for data that need not fit in memory.
func Copy(name string, data io.Reader) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return fill(name, data, 0o666) // such as /dev/stderr
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return replace(name, data, 0o666)
}

func fill(name string, data io.Reader, perm fs.FileMode) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	_, err = io.Copy(struct{ io.Writer }{f}, data) // plain writes, whose errors name the file alone
	return cmp.Or(err, f.Close())
}

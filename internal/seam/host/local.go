package host

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// local is Local on the operating system.
type local struct{}

func (local) Now() time.Time     { return time.Now() }
func (local) Took(Branch)        {}
func (local) Mutex() sync.Locker { return new(sync.Mutex) }

func (local) Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (local) Random() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // it never fails
	return hex.EncodeToString(b[:])
}

// Lock waits in the kernel, which is fairer than polling. A wait that is given
// up goes on in the background, and lets go as soon as it has the lock.
func (local) Lock(ctx context.Context, path string, timeout time.Duration) (func(), error) {
	if ctx.Err() == nil {
		// On a starved machine, a short timeout can pass before a free lock is taken.
		if unlock, err := lockFile(path, openIfFree); err == nil {
			return unlock, nil
		}
	}
	type result struct {
		unlock func()
		err    error
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, ErrTimeout)
	defer cancel()
	taken := make(chan result)
	go func() {
		unlock, err := lockFile(path, openWhenFree)
		select {
		case taken <- result{unlock, err}:
		case <-ctx.Done():
			if err == nil {
				unlock()
			}
		}
	}()
	select {
	case r := <-taken:
		return r.unlock, r.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// A heldFile is locked until it is closed.
type heldFile interface {
	Stat() (fs.FileInfo, error)
	Close() error
}

func openWhenFree(path string) (heldFile, error) {
	return lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
}

// lockFile removes the file on unlocking, so that none pile up. Whoever was
// waiting on the removed file notices, and starts again on a new one.
func lockFile(path string, open func(string) (heldFile, error)) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	for {
		f, err := open(path)
		if err != nil {
			return nil, err
		}
		held, err := f.Stat()
		if named, _ := os.Stat(path); err == nil && os.SameFile(held, named) {
			return func() {
				_ = os.Remove(path) // Windows refuses, and then the file stays valid
				_ = f.Close()
			}, nil
		}
		if err := errors.Join(err, f.Close()); err != nil {
			return nil, err
		}
	}
}

func (local) ReadFile(path string) ([]byte, error) { return textfile.ReadRaw(path, maxFile) }
func (local) RemoveAll(path string) error          { return os.RemoveAll(path) }

func (local) WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Writers hold the agent's lock, so a fixed name is safe, and a crash leaves at most one.
	temp := path + ".new"
	err := os.WriteFile(temp, data, 0o600)
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

func (local) ReadDir(path string) ([]string, error) {
	entries, err := os.ReadDir(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

package host

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// longestLockPause bounds how long a lock can lie free while someone wants it.
const longestLockPause = 5 * time.Millisecond

// errHeld says that someone else has the lock.
var errHeld = errors.New("the lock is held")

// Lock tries again and again. A wait in the kernel could not be given up, and would keep its thread.
func (l local) Lock(ctx context.Context, path string, timeout time.Duration) (func(), error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	deadline := time.Now().Add(timeout)
	for pause := longestLockPause / 16; ; pause = min(2*pause, longestLockPause) {
		unlock, err := lockIfFree(path)
		if !errors.Is(err, errHeld) {
			return unlock, err
		}
		left := time.Until(deadline)
		if left <= 0 {
			return nil, ErrTimeout
		}
		if err := l.Sleep(ctx, min(pause, left)); err != nil {
			return nil, err
		}
	}
}

// lockIfFree removes the file on unlocking, so that none pile up. Whoever has
// locked a removed file holds nothing, and has to try again on a new one.
func lockIfFree(path string) (unlock func(), err error) {
	for {
		f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			return nil, err
		}
		if err := takeLock(f); err != nil {
			return nil, errors.Join(err, f.Close())
		}
		held, err := f.Stat()
		if named, _ := os.Stat(path); err == nil && os.SameFile(held, named) {
			return func() {
				_ = os.Remove(path) // Windows refuses, and then the file stays valid
				_ = dropLock(f)     // a child that is being forked shares the lock, so closing is not enough
				_ = f.Close()
			}, nil
		}
		if err := errors.Join(err, f.Close()); err != nil {
			return nil, err
		}
	}
}

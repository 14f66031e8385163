package journal

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"syscall"
	"time"
)

// opening is how every line starts. Its number follows, and then a comma.
const opening = `{"seq":`

// Append numbers and dates an event, and adds it to a file that any number of processes share.
// It holds the lock that readers take.
func Append(path string, e Event) error {
	// os.OpenFile would start the network poller, which costs more than the rest.
	fd, err := syscall.Open(path, syscall.O_RDWR|syscall.O_APPEND|syscall.O_CREAT|syscall.O_CLOEXEC, 0o600)
	if err != nil {
		return &fs.PathError{Op: "open", Path: path, Err: err}
	}
	f := os.NewFile(uintptr(fd), path)
	defer f.Close()
	err = syscall.EINTR
	for errors.Is(err, syscall.EINTR) {
		err = syscall.Flock(fd, syscall.LOCK_EX)
	}
	if err != nil {
		return &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	// A child that is forked meanwhile shares the lock, so closing might not free it.
	defer func() { _ = syscall.Flock(fd, syscall.LOCK_UN) }()
	last, whole, err := lastSeq(f)
	if err != nil {
		return err
	}
	e.Seq = last + 1
	e.Time = time.Now().UTC()
	line := e.Line()
	if !whole {
		line = append([]byte{'\n'}, line...) // so that a torn line spoils no other
	}
	_, err = f.Write(line)
	return err
}

// lastSeq reads ever more of the file's end until it has the start of a line.
func lastSeq(f *os.File) (seq int64, whole bool, err error) {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil || size == 0 {
		return 0, true, err
	}
	for length := int64(2048); ; length *= 8 {
		tail := make([]byte, min(length, size))
		if _, err := f.ReadAt(tail, max(size-length, 0)); err != nil {
			return 0, false, err
		}
		whole = tail[len(tail)-1] == '\n'
		for at := len(tail) - 1; at >= 0; at-- {
			if at > 0 && tail[at-1] == '\n' || at == 0 && length >= size {
				if seq, ok := numberOf(tail[at:]); ok {
					return seq, whole, nil
				}
			}
		}
		if length >= size {
			return 0, whole, nil
		}
	}
}

func numberOf(line []byte) (seq int64, ok bool) {
	rest, opens := bytes.CutPrefix(line, []byte(opening))
	if !opens {
		return 0, false
	}
	digits, _, closes := bytes.Cut(rest, []byte{','})
	seq, err := strconv.ParseInt(string(digits), 10, 64)
	return seq, closes && err == nil
}

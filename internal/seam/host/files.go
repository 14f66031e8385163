package host

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// Files reads what engines write, on the machine that runs them.
type Files interface {
	// ReadPart returns at most limit bytes of a regular file from offset on, and the file's size.
	ReadPart(path string, offset int64, limit int) (data []byte, size int64, err error)
	// ListDir returns sorted names, and none for a folder that cannot be read.
	ListDir(path string) []string
	// OpenFiles returns the paths of the files that a process has open, where the system tells.
	OpenFiles(pid int) []string
}

func (osHost) ReadPart(path string, offset int64, limit int) ([]byte, int64, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // opening a pipe would wait for its writer
	if err != nil {
		return nil, 0, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not a regular file", path)
	}
	data := make([]byte, max(min(int64(limit), info.Size()-offset), 0))
	n, err := f.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		err = nil // it has shrunk meanwhile
	}
	return data[:n], info.Size(), err
}

func (h osHost) ListDir(path string) []string {
	names, _ := h.ReadDir(path)
	return names
}

func (h osHost) OpenFiles(pid int) (paths []string) {
	dir := "/proc/" + strconv.Itoa(pid) + "/fd/"
	for _, descriptor := range h.ListDir(dir) {
		if path, err := os.Readlink(dir + descriptor); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

func (h *wslHost) ReadPart(path string, offset int64, limit int) ([]byte, int64, error) {
	const script = `[ -f "$1" ] || exit 0; stat -L -c %s -- "$1" && tail -c "+$2" -- "$1" | head -c "$3"`
	out, err := h.shell(script, nil, path, strconv.FormatInt(offset+1, 10), strconv.Itoa(limit))
	if err != nil {
		return nil, 0, err
	}
	if out == "" {
		return nil, 0, os.ErrNotExist
	}
	first, data, _ := strings.Cut(out, "\n")
	size, err := strconv.ParseInt(first, 10, 64)
	return []byte(data), size, err
}

func (h *wslHost) ListDir(path string) []string {
	return h.lines(`LC_ALL=C ls -A -- "$1"`, path)
}

func (h *wslHost) OpenFiles(pid int) []string {
	return h.lines(`readlink "/proc/$1"/fd/*`, strconv.Itoa(pid))
}

// lines returns what a script printed, whether or not it then failed.
func (h *wslHost) lines(script string, args ...string) []string {
	out, _ := h.shell(script, nil, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })
}

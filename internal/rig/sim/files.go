package sim

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// Root holds all that belongs to a simulated machine, so its paths are the same in every run.
const Root = "/sandbox"

// WorkDir is where a simulated caller starts.
const WorkDir = Root + "/work"

// maxFile is the most that is read from the disk, as on a real host.
const maxFile = 16 << 20

// Files is a file system in memory. Outside Root it reads through to the disk, and it never writes there.
type Files struct {
	// Work is a real folder to show at WorkDir, for reading and writing. It may be empty.
	Work  string
	files map[string][]byte
	dirs  map[string]bool
}

// onDisk returns the real path behind a name that is not in memory, if there is one.
func (f *Files) onDisk(name string) (disk string, writable bool) {
	if rest, ok := strings.CutPrefix(name, WorkDir); ok && f.Work != "" && (rest == "" || rest[0] == '/') {
		return f.Work + rest, true
	}
	if strings.HasPrefix(name, Root) || strings.HasPrefix(name, "/.") {
		return "", false
	}
	return name, false
}

// ReadFile returns a file's contents, which the caller must not change.
func (f *Files) ReadFile(name string) ([]byte, error) {
	if data, ok := f.files[name]; ok {
		return data, nil
	}
	if disk, _ := f.onDisk(name); disk != "" {
		return textfile.ReadRaw(disk, maxFile)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// WriteFile replaces a file, and makes its folders.
func (f *Files) WriteFile(name string, data []byte) error {
	if disk, writable := f.onDisk(name); writable {
		if err := os.MkdirAll(path.Dir(disk), 0o777); err != nil {
			return err
		}
		return os.WriteFile(disk, data, 0o666)
	}
	f.MakeDir(path.Dir(name))
	f.files[name] = slices.Clone(data)
	return nil
}

// AppendFile adds to a file, which need not exist.
func (f *Files) AppendFile(name string, data []byte) error {
	if old, ok := f.files[name]; ok {
		f.files[name] = append(old, data...)
		return nil
	}
	old, _ := f.ReadFile(name)
	return f.WriteFile(name, append(old, data...))
}

// MakeDir makes a folder and its parents.
func (f *Files) MakeDir(name string) {
	if f.dirs == nil {
		f.files = map[string][]byte{}
		f.dirs = map[string]bool{"/": true, ".": true}
	}
	for ; !f.dirs[name]; name = path.Dir(name) {
		f.dirs[name] = true
	}
}

// RemoveAll removes a file, or a folder's files, from memory.
func (f *Files) RemoveAll(name string) error {
	delete(f.files, name)
	if f.dirs[name] {
		names, _ := f.ReadDir(name)
		for _, file := range names {
			delete(f.files, name+"/"+file)
		}
	}
	return nil
}

// ReadDir returns the sorted names of what a folder has in memory.
func (f *Files) ReadDir(dir string) ([]string, error) {
	var names []string
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(f.files)), maps.Keys(f.dirs)) {
		if folder, file := path.Split(name); folder == dir+"/" {
			names = append(names, file)
		}
	}
	slices.Sort(names)
	return names, nil
}

// IsDir reports whether name is a folder.
func (f *Files) IsDir(name string) bool {
	name = path.Clean(name)
	if f.dirs[name] {
		return true
	}
	info := f.stat(name)
	return info != nil && info.IsDir()
}

// Exists reports whether name is a file or a folder.
func (f *Files) Exists(name string) bool {
	_, ok := f.files[name]
	return ok || f.dirs[name] || f.stat(name) != nil
}

func (f *Files) stat(name string) (info fs.FileInfo) {
	if disk, _ := f.onDisk(name); disk != "" {
		info, _ = os.Stat(disk)
	}
	return info
}

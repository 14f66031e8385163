package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// systemPath is where programs look with no PATH, and what they hard-code.
var systemPath = []string{
	"/usr/local/sbin",
	"/usr/local/bin",
	"/usr/sbin",
	"/usr/bin",
	"/sbin",
	"/bin",
	"/snap/bin",
	"/home/linuxbrew/.linuxbrew/bin",
}

// coverPrograms puts a script that runs the shim in the place of every installed tmux and engine.
func (d *Dir) coverPrograms() error {
	covers := d.Path("covers")
	names, err := writeCovers(d, covers)
	if err != nil {
		return err
	}
	spared, err := setRealTmuxAside(d)
	if err != nil {
		return err
	}
	installed := findInstalled(d, names)
	// An overlay also supplies the names that are not installed. Without one, they stay missing, which is as safe.
	_ = unix.Mount("overlay", "/usr/bin", "overlay", unix.MS_RDONLY, "lowerdir="+covers+":/usr/bin")
	for _, program := range installed {
		if program.path == spared {
			continue
		}
		if err := mountOver(program.path, filepath.Join(covers, program.name)); err != nil {
			return fmt.Errorf("covering %s: %w", program.path, err)
		}
	}
	return nil
}

// An installation is one path that leads to a program.
type installation struct {
	// name is what the program is called by.
	name string
	// path is a file or a link.
	path string
}

// findInstalled lists each entry that has one of the names. It adds the file that a link leads to,
// unless another name leads there too: version managers link node, codex and the rest to one launcher.
func findInstalled(d *Dir, names []string) []installation {
	var entries []installation
	targets := map[string]string{}
	namesOf := map[string][]string{}
	for _, folder := range searchedFolders(d) {
		listing, _ := os.ReadDir(folder) // PATH may name what does not exist
		for _, entry := range listing {
			path := filepath.Join(folder, entry.Name())
			target := path
			if entry.Type() == fs.ModeSymlink {
				target, _ = filepath.EvalSymlinks(path)
			}
			if target == "" || entry.IsDir() {
				continue
			}
			namesOf[target] = append(namesOf[target], entry.Name())
			if slices.Contains(names, entry.Name()) {
				entries = append(entries, installation{name: entry.Name(), path: path})
				targets[path] = target
			}
		}
	}
	found := slices.Clone(entries)
	for _, entry := range entries {
		target := installation{name: entry.name, path: targets[entry.path]}
		shared := slices.ContainsFunc(namesOf[target.path], func(name string) bool { return name != entry.name })
		if !shared && !slices.Contains(found, target) {
			found = append(found, target)
		}
	}
	return found
}

func searchedFolders(d *Dir) []string {
	var folders []string
	for _, folder := range append(filepath.SplitList(os.Getenv("PATH")), systemPath...) {
		folder, err := filepath.EvalSymlinks(folder)
		if err == nil && folder != d.Bin() && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// mountOver puts source in the place of path itself. Given by name, a link would be followed.
func mountOver(path, source string) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(fd) }()
	return unix.Mount(source, "/proc/self/fd/"+strconv.Itoa(fd), "", unix.MS_BIND, "")
}

// writeCovers makes a script for each shim. The shim itself would not find its sandbox from another path.
func writeCovers(d *Dir, covers string) (names []string, err error) {
	shims, err := os.ReadDir(d.Bin())
	errs := []error{err, os.MkdirAll(covers, 0o755)}
	for _, shim := range shims {
		if name := shim.Name(); name != "ps" && name != "tmuxsim" {
			script := "#!/bin/sh\nexec " + host.Quote(d.Path("bin", name)) + ` "$@"` + "\n"
			names = append(names, name)
			errs = append(errs, os.WriteFile(filepath.Join(covers, name), []byte(script), 0o755))
		}
	}
	return names, errors.Join(errs...)
}

// setRealTmuxAside keeps the real backend's tmux within reach. One outside the
// system's folders may find its libraries by its own path, so it is left uncovered.
func setRealTmuxAside(d *Dir) (spared string, err error) {
	installed, _ := filepath.EvalSymlinks(d.Tmux)
	if d.Tmux == "" || !slices.Contains(systemPath, filepath.Dir(installed)) {
		return installed, nil
	}
	if info, err := os.Lstat(d.RealTmux()); err == nil && !info.Mode().IsRegular() {
		if err := errors.Join(os.Remove(d.RealTmux()), copyExecutable(installed, d.RealTmux())); err != nil {
			return "", err
		}
	}
	return "", nil
}

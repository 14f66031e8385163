package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// The helpers that the shim package implements.
const (
	Janitor  = "janitor"
	Isolator = "isolator"
)

// Create makes a sandbox at root or, if that is empty, in a temporary folder.
// Its shims are links to executable, under the names of programs.
func Create(root, executable string, c Config, programs []string) (d *Dir, err error) {
	d = &Dir{Config: c}
	d.Format = format
	d.Lasting = root != ""
	d.Protected = protected()
	d.Session, _ = unix.Getsid(0)
	d.Root, err = claim(root)
	if err != nil {
		return nil, err
	}
	if err := d.populate(executable, programs); err != nil {
		return nil, errors.Join(fmt.Errorf("making a sandbox: %w", err), d.Remove())
	}
	return d, nil
}

// tempRoot is the temporary folder, unless that is too long a path for sockets, as on macOS.
func tempRoot() string {
	if temp := os.TempDir(); len(temp) <= longestSocketRoot/2 && filepath.IsAbs(temp) {
		return temp
	}
	return "/tmp"
}

// claim returns a folder for a sandbox: a new or empty one, or one that an earlier sandbox is cleared from.
func claim(root string) (string, error) {
	prepare := clearFor
	if root == "" {
		prepare = func(string) (string, error) { return os.MkdirTemp(tempRoot(), tempPrefix+"box") }
	}
	root, err := prepare(root)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(root)
}

// clearFor makes ready a folder that the user chose, and returns its absolute path.
func clearFor(root string) (string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return "", err
	}
	if strings.ContainsRune(root, filepath.ListSeparator) {
		return "", fmt.Errorf("%s cannot go on PATH, because of its colon", root)
	}
	if old, _ := Open(host.OS(nil, "").RealPath(root)); old != nil {
		err = old.Remove()
	} else if entries, _ := os.ReadDir(root); len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty, and is not a sandbox", root)
	}
	return root, errors.Join(err, os.MkdirAll(root, 0o700))
}

func (d *Dir) populate(executable string, programs []string) (err error) {
	d.Sockets = d.Root
	if len(d.Root) > longestSocketRoot {
		d.Sockets, err = os.MkdirTemp(tempRoot(), tempPrefix+"sockets")
		if err != nil {
			return err
		}
	}
	config, _ := json.Marshal(d.Config)
	errs := []error{os.WriteFile(d.Path(configFile), config, 0o600)}
	for _, folder := range []string{"bin", "libexec", "home"} {
		errs = append(errs, os.Mkdir(d.Path(folder), 0o700))
	}
	if d.Record {
		errs = append(errs, os.Mkdir(d.tapes(), 0o700))
	}
	errs = append(errs, os.WriteFile(d.Journal(), nil, 0o600), os.WriteFile(d.Path(wholeFile), nil, 0o600),
		d.writeEnviron(), d.writeStartupFiles(), d.linkPythonPackages(os.Getenv("HOME")))
	if err := errors.Join(append(errs, place(executable, d.Helper(Janitor)))...); err != nil {
		return err
	}
	for _, name := range append([]string{"tmux", "tmuxsim", "ps"}, programs...) {
		errs = append(errs, d.AddShim(name))
	}
	if d.Tmux != "" {
		errs = append(errs, os.Mkdir(filepath.Dir(d.RealTmux()), 0o700), os.Symlink(d.Tmux, d.RealTmux()))
	} else {
		errs = append(errs, os.Symlink(d.Sockets, d.Path(hosted.SocketsLink)))
	}
	return errors.Join(append(errs, os.Link(d.Helper(Janitor), d.BareTmux()))...)
}

// AddShim puts a program on the sandbox's PATH.
func (d *Dir) AddShim(name string) error {
	if err := os.Link(d.Helper(Janitor), d.Path("bin", name)); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// copies remembers, for each executable that could not be linked, its latest copy.
var copies sync.Map

// place links to an executable, because a link knows its own path. Across file
// systems it needs a copy, which later sandboxes can link to while it lasts.
func place(executable, to string) error {
	executable, err := filepath.EvalSymlinks(executable)
	if err != nil || os.Link(executable, to) == nil {
		return err
	}
	if earlier, ok := copies.Load(executable); !ok || os.Link(earlier.(string), to) != nil {
		if err := copyExecutable(executable, to); err != nil {
			return err
		}
	}
	copies.Store(executable, to)
	return nil
}

func copyExecutable(from, to string) error {
	// A child forked meanwhile would hold the copy open for writing, and then nobody could execute it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// gitIdentity lets a program commit, which git refuses in an empty HOME.
const gitIdentity = "[user]\n\tname = tmuxsim\n\temail = tmuxsim@example.invalid\n"

// writeStartupFiles puts the shims back after a login shell's profile has reset PATH.
func (d *Dir) writeStartupFiles() error {
	bin := host.Quote(d.Bin())
	line := []byte(`case "$PATH" in ` + bin + `:*) ;; *) PATH=` + bin + `:$PATH; export PATH ;; esac` + "\n")
	errs := []error{os.WriteFile(filepath.Join(d.Home(), ".gitconfig"), []byte(gitIdentity), 0o600)}
	for _, name := range []string{".profile", ".bashrc", ".zshrc", ".zprofile"} {
		errs = append(errs, os.WriteFile(filepath.Join(d.Home(), name), line, 0o600))
	}
	return errors.Join(errs...)
}

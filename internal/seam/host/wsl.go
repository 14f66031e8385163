package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	// stableInterop outlives the wsl.exe that starts a server. The socket that
	// the server would inherit does not, and then Windows programs hang in its panes.
	stableInterop = "WSL_INTEROP=/run/WSL/1_interop"
	wslTimeout    = 30 * time.Second // a stopped distribution has to boot first
	bootLine      = `cut -c1-8 /proc/sys/kernel/random/boot_id; `
)

// loginPath takes PATH from the user's own shell, since `wsl -e` starts none and engines are often in ~/.local/bin or
// under nvm. That shell is interactive, as nvm needs. What else it prints is left out, and if it fails, PATH stays.
const loginPath = `found=$(setsid -w timeout -s KILL 10 "${SHELL:-/bin/sh}" -l -i ` +
	`-c 'echo; echo tmuxsim-path; printenv PATH' </dev/null 2>/dev/null | ` +
	`sed -n '/^tmuxsim-path$/{n;p;q}'); PATH=${found:-$PATH}; `

// WSL returns a host whose tmux, engines and their paths are in the default WSL distribution.
func WSL() Host {
	h := &wslHost{}
	h.caller = sync.OnceValues(h.readCaller)
	return h
}

type wslHost struct {
	local
	caller func() (Caller, error)
}

// run uses `wsl -e`, which puts no shell in between to read a # as a comment.
func (*wslHost) run(ctx context.Context, c Call) (Reply, error) {
	wsl, err := exec.LookPath("wsl")
	if err != nil {
		return Reply{}, ErrNoTmux
	}
	c.Args = append([]string{"-e", c.Program}, c.Args...)
	c.Program = wsl
	c.Env = append(os.Environ(), "WSL_UTF8=1", "WSL_DISABLE_WARNINGS=1") // or its own errors come as UTF-16
	reply, err := run(ctx, c)
	for strings.HasPrefix(reply.Stderr, "wsl: ") { // a warning, from a release that cannot be told to keep them
		_, reply.Stderr, _ = strings.Cut(reply.Stderr, "\n")
	}
	// wsl.exe prints its own errors on standard output, and exits with -1.
	if uint8(reply.Status) == 0xff {
		reply.Stderr += reply.Stdout
		reply.Stdout = ""
	}
	return reply, err
}

// shell runs a fixed script. Data goes in its arguments, or on its standard input.
func (h *wslHost) shell(script string, stdin []byte, args ...string) (string, error) {
	args = append([]string{"-c", script, "sh"}, args...)
	reply, err := h.run(context.Background(), Call{Program: "/bin/sh", Args: args, Stdin: stdin, Timeout: wslTimeout})
	if err == nil && reply.Status != 0 {
		err = fmt.Errorf("in WSL: %s (status %d)", strings.TrimSpace(reply.Stderr), reply.Status)
	}
	return reply.Stdout, err
}

// Caller asks WSL once, since nothing that this process does changes its environment there.
func (h *wslHost) Caller() (Caller, error) {
	c, err := h.caller()
	outside, _ := osHost{}.Caller()
	c.LocalDir = outside.Dir
	c.StateDir = outside.StateDir
	return c, err
}

func (h *wslHost) readCaller() (Caller, error) {
	out, err := h.shell(loginPath+`printf '%s\0' "$(id -u)" "$HOME"; env -0`, nil)
	words := strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
	if err != nil || len(words) < 2 {
		return Caller{}, errors.Join(ErrNoTmux, err)
	}
	c := Caller{Dir: words[1], Env: append(words[2:], stableInterop)}
	c.LaunchDir = words[1] + "/.local/state/tmuxsim/launches"
	c.UID, err = strconv.Atoi(words[0])
	return c, err
}

func (h *wslHost) Tmux(ctx context.Context, c Call) (Reply, error) {
	caller, err := h.caller()
	if err != nil {
		return Reply{}, err
	}
	c.Args = append([]string{stableInterop, "PATH=" + Getenv(caller.Env, "PATH"), c.Program}, c.Args...)
	c.Program = "/usr/bin/env"
	reply, err := h.run(ctx, c)
	if reply.Status == 127 {
		return reply, ErrNoTmux
	}
	return reply, err
}

func (*wslHost) IgnoreHangup()        {}
func (*wslHost) LineMode(string) bool { return false }

func (h *wslHost) CheckDir(path string) error {
	_, err := h.shell(`cd -- "$1"`, nil, path)
	return err
}

func (*wslHost) RealPath(path string) string { return path }

func (h *wslHost) MakePrivateDir(path string) error {
	_, err := h.shell(`mkdir -p -m 700 -- "$1" && test -O "$1"`, nil, path)
	return err
}

func (h *wslHost) LookPath(name, path, dir string) (string, error) {
	const script = `cd -- "$3" && PATH=$2 && file=$(command -v -- "$1") && test -x "$file" && printf %s "$file" ||
{ echo not found >&2; exit 1; }`
	return h.shell(script, nil, name, path, dir)
}

func (h *wslHost) PrepareLaunch(l Launch) ([]string, error) {
	_, err := h.shell(`umask 077 && mkdir -p "${1%/*}" && cat >"$1"`, launchScript(l), l.Path+scriptSuffix)
	return launchWords(l.Path), err
}

func (h *wslHost) Progress(path string) (Progress, error) {
	return readProgress(func() ([]byte, error) {
		note, err := h.shell(`[ ! -e "$1" ] || cat "$1"`, nil, path+noteSuffix)
		return []byte(note), err
	}, func(pid int) []string {
		argv, _ := h.shell(`cat "/proc/$1/cmdline"`, nil, strconv.Itoa(pid))
		return strings.FieldsFunc(argv, func(r rune) bool { return r == 0 })
	})
}

func (h *wslHost) DiscardLaunch(path string) error {
	_, err := h.shell(`rm -f -- "$@"`, nil, path+scriptSuffix, path+noteSuffix)
	return err
}

func (h *wslHost) Processes() ([]proc.Info, error) { return h.readStats("[0-9]*") }

func (h *wslHost) Process(pid int) (proc.Info, error) {
	found, err := h.readStats(strconv.Itoa(pid))
	if err != nil {
		return proc.Info{}, err
	}
	if len(found) == 0 {
		return proc.Info{}, proc.ErrGone
	}
	return found[0], nil
}

func (h *wslHost) readStats(pids string) ([]proc.Info, error) {
	out, err := h.shell(bootLine+`cat /proc/$1/stat 2>/dev/null; true`, nil, pids)
	boot, lines, _ := strings.Cut(out, "\n")
	var table []proc.Info
	for line := range strings.Lines(lines) {
		if info, err := proc.ParseStat(line, boot); err == nil {
			table = append(table, info)
		}
	}
	return table, err
}

func (h *wslHost) Marked(_ []proc.Info, entry string) []int {
	out, _ := h.shell(`grep -lzxF -e "$1" /proc/[0-9]*/environ 2>/dev/null | cut -d/ -f3`, nil, entry)
	var pids []int
	for _, word := range strings.Fields(out) {
		if pid, err := strconv.Atoi(word); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// Signal compares the start time and signals in one shell, with its built-in kill.
func (h *wslHost) Signal(id proc.ID, sig syscall.Signal) error {
	if err := proc.CheckTarget(id); err != nil {
		return err
	}
	const script = `pid=$1 start=$2 signal=$3 boot=$(` + bootLine + `)
read -r stat 2>/dev/null </proc/$pid/stat; set -- ${stat##*)}
if [ "$boot+${20}" = "$start" ]; then kill "-$signal" "$pid"; else echo gone; fi`
	out, err := h.shell(script, nil, strconv.Itoa(id.Pid), id.Start, strconv.Itoa(int(sig)))
	if out == "gone\n" {
		return proc.ErrGone
	}
	return err
}

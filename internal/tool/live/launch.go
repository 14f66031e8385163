package live

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/shim"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	npmLogVariable = "TMUXSIM_NPM_LOG"
	// insideVariable marks the copy of this program in the private network, and holds the pid of the one outside.
	insideVariable = "TMUXSIM_LIVE_PID"
	// deadProxy is where requests go that should not be made, when there is no private network.
	deadProxy = "http://127.0.0.1:9"
	// quietTime is how long a drain gives an engine to act on input that it already has.
	quietTime = 400 * time.Millisecond
)

// Launch runs a real engine on this process's terminal, and returns its exit status.
// The arguments are the engine's name, the path of its program, and its own.
func Launch(args []string) (int, error) {
	if len(args) < 2 || args[1] == "" {
		return 0, fmt.Errorf("%s is not installed", strings.Join(args[:min(1, len(args))], ""))
	}
	outside := os.Getenv(insideVariable)
	if outside != "" {
		pid, _ := strconv.Atoi(outside)
		if err := errors.Join(os.Unsetenv(insideVariable), enterNetwork()); err != nil {
			return 0, err
		}
		return serve(args[0], args[1], args[2:], pid, nil)
	}
	if inSharedNetwork() {
		return serve(args[0], args[1], args[2:], os.Getpid(), nil)
	}
	if Isolation() != nil {
		proxies := []string{"HTTPS_PROXY=" + deadProxy, "HTTP_PROXY=" + deadProxy, "NO_PROXY=127.0.0.1"}
		return serve(args[0], args[1], args[2:], os.Getpid(), proxies)
	}
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	inside := exec.Command(self, append([]string{Command}, args...)...)
	inside.Env = append(os.Environ(), insideVariable+"="+strconv.Itoa(os.Getpid()))
	inside.SysProcAttr = privateNetwork()
	return supervise(inside, func(sig syscall.Signal) { _ = inside.Process.Signal(sig) }, nil)
}

// serve runs the model API, and the engine against it. pid is the one that the pane knows.
func serve(name, program string, args []string, pid int, env []string) (int, error) {
	d, err := sandbox.Current()
	if err != nil {
		return 0, err
	}
	start, launched, err := describe(d, name, args, pid)
	if err != nil {
		return 0, err
	}
	fake := start.Fake
	setup, err := installedEngine(d, name)
	if err != nil {
		return 0, err
	}
	note := func(e journal.Event) {
		e.Engine = name
		e.Agent = launched.Agent
		e.Pane = launched.Pane
		e.Launch = launched.Launch
		e.Pid = pid
		_ = d.Note(e) // an assertion will miss it
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	tools := toolbox{
		toolNames: setup.Tools,
		cwd:       launched.Cwd,
		marker:    d.LaunchFile(launched.Launch, "approved"),
		variables: d.LaunchFile(launched.Launch, "variables"),
	}
	if disposable(d, launched.Cwd) { // an engine may ask a second time about a file outside its directory
		tools.marker = filepath.Join(launched.Cwd, "."+filepath.Base(tools.marker))
	}
	m := newModel(fake.Script(), tools, note)

	_, chosen := fake.Gates()
	ours, more, err := configure(d, setup.setups(chosen), "http://"+listener.Addr().String(), launched.Cwd)
	if err != nil {
		return 0, err
	}
	npmLog := d.LaunchFile(launched.Launch, "npm")
	cmd := exec.Command(program, setup.commandLine(ours, args)...)
	// Whatever HOME and keys the caller passed, the engine gets only the sandbox's.
	cmd.Env = slices.Concat(slices.DeleteFunc(os.Environ(), leadsOut), env, more, []string{
		"HOME=" + d.Home(),
		"XDG_CACHE_HOME=" + d.Path("home", ".cache"),
		"PATH=" + d.Path("live") + ":" + os.Getenv("PATH"),
		npmLogVariable + "=" + npmLog,
		"BASH_ENV=" + tools.variables,
		"SHLVL=2", // a first bash whose input is a socket takes itself for a remote shell, and skips BASH_ENV
		"SHELL=/bin/bash",
	})
	var crashed atomic.Pointer[int]
	m.crash = func(status int) {
		crashed.Store(&status)
		_ = cmd.Process.Signal(syscall.SIGTERM) // which a launcher script passes on, as it could not SIGKILL
	}
	go func() { _ = http.Serve(listener, m) }() // it ends with the listener

	orders := sandbox.Orders{Dir: d, Launch: launched.Launch}
	obey := func(o sandbox.Order) *sandbox.Refusal { return m.obey(o, fake) }
	status, err := supervise(cmd, func(sig syscall.Signal) {
		switch sig {
		case syscall.SIGUSR2:
			time.AfterFunc(quietTime, func() { _ = sandbox.AppendJSON(d.LaunchFile(launched.Launch, "drained"), 0) })
		case sandbox.OrderSignal:
			orders.Obey(obey)
		default:
			note(journal.Event{Kind: journal.Signalled, Name: strings.TrimPrefix(unix.SignalName(sig), "SIG")})
			_ = cmd.Process.Signal(sig) // it may have ended
		}
	}, func() {
		_ = start.Announce(launched) // an assertion will miss it
		orders.Obey(obey)
	})
	status = *cmp.Or(crashed.Load(), &status)
	if calls, _ := os.ReadFile(npmLog); regexp.MustCompile(`(?m)^(i|install)\b.* (-g|--global)\b`).Match(calls) {
		note(journal.Event{Kind: journal.Updated})
	}
	note(journal.Event{Kind: journal.Exited, Status: &status})
	return status, err
}

func leadsOut(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return sandbox.Dropped(name) && !strings.HasPrefix(name, "TMUX")
}

// describe returns this launch, whose fake scripts it, and its first event.
func describe(d *sandbox.Dir, name string, args []string, pid int) (*shim.Launch, journal.Event, error) {
	start, err := shim.NewLaunch(d, name)
	base, envErr := d.Environ()
	cwd, dirErr := syscall.Getwd()
	if err := errors.Join(err, envErr, dirErr); err != nil {
		return nil, journal.Event{}, err
	}
	id := fmt.Sprintf("%d-%x", pid, time.Now().UnixMilli())
	return start, start.Fake.Script().Launched(driver.Launch{
		Argv:    append([]string{name}, args...),
		Env:     os.Environ(),
		BaseEnv: base,
		Dir:     cwd,
		ID:      id,
		Pid:     pid,
	}).Events[0], nil
}

// supervise runs a command on this terminal, hands signals to handle, and returns the status as a shell would.
func supervise(cmd *exec.Cmd, handle func(syscall.Signal), starting func()) (int, error) {
	caught := make(chan os.Signal, 8)
	signal.Notify(caught, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR2,
		sandbox.OrderSignal)
	if starting != nil {
		starting()
	}
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	if err := startPlain(cmd); err != nil {
		return 0, err
	}
	go func() {
		for sig := range caught {
			handle(sig.(syscall.Signal))
		}
	}()
	_ = cmd.Wait() // the status says all that matters
	return proc.ExitStatus(cmd.ProcessState), nil
}

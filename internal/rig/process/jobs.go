package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	// longestOutput is how much of a result is kept. It fits in one variable of the next command's environment.
	longestOutput = 100 << 10
	// pipeGrace is how long output may still come once a command has ended, from something that it left running.
	pipeGrace = 100 * time.Millisecond
	// endGrace is how long a command or a server has between SIGTERM and SIGKILL.
	endGrace = 300 * time.Millisecond
)

// jobs does the machine's jobs, each in a goroutine. Only the loop calls its methods.
type jobs struct {
	life    context.Context // of the engine
	end     context.CancelFunc
	running sync.WaitGroup
	cancels map[int]context.CancelFunc
	servers servers
	results chan driver.Result
	wake    func() // tells the loop that a result is coming
}

func newJobs(wake func()) *jobs {
	j := &jobs{cancels: map[int]context.CancelFunc{}, results: make(chan driver.Result), wake: wake}
	j.life, j.end = context.WithCancel(context.Background())
	return j
}

func (j *jobs) start(job driver.Job) {
	ctx, cancel := context.WithCancel(j.life)
	j.cancels[job.ID] = cancel
	j.running.Go(func() {
		var r driver.Result
		switch {
		case job.Connect != nil:
			r = j.servers.connect(j.life, job.Connect, &j.running)
		case job.Call != nil:
			r = j.servers.call(ctx, job.Call)
		default:
			r = runCommand(ctx, job.Command)
		}
		r.ID = job.ID
		j.wake()
		select {
		case j.results <- r:
		case <-j.life.Done():
		}
	})
}

func (j *jobs) cancel(id int) {
	if cancel := j.cancels[id]; cancel != nil {
		cancel()
		delete(j.cancels, id)
	}
}

// take returns the result that wake told of.
func (j *jobs) take() driver.Result {
	r := <-j.results
	j.cancel(r.ID)
	return r
}

// close ends every job and server, and waits until their processes have gone.
func (j *jobs) close() {
	j.end()
	j.running.Wait()
}

// prepare makes a command whose program is found in its own PATH.
func prepare(argv, env []string, dir string) (*exec.Cmd, error) {
	if len(argv) == 0 {
		return nil, errors.New("it has no command")
	}
	program, err := host.LookPath(argv[0], host.Getenv(env, "PATH"), dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", argv[0], err)
	}
	return &exec.Cmd{Path: program, Args: argv, Env: env, Dir: dir, WaitDelay: pipeGrace}, nil
}

func runCommand(ctx context.Context, c *driver.Command) driver.Result {
	cmd, err := prepare(c.Argv, c.Env, c.Dir)
	if err != nil {
		return driver.Result{Err: err}
	}
	if c.Detached {
		return driver.Result{Err: detach(cmd)}
	}
	var stdout, stderr head
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if c.Merged {
		cmd.Stderr = &stdout
	}
	if c.Stdin != nil {
		cmd.Stdin = bytes.NewReader(c.Stdin)
	}
	cmd.SysProcAttr = ownGroup()
	if err := cmd.Start(); err != nil {
		return driver.Result{Err: err}
	}
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("it outlasted its %v", c.Timeout))
		defer cancel()
	}
	if !supervise(ctx, cmd) {
		return driver.Result{Err: context.Cause(ctx)}
	}
	return driver.Result{Output: stdout.String(), Stderr: stderr.String(), Status: proc.ExitStatus(cmd.ProcessState)}
}

func detach(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // only to reap it
	return nil
}

// supervise waits for a command that has a process group of its own, and reports whether it ended by itself.
// If ctx ends first, so does the whole group.
func supervise(ctx context.Context, cmd *exec.Cmd) bool {
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // its status says all that matters
		close(ended)
	}()
	select {
	case <-ended:
		return true
	case <-ctx.Done():
	}
	signalGroup(cmd.Process.Pid, syscall.SIGTERM)
	select {
	case <-ended:
	case <-time.After(endGrace):
	}
	signalGroup(cmd.Process.Pid, syscall.SIGKILL)
	<-ended
	return false
}

func signalGroup(leader int, sig syscall.Signal) {
	if leader > 1 {
		_ = syscall.Kill(-leader, sig) // it may be empty already
	}
}

// A head keeps the start of what is written to it, and counts the rest.
type head struct {
	mutex   sync.Mutex
	kept    []byte
	dropped int64
}

func (h *head) Write(p []byte) (int, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	room := min(len(p), longestOutput-len(h.kept))
	h.kept = append(h.kept, p[:room]...)
	h.dropped += int64(len(p) - room)
	return len(p), nil
}

func (h *head) String() string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	text := strings.ToValidUTF8(string(h.kept), "?")
	if h.dropped > 0 {
		text += fmt.Sprintf("\n[%d more bytes]", h.dropped)
	}
	return text
}

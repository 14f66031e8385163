package trial

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
)

// The limits on one run of a program.
const (
	maxProcesses = 500
	maxOutput    = 256 << 20
	// keptOutput is how much of its end a failure shows.
	keptOutput = 2000
)

const (
	watchPause = 200 * time.Millisecond
	// personPatience is how long a program is given, past twice its calm time, once an agent needs a person.
	personPatience = 10 * time.Second
)

// A Stop is why a program was killed. It completes "the program ...".
type Stop string

// The reasons.
const (
	TimedOut     Stop = "did not end in time"
	NeedsAPerson Stop = "was waiting for a person"
	Flooded      Stop = "printed more than 256 MB"
	Forked       Stop = "started more than 500 processes"
)

// execute runs the program until it ends or is stopped.
func (t *Trial) execute(box *rig.Sandbox, p Program, calm *Calm) error {
	cmd, err := prepare(box, p)
	if err != nil {
		return err
	}
	output, err := collect(cmd)
	if err != nil {
		return err
	}
	began := time.Now()
	err = box.Folder.StartBranded(cmd)
	output.started()
	if err != nil {
		return err
	}
	w := watcher{box: box, pid: cmd.Process.Pid, began: began, timeout: p.Timeout, calm: calm, output: output}
	t.Stopped = w.await(cmd)
	t.Ended = time.Now()
	t.Took = t.Ended.Sub(began)
	t.Status = proc.ExitStatus(cmd.ProcessState)
	t.CPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	t.Output = output.tail()
	return nil
}

func prepare(box *rig.Sandbox, p Program) (*exec.Cmd, error) {
	dir := p.Dir
	temp := box.Folder.Path("tmp")
	err := os.MkdirAll(temp, 0o700)
	if err == nil && !p.InPlace {
		dir, err = copyDir(p.Dir, box.Folder.Path("copy"))
	}
	if err != nil {
		return nil, err
	}
	env := append(box.World.Env(), "TMPDIR="+temp, "PWD="+dir, loanVariable+"="+box.Dir())
	argv := reachOutside(p.Argv, p.Dir, dir)
	path, err := host.LookPath(argv[0], host.Getenv(env, "PATH"), dir)
	if err != nil {
		return nil, &exec.Error{Name: p.Argv[0], Err: err}
	}
	cmd := &exec.Cmd{Path: path, Args: argv, Dir: dir, Env: env}
	if own := box.Folder.UsersServers(); own != nil {
		_ = box.Folder.Isolate(cmd, sandbox.Mounts{Hide: own}) // `explore` says once if the system allows none
	}
	if box.Folder.Backend == string(rig.Live) {
		live.Share(box.Folder, cmd)
	}
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
	cmd.SysProcAttr.Setsid = true
	return cmd, nil
}

// An output keeps the end of what a program and its children print.
type output struct {
	// pipe is the end that they write to.
	pipe *os.File
	// closed is closed once none of them holds it.
	closed chan struct{}

	mutex sync.Mutex
	end   []byte
	total int64
}

// collect reads a command's output for as long as anything holds it open, so that no daemon dies of a closed pipe.
func collect(cmd *exec.Cmd) (*output, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout = writer
	cmd.Stderr = writer
	o := &output{pipe: writer, closed: make(chan struct{})}
	go func() {
		defer close(o.closed)
		defer reader.Close()
		_, _ = io.Copy(o, reader) // it ends with the sandbox's last process, or past the limit
	}()
	return o, nil
}

func (o *output) started() { _ = o.pipe.Close() }

func (o *output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.total += int64(len(p))
	o.end = append(o.end, p[max(len(p)-keptOutput, 0):]...)
	o.end = o.end[max(len(o.end)-keptOutput, 0):]
	if o.total > maxOutput {
		return 0, errors.New(string(Flooded))
	}
	return len(p), nil
}

func (o *output) floods() bool {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.total > maxOutput
}

func (o *output) tail() string {
	select {
	case <-o.closed:
	case <-time.After(host.PipeGrace):
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return string(o.end)
}

// A watcher holds a running program to its limits.
type watcher struct {
	box *rig.Sandbox
	// pid is the program's, and that of its session and its group.
	pid     int
	began   time.Time
	timeout time.Duration
	calm    *Calm
	output  *output
}

// await waits for the program to end, and says why if it had to be killed.
func (w watcher) await(cmd *exec.Cmd) Stop {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // its status says all that matters
	}()
	ticker := time.NewTicker(watchPause)
	defer ticker.Stop()
	for {
		select {
		case <-ended:
			if w.output.floods() {
				return Flooded
			}
			return ""
		case <-ticker.C:
		}
		if stop := w.check(); stop != "" {
			// No fork escapes a signal to the group. The sandbox's end sees to those that have left it.
			if proc.CheckTarget(proc.ID{Pid: w.pid}) == nil {
				_ = syscall.Kill(-w.pid, syscall.SIGKILL)
			}
			<-ended
			return stop
		}
	}
}

func (w watcher) check() Stop {
	running := time.Since(w.began)
	switch {
	case w.output.floods():
		return Flooded
	case familySize(w.pid) > maxProcesses:
		return Forked
	case w.calm == nil && running > w.timeout:
		return TimedOut
	case w.calm == nil || running < min(w.timeout, 2*w.calm.took()+personPatience):
		return ""
	}
	events, _ := w.box.World.Events() // damage is reported once the program has ended
	troubled := storyOf(events).trouble()
	switch {
	case troubled.needsAPerson && time.Since(troubled.last) > min(w.timeout, personPatience):
		return NeedsAPerson
	case running > w.timeout && time.Since(troubled.last) > w.timeout && !troubled.needsAPerson:
		return TimedOut
	case running > 3*w.timeout+w.calm.took(): // it keeps the trouble going itself
		return TimedOut
	}
	return ""
}

// processTable is one reading for all the trials that run at once.
var processTable struct {
	sync.Mutex
	read      time.Time
	processes []proc.Info
}

// familySize counts a session's leader, its members and their descendants.
func familySize(leader int) int {
	processTable.Lock()
	if time.Since(processTable.read) > watchPause {
		processTable.processes, _ = proc.OS{}.Processes() // the next reading may do better
		processTable.read = time.Now()
	}
	table := processTable.processes
	processTable.Unlock()
	if len(table) <= maxProcesses {
		return 0
	}
	var members []proc.ID
	for _, p := range table {
		if p.Session == leader {
			members = append(members, p.ID)
		}
	}
	return len(proc.Descendants(table, members...))
}

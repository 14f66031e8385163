package grade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// The exit statuses of a driver.
const (
	saysYes        = 0
	saysNo         = 1
	saysUnknown    = 3
	saysNotOffered = 64
)

// excerpt is how many characters of a text are quoted.
const excerpt = 60

// A call is one run of the driver.
type call struct {
	verb  string
	agent *agent
	text  string // of a send
	// mayRefuse lets an honest failure or unknown pass.
	mayRefuse bool
	// mayLeave lets a spawn that failed leave its engine, which is held up, for a person to look at.
	mayLeave bool

	since   int64   // the journal's last event before it
	running []*life // what ran before it

	done     chan struct{}
	ended    time.Time
	status   int
	timedOut bool
	lastLine string // that it printed
}

// start runs the driver in the background. Its output goes to a file, because a server that it starts
// may hold a pipe open.
func (c *call) start(d Driver, env []string, scratch string) error {
	output, err := os.CreateTemp(scratch, "driver")
	if err != nil {
		return err
	}
	args := []string{"-c", strings.TrimSpace(d.Command) + ` "$@"`, "driver", c.verb, c.agent.name}
	if c.verb == "spawn" {
		args = append(args, c.agent.engine, c.agent.dir)
	}
	// Its children end with the sandbox.
	ctx, cancel := context.WithTimeout(context.Background(), d.Timeout)
	cmd := exec.CommandContext(ctx, "/bin/sh", args...)
	cmd.Dir = d.Dir
	cmd.Env = env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Stdin = strings.NewReader(c.text)
	cmd.Stdout = output
	cmd.Stderr = output
	cmd.WaitDelay = poll
	if err := cmd.Start(); err != nil {
		cancel()
		return errors.Join(err, output.Close())
	}
	c.done = make(chan struct{})
	go func() {
		defer close(c.done)
		defer cancel()
		defer output.Close()
		_ = cmd.Wait() // the status says all that matters
		c.status = cmd.ProcessState.ExitCode()
		c.ended = time.Now()
		c.timedOut = c.status < 0 && ctx.Err() != nil
		c.lastLine = lastLine(output)
	}()
	return nil
}

// lastLine returns the last line that says something, passing over a screen that is quoted after it.
func lastLine(f *os.File) (last string) {
	tail := make([]byte, 16<<10)
	info, err := f.Stat()
	if err != nil {
		return ""
	}
	n, _ := f.ReadAt(tail, max(info.Size()-int64(len(tail)), 0))
	for line := range bytes.Lines(tail[:n]) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '|' {
			last = string(line)
		}
	}
	return last
}

// answer is what the exit status means, in a few words.
func (c *call) answer() string {
	meanings := map[int]string{saysYes: "succeeded", saysNo: "failed", saysUnknown: "unknown"}
	if c.verb == "alive" {
		meanings[saysYes] = "alive"
		meanings[saysNo] = "dead"
	}
	if c.timedOut {
		return "no answer"
	} else if meaning, ok := meanings[c.status]; ok {
		return meaning
	}
	return fmt.Sprintf("exit status %d", c.status)
}

// claim is the call and its answer, with the driver's own words if it did not succeed.
func (c *call) claim() string {
	claim := c.verb + " " + c.agent.name
	if c.verb == "send" {
		claim += " " + quote(c.text, excerpt)
	}
	claim += ": " + c.answer()
	if c.status != saysYes && c.lastLine != "" {
		claim += ", saying " + quote(c.lastLine, 3*excerpt)
	}
	return claim
}

// quote shows both ends of a long text, since either may be what was lost.
func quote(text string, width int) string {
	if chars := []rune(text); len(chars) > width {
		return fmt.Sprintf("%q (%d bytes)", string(chars[:width/2])+"…"+string(chars[len(chars)-width/2:]), len(text))
	}
	return fmt.Sprintf("%q", text)
}

// A finding is a claim that was false, or a call that did harm or did not do its job.
type finding struct {
	claimed  string
	happened string
}

func (f finding) Error() string { return "claimed: " + f.claimed + "; really: " + f.happened }

func (c *call) but(format string, args ...any) error {
	return finding{claimed: c.claim(), happened: fmt.Sprintf(format, args...)}
}

// An unreachable says why a check cannot be put to this driver.
type unreachable string

func (u unreachable) Error() string { return string(u) }

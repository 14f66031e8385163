package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// A real client takes at least this long to reach the server, and a quarter of that again to end.
const quickestClient = 500 * time.Microsecond

// slowestClients are the most that it takes on an idle machine, a busy one and an overloaded one. The seed picks one.
var slowestClients = [...]time.Duration{3 * time.Millisecond, 15 * time.Millisecond, 60 * time.Millisecond}

// A call is one tmux client, and a fault.Call.
type call struct {
	*Backend
	request  hosted.Call
	deadline time.Time // at which its caller gives up
	began    time.Time // when it first reached the server
	timedOut bool
}

func (b *Backend) newCall(request hosted.Call, timeout time.Duration) *call {
	return &call{Backend: b, request: request, deadline: b.Now().Add(timeout)}
}

func (c *call) result(reply fault.Reply) (host.Reply, error) {
	if c.timedOut {
		return host.Reply{Status: -1}, host.ErrTimeout
	}
	return host.Reply{Stdout: string(reply.Stdout), Stderr: string(reply.Stderr), Status: reply.Status}, nil
}

func (c *call) Run() (reply fault.Reply) {
	answered := false
	c.Park(func(wake func()) {
		giveUp := c.After(c.deadline.Sub(c.Now()), wake)
		c.After(c.Between(quickestClient, c.slowestClient), func() {
			c.began = cmp.Or(c.began, c.Now())
			c.tmux.Call(c.request, func(r hosted.Reply) {
				reply = fault.Reply(r)
				answered = true
				giveUp()
				c.After(c.Between(quickestClient, c.slowestClient)/4, wake)
			})
		})
	})
	c.timedOut = !answered
	return reply
}

func (c *call) Wait(d time.Duration) bool {
	left := c.deadline.Sub(c.Now())
	c.timedOut = d == 0 || d > left
	if c.timedOut {
		d = left
	}
	c.Sleep(d)
	return !c.timedOut
}

// bare makes a call to the same server, past any fault.
func (c *call) bare(args ...string) fault.Reply {
	return c.newCall(toSameServer(c.request, args), time.Minute).Run()
}

// toSameServer returns a call with the same flags and environment, and another command.
func toSameServer(request hosted.Call, command []string) hosted.Call {
	global, _ := cmdline.Parse(request.Args)
	request.Args = slices.Concat(request.Args[:len(request.Args)-len(global.Command)], command)
	request.Stdin = nil
	return request
}

// A locator finds out whom a call is for. It takes no virtual time, so that agent= does not change a run's timing.
type locator struct {
	*Backend
	request hosted.Call
}

func (l locator) Ask(args ...string) (stdout string) {
	l.tmux.Call(toSameServer(l.request, args), func(r hosted.Reply) { stdout = string(r.Stdout) })
	return stdout
}

func (l locator) Launched(pane string) []string {
	for i := range slices.Backward(l.events) {
		if e := &l.events[i]; e.Kind == journal.Launched && e.Pane == pane {
			return e.Names()
		}
	}
	return nil
}

func (c *call) Crash() {
	pid, _ := strconv.Atoi(strings.TrimSpace(string(c.bare("display-message", "-p", "#{pid}").Stdout)))
	if server := c.Lookup(pid); server != nil {
		c.began = cmp.Or(c.began, c.Now())
		server.Kill(syscall.SIGKILL)
		c.Sleep(time.Millisecond)
	}
}

func (c *call) Do(race *fault.Fault) {
	args := fault.AsTmux(race.Do)
	if args == nil {
		return // arming it has skipped the scenario
	}
	reply := c.bare(args...)
	_ = c.Note(journal.Event{Kind: journal.Person, Argv: args})
	// A refused command has already skipped or failed the run, for the right reason.
	if reply.Status != 0 && reply.Status != hosted.StatusUnsupported && !race.MayFail {
		_ = c.Note(race.Failed(fmt.Errorf("exit status %d", reply.Status), reply.Stderr))
	}
}

// Linger costs what the real host waits for a client's pipes.
func (c *call) Linger(d time.Duration) { c.Sleep(min(d, host.PipeGrace)) }

package hunt

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

const (
	// mostAtOnce bounds the memory and the terminals that trials take.
	mostAtOnce = 128
	// share is how much of the cores the trials are meant to use. With more, a program's own sleeps come out too short.
	share = 0.7
	// crowded is how many tasks for each core may be waiting to run before no trial is added.
	crowded = 4
	// lookPause is how often a waiting trial asks whether it may start.
	lookPause = 10 * time.Millisecond
	// What a trial costs beyond the program's own CPU: its sandbox, and each launch and tmux call in the server.
	sandboxCost = 60 * time.Millisecond
	launchCost  = 40 * time.Millisecond
	callCost    = time.Millisecond
)

// A pace admits trials. With no number of jobs, it starts them as fast as the cores can do their work,
// so a program that mostly sleeps runs many times at once.
type pace struct {
	// slots has a token for each running trial.
	slots chan struct{}
	// gap is the least time between starts.
	gap time.Duration
	// usual is how many run at once if each takes as long as the calm one. Past that, the load must allow it.
	usual int

	// turn lets one trial at a time wait for its start.
	turn sync.Mutex
	last time.Time
	// urgent counts the repeats that are waiting. They go before new trials.
	urgent atomic.Int32
}

func newPace(jobs int, calm *trial.Trial) *pace {
	if jobs > 0 {
		return &pace{slots: make(chan struct{}, jobs), usual: math.MaxInt}
	}
	cost := calm.CPU + sandboxCost
	for _, e := range calm.Events {
		switch e.Kind {
		case journal.Launched:
			cost += launchCost
		case journal.Tmux:
			cost += callCost
		}
	}
	gap := time.Duration(float64(cost) / share / float64(runtime.GOMAXPROCS(0)))
	return &pace{slots: make(chan struct{}, mostAtOnce), gap: gap, usual: 1 + int(calm.Took/gap)}
}

// admit waits until a new trial may start. The trial calls release when it has ended.
func (p *pace) admit(ctx context.Context) (release func(), err error) {
	for p.urgent.Load() > 0 && ctx.Err() == nil {
		time.Sleep(lookPause)
	}
	return p.wait(ctx)
}

// admitFirst is admit for the repeat of a finding, so that an interrupt finds it confirmed.
func (p *pace) admitFirst(ctx context.Context) (release func(), err error) {
	p.urgent.Add(1)
	defer p.urgent.Add(-1)
	return p.wait(ctx)
}

func (p *pace) wait(ctx context.Context) (release func(), err error) {
	p.turn.Lock()
	defer p.turn.Unlock()
	for time.Since(p.last) < p.gap || len(p.slots) >= p.usual && isCrowded() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		time.Sleep(lookPause)
	}
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	p.last = time.Now()
	return func() { <-p.slots }, nil
}

// isCrowded reports whether the machine has far more to run than it has cores. Only Linux tells.
func isCrowded() bool {
	text, _ := os.ReadFile("/proc/loadavg")
	var average float64
	var runnable int
	_, _ = fmt.Sscanf(string(text), "%f %f %f %d/", &average, &average, &average, &runnable)
	return runnable > crowded*runtime.NumCPU()
}

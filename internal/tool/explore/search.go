package explore

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// These bound what a search remembers of its failures; it counts them all.
const keptFailures, keptSeeds = 5, 100

// A Search says which seeds to run.
type Search struct {
	First uint64
	Runs  uint64 // of all shards together
	// Shard chooses the seeds whose distance from First is Shard, modulo Shards.
	Shard     uint64
	Shards    uint64
	Jobs      int
	StopEarly bool
	// Progress, if set, is called after each run, in the order of the seeds.
	Progress func(*Summary)
}

// A Summary is what a search found.
type Summary struct {
	Runs       uint64            `json:"runs"`
	Failures   uint64            `json:"failures"`
	Digest     string            `json:"digest"`
	Operations uint64            `json:"operations"`
	Faults     map[string]uint64 `json:"faults"`
	Branches   map[string]uint64 `json:"branches"`
	Failed     []uint64          `json:"failed_seeds,omitempty"`
	// Found holds the first failure of each kind.
	Found []*Failure `json:"-"`

	digest hash.Hash
}

type outcome struct {
	digest     [sha256.Size]byte
	operations uint64
	faults     []string
	branches   []string
	failure    *Failure
}

// Run searches until the seeds are used up or the context ends. The summary is the same for any number of Jobs.
func (s Search) Run(ctx context.Context) *Summary {
	sum := &Summary{Faults: map[string]uint64{}, Branches: map[string]uint64{}, digest: sha256.New()}
	for _, t := range troubles {
		sum.Faults[t.name] = 0
	}
	for _, branch := range host.Branches {
		sum.Branches[string(branch)] = 0
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Outcomes are taken in the order of their seeds, with a bounded number waiting.
	pending := make(chan chan outcome, 64*s.Jobs)
	work := make(chan func())
	for range s.Jobs {
		go func() { // it keeps the stack that a run has grown
			for run := range work {
				run()
			}
		}()
	}
	go func() {
		defer close(pending)
		defer close(work)
		for i := s.Shard; i < s.Runs && ctx.Err() == nil; i += s.Shards {
			result := make(chan outcome, 1)
			pending <- result
			work <- func() { result <- runSeed(s.First + i) }
		}
	}()
	for result := range pending {
		o := <-result
		if s.StopEarly && sum.Failures > 0 {
			stop()
			continue
		}
		sum.add(o)
		if s.Progress != nil {
			s.Progress(sum)
		}
	}
	sum.Digest = hex.EncodeToString(sum.digest.Sum(nil))
	return sum
}

func (sum *Summary) add(o outcome) {
	sum.Runs++
	sum.Operations += o.operations
	sum.digest.Write(o.digest[:])
	for _, name := range o.faults {
		sum.Faults[name]++
	}
	for _, name := range o.branches {
		sum.Branches[name]++
	}
	if o.failure == nil {
		return
	}
	sum.Failures++
	if len(sum.Failed) < keptSeeds {
		sum.Failed = append(sum.Failed, o.failure.Plan.Seed)
	}
	for _, known := range sum.Found {
		if known.kind == o.failure.kind {
			return
		}
	}
	if len(sum.Found) < keptFailures {
		sum.Found = append(sum.Found, o.failure)
	}
}

func runSeed(seed uint64) (o outcome) {
	plan := Generate(seed)
	var events []journal.Event
	events, o.failure = plan.Run(context.Background())
	o.digest = digest(events)
	fired := func(what string) {
		for _, t := range troubles {
			if strings.Contains(what, t.sign) {
				o.faults = append(o.faults, t.name)
			}
		}
	}
	for _, line := range plan.Lines {
		if command := line.Words[0]; command == "tmux" || command == "reuse-pids" {
			fired(strings.Join(line.Words, " "))
		}
	}
	for i := range events {
		switch e := &events[i]; {
		case e.Fault != "":
			fired(e.Fault)
		case e.Kind == journal.Branch:
			o.branches = append(o.branches, e.Name)
		case e.Kind == journal.Result:
			o.operations++
		}
	}
	return o
}

// digest covers all that a journal's lines would, without the cost of writing them.
func digest(events []journal.Event) [sha256.Size]byte {
	h := sha256.New()
	var line []byte
	for i := range events {
		e := &events[i]
		line = binary.AppendVarint(binary.AppendVarint(line[:0], e.Time.UnixNano()), int64(e.Pid<<20+e.Child))
		fields := [...]string{
			string(e.Kind),
			e.Engine,
			e.Agent,
			e.Pane,
			e.Launch,
			e.Fault,
			e.Cwd,
			e.Name,
			e.Choice,
			e.Text,
			e.Reason,
			e.Outcome,
			e.Dispatch,
			e.Code,
		}
		for _, list := range [][]string{fields[:], e.Argv} {
			for _, field := range list {
				line = append(append(line, field...), 0)
			}
		}
		for _, status := range []*int{e.Exit, e.Status} {
			if status != nil {
				line = strconv.AppendInt(line, int64(*status), 10)
			}
		}
		if e.Env != nil {
			line = append(line, e.Values("env")[0]...)
		}
		h.Write(line)
	}
	return [sha256.Size]byte(h.Sum(nil))
}

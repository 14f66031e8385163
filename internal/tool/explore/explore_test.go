package explore

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

func TestTheDigestDoesNotDependOnJobs(t *testing.T) {
	search := func(first uint64, jobs int) *Summary {
		return Search{First: first, Runs: 60, Shards: 1, Jobs: jobs}.Run(t.Context())
	}
	one := search(1, 1)
	for _, failure := range one.Found {
		t.Errorf("%s\n%s", failure.Message, failure.Text())
	}
	assert.Equal(t, one.Digest, search(1, 5).Digest)
	assert.NotEqual(t, one.Digest, search(2, 1).Digest)
	assert.GreaterOrEqual(t, one.Operations, 10*one.Runs)
}

func TestShardsCoverEachSeedOnce(t *testing.T) {
	whole := Search{First: 7, Runs: 20, Shards: 1, Jobs: 2}.Run(t.Context())
	var runs, operations uint64
	for shard := range uint64(3) {
		part := Search{First: 7, Runs: 20, Shard: shard, Shards: 3, Jobs: 2}.Run(t.Context())
		runs += part.Runs
		operations += part.Operations
	}
	assert.Equal(t, whole.Runs, runs)
	assert.Equal(t, whole.Operations, operations)
}

func TestAPlanReplaysAsItsFile(t *testing.T) {
	for seed := range uint64(10) {
		plan := Generate(seed)
		direct, _ := plan.Run(t.Context())
		scenarios, err := rig.Load("plan.txtar", []byte((&Failure{Plan: plan, Message: "a plan"}).Text()))
		require.NoError(t, err)
		result := scenarios[0].Run(t.Context(), rig.Options{})
		require.Equal(t, script.Passed, result.Outcome, result.Failure())
		assert.Equal(t, claims(direct, true), claims(result.Events, true))
	}
}

// Each file is a shrunk plan that once broke a rule.
func TestPlansThatWereFoundNowPass(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		scenarios, err := rig.Load(file, text)
		require.NoError(t, err)
		result := scenarios[0].Run(t.Context(), rig.Options{})
		assert.Equal(t, script.Passed, result.Outcome, result.Failure())
	}
}

// claims lists what the verbs claimed and the engines received.
func claims(events []journal.Event, timed bool) (lines []string) {
	for _, e := range events {
		if !timed && (e.Name == "spawn" || e.Name == "respawn" || e.Name == "send") {
			// These return once the prompt is in. Whether its turn has ended by then is up to the clock.
			e.Choice = ""
			e.Output = ""
		}
		if line := e.Who() + " " + e.Summary(math.MaxInt); e.Kind == "result" && timed {
			lines = append(lines, e.Time.String()+" "+line)
		} else if e.Kind == "result" || e.Kind == "submitted" {
			lines = append(lines, line)
		}
	}
	return lines
}

func BenchmarkRun(b *testing.B) {
	var seed, operations uint64
	for b.Loop() {
		seed++
		operations += runSeed(seed).operations
	}
	b.ReportMetric(float64(seed)/b.Elapsed().Seconds(), "runs/s")
	b.ReportMetric(float64(operations)/float64(seed), "verbs/run")
}

var calmPlans = flag.Uint64("calm", 6, "how many plans with no race in them to compare on memory and on real tmux")

// unhurried lifts the timeout of each verb that did not need it on memory, so that a loaded machine changes no outcome.
func unhurried(plan Plan, simulated []journal.Event) Plan {
	results := slices.DeleteFunc(slices.Clone(simulated), func(e journal.Event) bool { return e.Kind != "result" })
	plan.Lines = slices.Clone(plan.Lines)
	for i, line := range plan.Lines {
		if len(results) == 0 || line.Words[0] != results[0].Name {
			continue
		}
		if at := slices.Index(line.Words, "--timeout"); at >= 0 && results[0].Code != "timeout" {
			plan.Lines[i].Words = slices.Replace(slices.Clone(line.Words), at+1, at+2, "2m")
		}
		results = results[1:]
	}
	return plan
}

func TestCalmPlansEndTheSameOnMemoryAndOnRealTmux(t *testing.T) {
	tmux := testenv.Tmux(t, "3.6a")
	var group sync.WaitGroup
	const workers = 6 // they mostly wait
	for first := range uint64(workers) {
		group.Go(func() {
			for seed := first; seed < *calmPlans; seed += workers {
				plan := GenerateCalm(seed)
				simulated, failure := plan.RunOn(t.Context(), rig.Options{Backend: rig.Memory})
				assert.Nil(t, failure)
				genuine, failure := unhurried(plan, simulated).RunOn(t.Context(), rig.Options{Backend: rig.Real, Tmux: tmux})
				assert.Nil(t, failure)
				if diff := cmp.Diff(claims(simulated, false), claims(genuine, false)); diff != "" {
					t.Errorf("-memory +real:\n%s\n%s", diff, (&Failure{Plan: plan}).Text())
				}
			}
		})
	}
	group.Wait()
}

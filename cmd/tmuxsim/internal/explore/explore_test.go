package explore

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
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
		runs, operations = runs+part.Runs, operations+part.Operations
	}
	assert.Equal(t, whole.Runs, runs)
	assert.Equal(t, whole.Operations, operations)
}

func TestAPlanReplaysAsItsFile(t *testing.T) {
	for seed := range uint64(10) {
		plan := Generate(seed)
		direct, _ := plan.Run(t.Context())
		scenarios, err := harness.Load("plan.txtar", []byte((&Failure{Plan: plan, Message: "a plan"}).Text()))
		require.NoError(t, err)
		result := scenarios[0].Run(t.Context(), harness.Options{})
		require.Equal(t, harness.Passed, result.Outcome, result.Failure())
		assert.Equal(t, claims(direct, true), claims(result.Events, true))
	}
}

// claims lists what the verbs claimed and the engines received.
func claims(events []harness.Event, timed bool) (lines []string) {
	for _, e := range events {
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

package examples

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestThePythonExample(t *testing.T) {
	t.Parallel()
	require.Contains(t, withPython(t, "python").must(t, "pytest -n 4"), "4 passed")
}

func TestTheTypeScriptExample(t *testing.T) {
	t.Parallel()
	require.Contains(t, withNode(t, "node").must(t, "tsc; vitest run --maxWorkers 4"), "4 passed")
}

func TestThePythonPackage(t *testing.T) {
	t.Parallel()
	require.Contains(t, withPython(t, "../harness/python/tests").must(t, "pytest -p pytester"), " passed")
}

func TestTheNodePackage(t *testing.T) {
	t.Parallel()
	require.Contains(t, withNode(t, "../harness/node/test").must(t, "node --test package.test.mjs"), "fail 0")
}

// The examples have no flaw, so exploring their good path finds nothing.
func TestExploringTheExamples(t *testing.T) {
	t.Parallel()
	runs := "6"
	all := os.Getenv("TMUXSIM_FLAWS") == "all"
	if all {
		runs = "1000"
	}
	explore := "tmuxsim explore --runs " + runs + " -- "
	nothing := runs + " trials, 0 findings"
	require.Contains(t, withPython(t, "python").must(t, explore+"pytest -k good_path"), nothing)
	if all {
		require.Contains(t, withNode(t, "node").must(t, explore+"vitest run -t 'good path'"), nothing)
	}
}

// BenchmarkFixture reports what each runner's fixture adds to an empty test.
func BenchmarkFixture(b *testing.B) {
	const tests = 200
	for _, runner := range []struct {
		name    string
		machine func(testing.TB, string) *machine
		file    string
		// suite has the number of tests, and then the fixture's name or nothing.
		suite string
	}{
		{
			"pytest", withPython, "test_a.py",
			"import pytest\n@pytest.mark.parametrize('n', range(%d))\ndef test_a(n, %s): pass",
		},
		{
			"vitest run", withNode, "a.test.mjs",
			"import {test} from 'tmuxsim/vitest'\nfor (let n = 0; n < %d; n++) test(`${n}`, ({%s}) => {})",
		},
	} {
		b.Run(runner.name, func(b *testing.B) {
			m := runner.machine(b, "")
			took := func(fixture string) time.Duration {
				suite := fmt.Appendf(nil, runner.suite, tests, fixture)
				require.NoError(b, os.WriteFile(filepath.Join(m.dir, runner.file), suite, 0o600))
				began := time.Now()
				m.must(b, runner.name)
				return time.Since(began)
			}
			for b.Loop() {
				added := took("tmuxsim") - took("")
				b.ReportMetric(added.Seconds()*1000/tests, "ms-added")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

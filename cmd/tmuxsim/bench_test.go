package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// Each benchmark here runs two things in turn, and reports the median of each and how many times faster ours is.
// `make bench` builds the binary that TMUXSIM_BINARY names; docs/performance.md has the figures.

func versus(b *testing.B, rounds int, ours, theirs func() time.Duration) {
	var a, z []time.Duration
	for b.Loop() {
		for range rounds {
			a = append(a, ours())
			z = append(z, theirs())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(a), "ours-ms")
	b.ReportMetric(median(z), "theirs-ms")
	b.ReportMetric(median(z)/median(a), "times-faster")
}

func wall(f func()) func() time.Duration {
	return func() time.Duration {
		began := time.Now()
		f()
		return time.Since(began)
	}
}

func binary(b *testing.B) string {
	path := os.Getenv("TMUXSIM_BINARY")
	if path == "" {
		b.Skip("TMUXSIM_BINARY is not set; use `make bench`")
	}
	return path
}

func open(b *testing.B, backend harness.Backend) *harness.Harness {
	o := harness.Options{Backend: backend, Parallel: true, Executable: binary(b)}
	if backend == harness.Real {
		o.Tmux = testenv.Tmux(b, "3.6a")
	}
	return harness.New(b, o)
}

// realTmux is a private real server with no shim in front of it.
func realTmux(b *testing.B) (call func(args ...string) *exec.Cmd, socket string) {
	dir, err := os.MkdirTemp("/tmp", "b")
	require.NoError(b, err)
	socket = filepath.Join(dir, "s")
	call = func(args ...string) *exec.Cmd {
		return exec.Command(testenv.Tmux(b, "3.6a"), append([]string{"-S", socket, "-f", "/dev/null"}, args...)...)
	}
	b.Cleanup(func() {
		_ = call("kill-server").Run()
		_ = os.RemoveAll(dir)
	})
	return call, socket
}

func must(b *testing.B, cmd *exec.Cmd) string {
	out, err := cmd.Output()
	require.NoError(b, err)
	return strings.TrimSpace(string(out))
}

func BenchmarkLifecycleMemoryVersusReal(b *testing.B) {
	life := func(h *harness.Harness) func() {
		return func() {
			for _, line := range []string{
				"engine claude gates=trust",
				"spawn a --engine claude --accept trust",
				"await a ready",
				"send a hello",
				"respawn a",
				"close a",
			} {
				h.Do(strings.Fields(line)...)
			}
		}
	}
	versus(b, 15, wall(life(open(b, harness.Memory))), wall(life(open(b, harness.Real))))
}

func BenchmarkCatalogueFakeVersusReal(b *testing.B) {
	run := func(args ...string) func() {
		return func() { must(b, exec.Command(binary(b), append([]string{"run"}, args...)...)) }
	}
	versus(b, 1, wall(run()), wall(run("--tmux", testenv.Tmux(b, "3.6a"))))
}

// BenchmarkOneCallCPU compares the clients' CPU. It also reports what a call costs each server.
func BenchmarkOneCallCPU(b *testing.B) {
	const calls = 500
	for _, c := range []struct {
		name     string
		call     []string
		scrubbed bool   // the call has -S and an empty environment
		fault    string // counts every call, and never fires
	}{
		{name: "has-session", call: []string{"has-session"}},
		{name: "capture-pane", call: []string{"capture-pane", "-p"}},
		{name: "no-environment", call: []string{"has-session"}, scrubbed: true},
		{name: "fault-armed", call: []string{"has-session"}, fault: "fault * fail nth=1000000000"},
	} {
		b.Run(c.name, func(b *testing.B) {
			h := open(b, harness.Fake)
			socket := must(b, h.Command("tmux", "new-session", "-dP", "-F", "#{socket_path}", "sleep", "600"))
			fake := func(args ...string) *exec.Cmd { return h.Command("tmux", args...) }
			if c.scrubbed {
				fake = func(args ...string) *exec.Cmd { return h.Command("tmux", append([]string{"-S", socket}, args...)...) }
			}
			genuine, _ := realTmux(b)
			must(b, genuine("new-session", "-d", "sleep", "600"))
			if c.fault != "" {
				h.Do(strings.Fields(c.fault)...)
				defer h.Do("calm")
			}
			clientCPU := func(tmux func(...string) *exec.Cmd) func() time.Duration {
				return func() time.Duration {
					cmd := tmux(c.call...)
					if c.scrubbed {
						cmd.Env = []string{}
					}
					must(b, cmd)
					return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				}
			}
			ourServer, theirServer := serverMeter(b, fake), serverMeter(b, genuine)
			versus(b, calls, clientCPU(fake), clientCPU(genuine))
			b.ReportMetric(1000*ourServer().Seconds()/float64(calls*b.N), "our-server-ms")
			b.ReportMetric(1000*theirServer().Seconds()/float64(calls*b.N), "their-server-ms")
		})
	}
}

// serverMeter returns a function that tells how much CPU a server has used since now.
func serverMeter(b *testing.B, tmux func(...string) *exec.Cmd) func() time.Duration {
	pid := must(b, tmux("display-message", "-p", "#{pid}"))
	before := serverCPU(b, pid)
	return func() time.Duration { return serverCPU(b, pid) - before }
}

// serverCPU sums the run time of a process's threads, which only Linux shows.
func serverCPU(b *testing.B, pid string) (total time.Duration) {
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*/schedstat")
	if threads == nil {
		b.Skip("it needs Linux's schedstat")
	}
	for _, thread := range threads {
		data, _ := os.ReadFile(thread)
		first, _, _ := strings.Cut(string(data), " ")
		nanoseconds, _ := strconv.ParseInt(first, 10, 64)
		total += time.Duration(nanoseconds)
	}
	return total
}

func BenchmarkPaneCPU(b *testing.B) {
	for name, piece := range map[string]string{
		"log": "2026-01-01T09:00:00Z INFO request handled in 12 ms, path=/api/v1/items status=200\n",
		"redraw": "\x1b[20;1H\x1b[2K\x1b[38;5;174m✻ Working…\x1b[0m\x1b[21;1H\x1b[2m" +
			strings.Repeat("─", 80) + "\x1b[0m\x1b[22;1H\x1b[K❯ \x1b[7m \x1b[0m",
	} {
		b.Run(name, func(b *testing.B) {
			h := open(b, harness.Fake)
			file := filepath.Join(b.TempDir(), name)
			require.NoError(b, os.WriteFile(file, bytes.Repeat([]byte(piece), 8<<20/len(piece)), 0o600))
			genuine, _ := realTmux(b)
			printing := func(tmux func(...string) *exec.Cmd) func() time.Duration {
				pid := must(b, tmux("new-session", "-d", "-P", "-F", "#{pid}", "sleep", "600", ";", "set-hook", "-g",
					"pane-exited", "wait-for -S printed"))
				return func() time.Duration {
					before := serverCPU(b, pid)
					must(b, tmux("new-window", "cat", file, ";", "wait-for", "printed"))
					return serverCPU(b, pid) - before
				}
			}
			versus(b, 5, printing(func(args ...string) *exec.Cmd { return h.Command("tmux", args...) }), printing(genuine))
		})
	}
}

// onBareTmux returns a runtime on real tmux with no shim between, whose engines are still the fakes.
func onBareTmux(b *testing.B, settings ...string) (*runtime.Runtime, func(...string) *exec.Cmd) {
	settings = append([]string{"gates=none", "turn=1ms"}, settings...)
	harness.New(b, harness.Options{Executable: binary(b)}).Engine("claude", settings...)
	call, socket := realTmux(b)
	r, err := runtime.New(runtime.Config{Tmux: testenv.Tmux(b, "3.6a"), Socket: socket})
	require.NoError(b, err)
	return r, call
}

func readyAgent(b *testing.B, r *runtime.Runtime, name string) *runtime.Agent {
	agent, err := r.Spawn(b.Context(), name, runtime.Spec{Engine: "claude"})
	require.NoError(b, err)
	_, err = agent.Await(b.Context(), runtime.Ready)
	require.NoError(b, err)
	return agent
}

// The unconfirmed send is its three tmux calls and its sleep, without the cost of Node.js.
func BenchmarkConfirmedVersusUnconfirmedSend(b *testing.B) {
	r, tmux := onBareTmux(b)
	agent := readyAgent(b, r, "a")
	sent := 0
	readyAgent(b, r, "b")
	versus(b, 20, wall(func() {
		sent++
		_, err := agent.Send(b.Context(), runtime.Message{Text: fmt.Sprint("prompt ", sent)})
		require.NoError(b, err)
	}), func() time.Duration {
		const itsSleep = 300 * time.Millisecond
		defer func() { _, _ = agent.Await(b.Context(), runtime.Done) }()
		return itsSleep + wall(func() {
			for _, keys := range [][]string{{"C-u"}, {"-l", "prompt"}, {"Enter"}} {
				must(b, tmux(append([]string{"send-keys", "-t", "b"}, keys...)...))
			}
		})()
	})
}

// BenchmarkDoneAfterTheLastRow reports how long after the engine's last write to its record a wait for done returns.
func BenchmarkDoneAfterTheLastRow(b *testing.B) {
	harness.New(b, harness.Options{Executable: binary(b)}).Engine("claude", "gates=none", "turn=3s")
	_, socket := realTmux(b)
	r, err := runtime.New(runtime.Config{Tmux: testenv.Tmux(b, "3.6a"), Socket: socket})
	require.NoError(b, err)
	agent := readyAgent(b, r, "a")
	var delays []time.Duration
	for i := range 9 {
		_, err := agent.Send(b.Context(), runtime.Message{Text: fmt.Sprint("prompt ", i)})
		require.NoError(b, err)
		_, err = agent.Await(b.Context(), runtime.Done)
		returned := time.Now()
		require.NoError(b, err)
		transcripts, _ := filepath.Glob(os.Getenv("HOME") + "/.claude/projects/*/*.jsonl")
		require.Len(b, transcripts, 1)
		info, err := os.Stat(transcripts[0])
		require.NoError(b, err)
		delays = append(delays, returned.Sub(info.ModTime()))
	}
	slices.Sort(delays)
	b.ReportMetric(float64(delays[len(delays)/2].Milliseconds()), "median-ms")
	b.ReportMetric(float64(slices.Max(delays).Milliseconds()), "worst-ms")
}

func BenchmarkListVersusOneCaptureEach(b *testing.B) {
	r, tmux := onBareTmux(b)
	const agents = 100
	for i := range agents {
		readyAgent(b, r, fmt.Sprint("a", i))
	}
	versus(b, 9, wall(func() {
		statuses, err := r.List(b.Context())
		require.NoError(b, err)
		require.Len(b, statuses, agents)
	}), wall(func() {
		for i := range agents {
			must(b, tmux("capture-pane", "-p", "-t", fmt.Sprint("%", i)))
		}
	}))
}

func BenchmarkSandboxVersusRealServer(b *testing.B) {
	versus(b, 50, wall(func() {
		box, err := harness.Open(harness.Options{})
		require.NoError(b, err)
		require.NoError(b, box.Finish())
		require.NoError(b, box.Close())
	}), func() time.Duration {
		tmux, _ := realTmux(b)
		return wall(func() {
			must(b, tmux("new-session", "-d", "sleep", "600"))
			must(b, tmux("kill-server"))
		})()
	})
}

// BenchmarkLongVersusShortTranscript times a status of an agent whose transcript has 100 MB before its last turn.
func BenchmarkLongVersusShortTranscript(b *testing.B) {
	r, _ := onBareTmux(b)
	converse := func(agent *runtime.Agent) runtime.Status {
		_, err := agent.Send(b.Context(), runtime.Message{Text: "a prompt"})
		require.NoError(b, err)
		status, err := agent.Await(b.Context(), runtime.Done)
		require.NoError(b, err)
		return status
	}
	long := readyAgent(b, r, "long")
	transcripts, _ := filepath.Glob(os.Getenv("HOME") + "/.claude/projects/*/" + converse(long).Session + ".jsonl")
	require.Len(b, transcripts, 1)
	rows, err := os.ReadFile(transcripts[0])
	require.NoError(b, err)
	require.NoError(b, os.WriteFile(transcripts[0], bytes.Repeat(rows, 100<<20/len(rows)), 0o600))
	short := readyAgent(b, r, "short")
	look := func(agent *runtime.Agent) func() time.Duration {
		converse(agent)
		return wall(func() {
			status, err := agent.Status(b.Context())
			require.NoError(b, err)
			require.Equal(b, runtime.ByRecord, status.Turn.Evidence)
		})
	}
	versus(b, 50, look(long), look(short))
}

// BenchmarkWait counts this process, its tmux clients and the server, through one minute of waiting.
func BenchmarkWait(b *testing.B) {
	for _, want := range []runtime.State{runtime.Done, runtime.Exited} {
		b.Run(string(want), func(b *testing.B) {
			// The engine paints nothing meanwhile, so the server's time is all the runtime's doing.
			r, tmux := onBareTmux(b, "wait=never", "silent=on")
			agent := readyAgent(b, r, "a")
			if want == runtime.Done {
				_, err := agent.Send(b.Context(), runtime.Message{Text: "a long task"})
				require.NoError(b, err)
			}
			server := must(b, tmux("display-message", "-p", "#{pid}"))
			for b.Loop() {
				before := ownCPU(b) + serverCPU(b, server)
				_, err := agent.Await(runtime.WithTimeout(b.Context(), time.Minute), want)
				require.ErrorIs(b, err, runtime.ErrTimeout)
				used := ownCPU(b) + serverCPU(b, server) - before
				b.ReportMetric(100*float64(used)/float64(time.Minute), "%-of-a-core")
			}
		})
	}
}

// ownCPU is the time that this process and its finished children have used.
func ownCPU(b *testing.B) time.Duration {
	var own, children syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &own))
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children))
	return time.Duration(own.Utime.Nano() + own.Stime.Nano() + children.Utime.Nano() + children.Stime.Nano())
}

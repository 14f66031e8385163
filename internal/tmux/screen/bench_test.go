package screen_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

var benchOptions = screen.Options{Cols: 120, Rows: 40, HistoryLimit: 2000}

// frame is one repaint of an interface like an engine's.
func frame(n int) string {
	text := "\x1b[H"
	for y := range 30 {
		text += fmt.Sprintf(
			"\x1b[2K\x1b[38;5;%dm⏺\x1b[39m Reading \x1b[1mfile%d.go\x1b[22m and thinking about what it says (%d)\r\n",
			100+y%4, y, n)
	}
	rule := strings.Repeat("─", 118)
	return text + fmt.Sprintf(
		"\x1b[2K\x1b[38;2;215;119;87m%c Working…\x1b[0m\r\n\x1b[2m╭%s╮\r\n│ > \x1b[K\x1b[120G│\r\n╰%s╯\x1b[0m",
		[]rune("✻✽✶✳")[n%4], rule, rule)
}

var workloads = []struct {
	name string
	part func(n int) string
}{
	{"log", func(n int) string {
		return fmt.Sprintf("2026-01-02T15:04:05Z INFO request %d served from the cache in 12 ms\r\n", n)
	}},
	{"redraw", frame},
	{"wide", func(int) string { return "日本語のテキストと絵文字 😀👍🏽 e\u0301 한국어\r\n" }},
}

// cpuTime is how long a process has run, which only Linux tells this precisely.
func cpuTime(b *testing.B, pid string) time.Duration {
	stat, err := os.ReadFile("/proc/" + pid + "/schedstat")
	if err != nil {
		b.Skip(err)
	}
	ns, err := strconv.ParseInt(strings.Fields(string(stat))[0], 10, 64)
	require.NoError(b, err)
	return time.Duration(ns)
}

func BenchmarkWrite(b *testing.B) {
	for _, w := range workloads {
		var output []byte
		for n := 0; len(output) < 1<<20; n++ {
			output = append(output, w.part(n)...)
		}
		b.Run(w.name, func(b *testing.B) {
			s := screen.New(benchOptions)
			b.SetBytes(int64(len(output)))
			b.ReportAllocs()
			for b.Loop() {
				_, _ = s.Write(output)
			}
		})
		b.Run(w.name+"-tmux", func(b *testing.B) {
			p := startTmux(b, "3.6a").newPane(benchOptions.Cols, benchOptions.Rows, benchOptions.HistoryLimit)
			defer p.close()
			out, err := p.run("display-message", "-p", "#{pid}")
			require.NoError(b, err)
			pid := strings.TrimSpace(string(out))
			before := cpuTime(b, pid)
			for b.Loop() {
				require.NoError(b, p.print(string(output)))
			}
			b.ReportMetric(float64(b.N*len(output))/1e6/(cpuTime(b, pid)-before).Seconds(), "MB/cpu-s")
		})
	}
}

func BenchmarkCapture(b *testing.B) {
	s := screen.New(benchOptions)
	s.WriteString(frame(0))
	var buf []byte
	b.ReportAllocs()
	for b.Loop() {
		buf = s.Capture(buf[:0], screen.CaptureOptions{End: screen.LastRow, Escapes: true})
	}
}

func BenchmarkNewAndFirstFrame(b *testing.B) {
	output := frame(0)
	b.ReportAllocs()
	for b.Loop() {
		screen.New(benchOptions).WriteString(output)
	}
}

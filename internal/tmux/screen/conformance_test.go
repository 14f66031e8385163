package screen_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

var (
	record    = flag.Bool("record", false, "record real tmux's answers to testdata/streams.txt")
	streams   = flag.Uint64("streams", 40, "how many random streams to compare with each real tmux")
	firstSeed = flag.Uint64("seed", recordedSeeds, "the seed of the first random stream")
)

var versions = []string{"3.2a", "3.3a", "3.4", "3.5a", "3.6a", "3.7c"}

// recordedSeeds is how many random streams have a digest of tmux's answer on file.
const recordedSeeds = 300

func readLines(t *testing.T, path string) []string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return slices.DeleteFunc(strings.Split(string(data), "\n"), func(l string) bool { return l == "" || l[0] == '#' })
}

// answers plays every recorded stream, and returns a line for each.
func answers(t *testing.T, play func(stream) string) []string {
	var lines []string
	for _, text := range readLines(t, "testdata/streams.txt") {
		st, err := parseStream(text)
		require.NoError(t, err, text)
		lines = append(lines, text+" => "+strconv.Quote(play(st)))
	}
	for seed := range uint64(recordedSeeds) {
		lines = append(lines, fmt.Sprintf("seed %d => %.6x", seed, sha256.Sum256([]byte(play(randomStream(seed))))))
	}
	return lines
}

func TestRecordedAnswers(t *testing.T) {
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			path := "testdata/tmux-" + version + ".txt"
			if *record {
				tmux := startTmux(t, version)
				lines := answers(t, func(st stream) string {
					answer, err := tmux.play(st)
					require.NoError(t, err, st.String())
					return answer
				})
				require.NoError(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
			}
			got := answers(t, func(st stream) string { return onScreen(version, st) })
			require.Empty(t, cmp.Diff(readLines(t, path), got), "-tmux +ours; after adding a stream, run with -record")
		})
	}
}

func TestRandomStreamsAgainstTmux(t *testing.T) {
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			tmux := startTmux(t, version)
			difference := func(st stream) string {
				want, err := tmux.play(st)
				if err != nil {
					t.Logf("tmux did not survive %v: %v", st, err)
					return ""
				}
				if got := onScreen(version, st); got != want {
					return fmt.Sprintf("tmux %q\nours %q", firstDifference(want, got), firstDifference(got, want))
				}
				return ""
			}
			for seed, failures := *firstSeed, 0; seed < *firstSeed+*streams && failures < 3; seed++ {
				if st := randomStream(seed); difference(st) != "" {
					failures++
					st = st.shrink(func(st stream) bool { return difference(st) != "" })
					t.Errorf("seed %d differs; add this to testdata/streams.txt:\n%v\n%s", seed, st, difference(st))
				}
			}
		})
	}
}

// firstDifference returns the first part of an answer that the other one lacks.
func firstDifference(answer, other string) string {
	others := strings.Split(other, "\n= ")
	for i, part := range strings.Split(answer, "\n= ") {
		if i >= len(others) || part != others[i] {
			return part
		}
	}
	return ""
}

var allWidths = flag.Bool("widths", false,
	"compare the width of every character with real tmux, whose C library decides it")

func TestWidthsAgainstTmux(t *testing.T) {
	if !*allWidths {
		t.Skip("depends on the C library's version of Unicode; run with -widths")
	}
	p := startTmux(t, "3.6a").newPane(10, 2, 0)
	defer p.close()
	var differing []string
	unknown := 0
	for first := rune(0x80); first <= utf8.MaxRune; first += 128 {
		var probes string
		for r := first; r < first+128; r++ {
			probes += "\r\x1b[K" + string(r) + "\x1b[6n"
		}
		p.replies = nil
		require.NoError(t, p.print(probes))
		want := strings.SplitAfter(string(p.replies), "R")
		r := first
		screen.New(screen.Options{Cols: 10, Rows: 2, Reply: func(got []byte) {
			switch want := want[r-first]; {
			case want == string(got):
			case want == "\x1b[1;2R":
				unknown++ // one column is also what a character newer than the C library gets
			default:
				differing = append(differing, fmt.Sprintf("%X", r))
			}
			r++
		}}).WriteString(probes)
	}
	t.Logf("%d characters are one column in tmux alone", unknown)
	require.Empty(t, differing)
}

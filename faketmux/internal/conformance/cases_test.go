package conformance

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

var (
	record   = flag.Bool("record", false, "write real tmux's answers to testdata/answers")
	patience = flag.Int("patience", 3000, "how many times, 10 ms apart, a shell case looks for what it awaits")
	every    = flag.Bool("every-version", false, "run a shell case even on a version that answers as the next one does")
)

// When it is called tmux, the test binary is the fake.
func init() {
	if filepath.Base(os.Args[0]) == "tmux" {
		syscall.Exit(faketmux.Main(faketmux.Config{Version: os.Getenv(versionVariable)}, os.Args))
	}
}

// answers is the transcript of each case of a family, on each version.
type answers map[string]map[string]string

func readAnswers(path string) answers {
	all := answers{}
	data, _ := os.ReadFile(path) // a new family has none
	for _, f := range txtar.Parse(data).Files {
		words := strings.Fields(f.Name)
		for _, version := range words[1:] {
			all.put(words[0], version, string(f.Data))
		}
	}
	return all
}

func (a answers) put(name, version, transcript string) {
	if a[name] == nil {
		a[name] = map[string]string{}
	}
	a[name][version] = transcript
}

// write keeps each different transcript once, under the versions that gave it.
func (a answers) write(path string, cases []txtar.File) error {
	var archive txtar.Archive
	for _, c := range cases {
		first := len(archive.Files)
		for _, version := range faketmux.Versions() {
			text := a[c.Name][version]
			at := slices.IndexFunc(archive.Files[first:], func(f txtar.File) bool { return string(f.Data) == text })
			if at < 0 {
				at = len(archive.Files) - first
				archive.Files = append(archive.Files, txtar.File{Name: c.Name, Data: []byte(text)})
			}
			archive.Files[first+at].Name += " " + version
		}
	}
	return os.WriteFile(path, txtar.Format(&archive), 0o644)
}

func TestCases(t *testing.T) {
	families, err := filepath.Glob("testdata/cases/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, families)
	for _, path := range families {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			family, err := txtar.ParseFile(path)
			require.NoError(t, err)
			answerPath := filepath.Join("testdata", "answers", filepath.Base(path))
			recorded := readAnswers(answerPath)
			for i, c := range family.Files {
				require.Equal(t, i, slices.IndexFunc(family.Files, func(f txtar.File) bool { return f.Name == c.Name }),
					"two of %s",
					c.Name)
				t.Run(c.Name, func(t *testing.T) { testCase(t, c, recorded) })
			}
			if *record && !t.Failed() {
				require.NoError(t, recorded.write(answerPath, family.Files))
			}
		})
	}
}

func testCase(t *testing.T, c txtar.File, recorded answers) {
	versions := faketmux.Versions()
	isShell := strings.HasSuffix(c.Name, ".sh")
	if reason, marked := strings.CutPrefix(string(c.Data), "# Linux only: "); marked && runtime.GOOS != "linux" {
		t.Skip(strings.SplitN(reason, "\n", 2)[0])
	}
	for i, version := range versions {
		want := recorded[c.Name][version]
		if isShell && !*record && !*every && i+1 < len(versions) &&
			(testing.Short() || want == recorded[c.Name][versions[i+1]]) {
			continue
		}
		t.Run(version, func(t *testing.T) {
			var got string
			switch {
			case isShell && *record:
				got = runShell(t, string(c.Data), testenv.Tmux(t, version), version)
			case isShell:
				executable, err := os.Executable()
				require.NoError(t, err)
				got = runShell(t, string(c.Data), executable, version)
			case *record:
				got = callReal(t, version, parseCalls(t, string(c.Data)))
			default:
				got = callFake(t, version, parseCalls(t, string(c.Data)))
			}
			if *record {
				require.NotContains(t, got, timedOut, got)
				recorded.put(c.Name, version, got)
			} else if diff := difference(want, got); diff != "" {
				t.Errorf("-tmux +fake:\n%s", diff)
			}
		})
	}
}

// difference shows the lines that differ, each under the call that printed it.
func difference(tmux, fake string) (text string) {
	want := strings.Split("\n"+tmux, "\n$ ")
	got := strings.Split("\n"+fake, "\n$ ")
	for i := range max(len(want), len(got)) {
		a := append(want, make([]string, len(got))...)[i]
		b := append(got, make([]string, len(want))...)[i]
		if a != b {
			call, _, _ := strings.Cut(a+b, "\n")
			text += "$ " + call + "\n" + onlyIn("- ", a, b) + onlyIn("+ ", b, a)
		}
	}
	return text
}

// onlyIn lists the lines of a, less those at the start and the end that b has too.
func onlyIn(mark, a, b string) (text string) {
	x := strings.Split(a, "\n")
	y := strings.Split(b, "\n")
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x = x[:len(x)-1]
		y = y[:len(y)-1]
	}
	for i, line := range x {
		if i >= len(y) || line != y[i] {
			text += mark + line + "\n"
		}
	}
	return text
}

package conformance

import (
	"crypto/sha256"
	_ "embed" // for the grammar
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

var (
	sequences = flag.Int("sequences", 20, "how many sequences TestRandomCalls tries")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first sequence")
	against   = flag.String("tmux", faketmux.DefaultVersion, "the version that TestRandomCalls compares with")
	keep      = flag.String("keep", "",
		"a folder in which TestRandomCalls keeps real tmux's answers, to make later runs quick")
)

const callsPerSequence = 12

//go:embed testdata/grammar.txt
var grammarText string

// grammar gives the choices for each <name>, with | between them.
var grammar = func() map[string]string {
	rules := map[string]string{}
	name := ""
	for line := range strings.SplitSeq(grammarText, "\n") {
		if more, indented := strings.CutPrefix(line, "\t"); !indented {
			name = line
		} else if rules[name] == "" {
			rules[name] = more
		} else {
			rules[name] += "|" + more
		}
	}
	return rules
}()

// A generator makes calls up.
type generator struct{ *rand.Rand }

// choices splits at the separators that are outside <...> and #{...}.
func choices(text string, separator byte) (list []string) {
	depth := 0
	start := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '{' && i > 0 && text[i-1] == '#':
			depth++
		case c == '}' && depth > 0 && text[i-1] != '#':
			depth--
		case c == separator && depth == 0:
			list = append(list, text[start:i])
			start = i + 1
		}
	}
	return append(list, text[start:])
}

func (g generator) one(list []string) string { return list[g.IntN(len(list))] }

// word expands each <name> and <this,that> in a word.
func (g generator) word(template string) string {
	before, rest, found := strings.Cut(template, "<")
	if !found {
		return strings.NewReplacer("␣", " ", "⇥", "\t", "∅", "").Replace(template)
	}
	end := strings.IndexByte(strings.ReplaceAll(rest, ">=", "=="), '>')
	middle := "<"
	if rule, ok := grammar[rest[:end]]; ok {
		middle = g.word(g.one(choices(rule, '|')))
	} else if choice := g.one(strings.Split(rest[:end], ",")); choice != "<" {
		middle = g.word(choice)
	}
	return g.word(before) + middle + g.word(rest[end+1:])
}

func (g generator) command(rule string) (args []string) {
	template := g.one(choices(grammar[rule], '|'))
	if inner := strings.Trim(template, "<>"); grammar[inner] != "" {
		return g.command(inner)
	}
	for _, part := range strings.Fields(template) {
		required := strings.TrimRight(part, "?")
		if marks := len(part) - len(required); marks > 0 && g.IntN(1+marks*marks) > 0 {
			continue
		}
		if flag, value, ok := strings.Cut(required, "+"); ok && flag[0] == '-' {
			args = append(args, flag)
			required = value
		}
		args = append(args, g.word(required))
	}
	return args
}

func randomCalls(seed uint64) (calls [][]string) {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	for range callsPerSequence {
		call := g.command("command")
		for g.IntN(3) == 0 {
			call = slices.Concat(call, []string{";"}, g.command("command"))
		}
		// If respawn-window frees the marked pane, tmux's mark falls on whatever pane next gets its memory.
		if slices.Contains(call, "respawnw") && slices.Contains(slices.Concat(calls...), "-m") {
			calls = append(calls, []string{"selectp", "-M"})
		}
		calls = append(calls, append(call, ";", "STATE"))
	}
	return append(calls, []string{"show", "-gqv", "@log", ";", "STATE"})
}

// shrink drops calls, and then words, for as long as the answers still differ.
func shrink(calls [][]string, differs func([][]string) bool) [][]string {
	for i := len(calls) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(calls), i, i+1); differs(fewer) {
			calls = fewer
		}
	}
	for i := range calls {
		for _, n := range [...]int{4, 2, 1} {
			for j := len(calls[i]) - n; j >= 0; j-- {
				shorter := slices.Clone(calls)
				if j+n > len(calls[i]) || n == len(calls[i]) {
					continue
				}
				shorter[i] = slices.Delete(slices.Clone(calls[i]), j, j+n)
				if isInert(shorter[i]) && differs(shorter) {
					calls = shorter
				}
			}
		}
	}
	return calls
}

// isInert reports whether a call can do without a terminal and without real programs.
func isInert(call []string) bool {
	return !slices.ContainsFunc(lang.Flatten(call, nil), func(c lang.Command) bool {
		starts := c.Name == "new-session" || c.Name == "new-window" || c.Name == "split-window" ||
			strings.HasPrefix(c.Name, "respawn")
		return c.Name == "new-session" && !c.Has('d') || starts && len(c.Args) > 0 ||
			c.Name == "if-shell" && !c.Has('F') || c.Name == "run-shell" && !c.Has('C')
	})
}

// keptAnswer is real tmux's answer, from the folder of -keep if it is there.
func keptAnswer(t *testing.T, calls [][]string) string {
	if *keep == "" {
		return callReal(t, *against, calls)
	}
	path := fmt.Sprintf("%s/%s-%x", *keep, *against, sha256.Sum256(fmt.Appendf(nil, "%q %q", state, calls)))
	answer, err := os.ReadFile(path)
	if err != nil {
		answer = []byte(callReal(t, *against, calls))
		require.NoError(t, os.WriteFile(path, answer, 0o644))
	}
	return string(answer)
}

func TestRandomCalls(t *testing.T) {
	fatal := 0
	compare := func(calls [][]string) string {
		tmux := keptAnswer(t, calls)
		fake := callFake(t, *against, calls)
		// Where tmux dies of its own memory errors, or spins, the fake need only agree up to there.
		if last := strings.LastIndex("\n"+tmux, "\n$ "); strings.Contains(tmux, "server exited unexpectedly") ||
			strings.Contains(tmux, timedOut) {
			if tmux != fake {
				fatal++
			}
			tmux = tmux[:last]
			fake = fake[:min(last, len(fake))]
		}
		return difference(tmux, fake)
	}
	for seed := *firstSeed; seed < *firstSeed+uint64(*sequences); seed++ {
		if calls := randomCalls(seed); compare(calls) != "" {
			counted := fatal
			calls = shrink(calls, func(calls [][]string) bool { return compare(calls) != "" })
			text := fmt.Sprintf("-- seed-%d.calls --\n", seed)
			for _, call := range calls {
				text += formatCall(call) + "\n"
			}
			t.Errorf("a case for testdata/cases:\n%s-tmux +fake:\n%s", text, compare(calls))
			fatal = counted
		}
	}
	t.Logf("tmux %s crashed or hung, where the fake did not, in %d of %d sequences", *against, fatal, *sequences)
}

package conformance

import (
	"crypto/sha256"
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

// grammar gives the choices for each <name>, with | between them. A word that
// ends in ? is left out half of the time, and with ?? mostly. A + joins two words that go together.
var grammar = map[string]string{
	"command": strings.Join([]string{
		"<structure>", "<structure>", "<structure>", "<structure>", "<sizing>", "<sizing>", "<selecting>", "<selecting>",
		"<setting>", "<setting>", "<showing>", "<showing>", "<storing>", "<binding>", "<flow>", "<split>", "<split>",
	}, "|"),
	"split": "splitw -h? -b?? -f?? -d?? -Z?? -P?? -l+<size>?? -p+<count>?? -t+<pane>??",
	"structure": "new -d -s+<name>? -n+<name>?? -x+<count>?? -y+<count>?? -P?? -A?? -e+A=<name>??|new -d -t+<session> -s+<name>??|" +
		"neww -d? -a?? -b?? -k?? -S?? -P?? -n+<name>? -t+<window>?|neww -d?|neww -d? -t+<session>:|" +
		"joinp -h? -b?? -f?? -d?? -l+<size>?? -s+<pane> -t+<pane>?|breakp -d? -a?? -b?? -P?? -n+<name>?? -s+<pane>? -t+<window>??|" +
		"killp -a?? -t+<pane>?|killw -a?? -t+<window>|kill-session -a?? -C?? -t+<session>|" +
		"movew -d? -a?? -b?? -k?? -s+<window>? -t+<window>?|movew -r -t+<session>?|linkw -d? -a?? -k?? -s+<window>? -t+<window>?|" +
		"unlinkw -k?? -t+<window>?|swapw -d? -s+<window>? -t+<window>|swapp -d? -Z?? -D?? -U?? -s+<pane>? -t+<pane>?|" +
		"rotatew -D? -Z?? -t+<window>??|rename -t+<session>? <name>|renamew -t+<window>? <name>|respawnp -k? -t+<pane>?|" +
		"resizep ; respawnw -k?", // tmux reads freed memory if the window is still zoomed
	"sizing": "resizep -t+<pane>? <direction> <count>?|resizep -t+<pane>? -x+<size>? -y+<size>?|resizep -Z -t+<pane>??|" +
		"resizew -t+<window>?? -x+<count>? -y+<count>?|resizew <direction> <count>?|resizew <-a,-A>|" +
		"selectl -t+<pane>?? <layout>|selectl <layout>|selectl <-n,-p,-o,-E>|<nextl,prevl,selectl>",
	"selecting": "selectp -Z?? -t+<pane>|selectp -Z?? <direction> -t+<pane>??|selectp <-m,-m,-M,-d,-e,-l> -t+<pane>?|lastp -Z?? -d?? -t+<window>??|" +
		"selectw -T?? -t+<window>|<next,prev,last> -t+<session>??|copy-mode -q? -t+<pane>??|send -X cancel|has -t+<pane>|clearhist",
	"setting": "set <scope>? -a?? -u?? -o?? -q?? -F?? -t+<pane>?? <option> <value>|set <scope>? -u <option>|setw -g? -t+<window>?? <option> <value>?|" +
		"set -g <base-index,pane-base-index> <0,1,5>|set -g renumber-windows on|set -g pane-border-status <top,bottom,off>|" +
		"set -g <main,other>-pane-<width,height> <size>|setenv -g? -h?? -F?? -t+<session>?? <A,B> <value>|setenv -g? <-u,-r> <A,B>|" +
		"set-hook -g -a?? -u?? <hook> <hooked>",
	"showing": "display -p -t+<pane>? <format>|display -p <format><format>|show <scope>? -A?? -v?? -q?? -t+<pane>?? <option>|show <-w,-p,-q> -t+<pane>??|" +
		"showenv -g? -h?? -s?? <A,B>|lsw -a? -t+<session>?? -f+<format>??|lsp -s? -t+<window>? -F+<format>|ls -F+<format>|" +
		"show-hooks -g <hook>|show -gqv @log",
	"storing": "setb -a?? -b+<name>? <value>|setb -b+<name>? -n+<name>|deleteb -b+<name>?|lsb|showb -b+<name>?|set buffer-limit <1,2>",
	"binding": "bind -r?? -N+<name>?? -T+<table> <key> <hooked>|bind -T+<table> <key> display <value> \\; ls|unbind -q?? -T+<table> <key>|" +
		"unbind -a -T+<table>|lsk -N?? -a?? -T+<a,b> <key>??|lsk -T+<table> <key>",
	"flow": "if -F -t+<pane>?? <format> <hooked> <hooked>?|run -C <hooked>|<splitw,neww,killp,ls,set,ki,nope> <-Y,-t,-?,--x>",

	"name":      "a|b|s|w|ab|a.b|a:b|1|2|a␣b|#S|#I|é|a$b|a\\b|=|∅",
	"session":   "s|s|a|b|=a|ab|$0|$1|$2|a*|0|1|∅|s-1|nope",
	"index":     "0|1|2|3|5|w|a|=a|+|-|+2|!|^|$|{end}|{last}|@0|@1|@2|a*|∅",
	"window":    "<index>|<index>|:<index>|<session>:<index>|<session>:|<session>|@<0,1,2,3>|~",
	"number":    "0|1|2|3|+|-|+2|!|{top}|bottom|left|{right}|top-left|{bottom-right}|{up-of}|{down-of}|{left-of}|{right-of}|%1|%2",
	"pane":      "%<0,1,2,3,4,5>|%<0,1,2,3>|%<0,1,2>|<number>|.<number>|:.<number>|<window>|<window>.<number>|{marked}",
	"count":     "1|2|3|5|7|10|15|20|33|50|100|0|x|-1",
	"size":      "<count>|<count>|<count>%",
	"direction": "-L|-R|-U|-D",
	"layout": "tiled|even-horizontal|even-vertical|main-horizontal|main-vertical|main-vertical-mirrored|main-horizontal-m|ti|even|" +
		"020a,80x24,0,0{40x24,0,0,1,39x24,41,0,2}|0000,x",
	"scope": "-g|-g|-w|-p|-s|-gw|-U",
	"option": "@a|@a|@b|@a[1]|status|status-left|status-style|status-bg|status-l|mouse|prefix2|history-limit|remain-on-exit|synchronize-panes|" +
		"window-style|user-keys|user-keys[2]|update-environment[3]|mode-keys|default-size|escape-time|word-separators|nope|pane-colours[1]",
	"value": "on|off|1|0|2|∅|a|a,b|a␣b|red|fg=red,bold|#ff0000|colour9|C-a|M-Up|vi|failed|10x5|-5|#S|a\"b|a'b|$x|~|é|⇥|;a|{",
	"hook": "after-new-window|after-split-window|after-kill-pane|after-select-pane|after-select-window|after-rename-window|after-resize-pane|" +
		"session-created|session-renamed|session-window-changed|window-renamed|window-pane-changed|window-layout-changed|pane-mode-changed",
	"hooked": "set␣-gaF␣@log␣'#{hook}:#{hook_window}:#D,'|set␣-gaF␣@log␣'#{hook_arguments},'|display␣-p␣'#S:#I'|killp␣-t␣%9␣;␣lsb|nope|if␣-F␣1␣{␣lsb␣}",
	"table":  "a|b|a|prefix",
	"key":    "a|C-a|M-a|^b|F1|S-Up|C-M-x|Space|C-Space|Enter|é|0x41|\\;|#|Any|None|BSpace|MouseDown1Pane|C-|C-1|User1|PgUp|KP1",
	"variable": "session_name|session_windows|session_grouped|session_group_list|window_name|window_flags|window_linked|window_linked_sessions|" +
		"window_active_sessions|window_end_flag|window_stack_index|window_panes|window_visible_layout|last_window_index|pane_id|pane_index|" +
		"pane_at_top|pane_at_bottom|pane_at_right|pane_bottom|pane_marked_set|pane_mode|pane_format|window_format|buffer_name|buffer_sample|" +
		"@a|@b|status|mouse|user-keys|A|nope",
	"text": "a|b|ab|0|1|12|3.5|-2|∅|a␣b|é日|##|#,|#}|/x/y/|#S|#I|#[fg=red]|a*|<format>|<format>|#{<variable>}|#{<variable>}",
	"format": "#{<variable>}|#{<variable>}|<text>|#{?<variable>,<text>,<text>}|#{?<format>,<text>,<text>}|#{?<text>,<text>}|" +
		"#{<==,!=,<,>=,||,&&,m,m/r,m/i>:<text>,<text>}|#{<b,d,n,w,q,q/h,l,E,a,!,=2,=-2,=/2/..,p5,p-5,N,N/s,=3;p4>:<operand>}|" +
		"#{s/<a,.,^a,[0-9],(a)(b),b$>/<x,∅,\\1>/:<operand>}|#{e|<+,-,*,m,==>|<∅,f>:<text>,<text>}|#{<W,P>:<text><∅,#,x>}|#{W:<text>,<text>}|#{S:#S}",
	"operand": "<variable>|<variable>|<text>",
}

// A generator makes calls up. In the grammar, ␣ is a space within a word, ⇥ a tab and ∅ nothing.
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
	middle := ""
	if rule, ok := grammar[rest[:end]]; ok {
		middle = g.word(g.one(choices(rule, '|')))
	} else if middle = g.one(strings.Split(rest[:end], ",")); middle != "<" {
		middle = g.word(middle)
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

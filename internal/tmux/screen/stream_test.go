package screen_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A stream is a pane's life: its first size, and what is printed and resized after that.
type stream struct {
	cols    int
	rows    int
	history int
	steps   []step
}

// A step is output, or a resize if it has a size.
type step struct {
	output string
	cols   int
	rows   int
}

// String gives the form that testdata/streams.txt holds, such as: 10x3 5 "abc" 4x3 "d".
func (s stream) String() string {
	text := fmt.Sprintf("%dx%d %d", s.cols, s.rows, s.history)
	for _, st := range s.merged() {
		if st.cols > 0 {
			text += fmt.Sprintf(" %dx%d", st.cols, st.rows)
		} else {
			text += " " + strconv.Quote(st.output)
		}
	}
	return text
}

func parseStream(text string) (s stream, err error) {
	in := strings.NewReader(text)
	_, err = fmt.Fscanf(in, "%dx%d %d", &s.cols, &s.rows, &s.history)
	for err == nil && in.Len() > 0 {
		var st step
		if strings.HasPrefix(text[len(text)-in.Len():], ` "`) {
			_, err = fmt.Fscanf(in, " %q", &st.output)
		} else {
			_, err = fmt.Fscanf(in, " %dx%d", &st.cols, &st.rows)
		}
		s.steps = append(s.steps, st)
	}
	return s, err
}

// merged joins neighbouring output, so that it is written at once.
func (s stream) merged() []step {
	var steps []step
	for _, st := range s.steps {
		if last := len(steps) - 1; last >= 0 && st.cols == 0 && steps[last].cols == 0 {
			steps[last].output += st.output
		} else {
			steps = append(steps, st)
		}
	}
	return steps
}

// shrink drops steps for as long as the stream still fails.
func (s stream) shrink(fails func(stream) bool) stream {
	for n := len(s.steps) / 2; n > 0; n /= 2 {
		for i := 0; i+n <= len(s.steps); {
			smaller := s
			smaller.steps = slices.Delete(slices.Clone(s.steps), i, i+n)
			if fails(smaller) {
				s = smaller
			} else {
				i += n
			}
		}
	}
	return s
}

// fragments are what random streams are made of. In each, %d is a small number
// or nothing, and %c a colour component.
var fragments = [][]string{
	{"a", "hello", "x y", " ", "    ", "the quick brown fox jumps", "lqqk", `a\b`, "0123456789"},
	{"\r\n", "\r\n", "\n", "\r", "\b", "\v", "\f", "\a", "\x00", "\x7f", "\x1bD", "\x1bE", "\x1bM"},
	{"\t", "\t", "\t\t", "\x1bH", "\x1b[g", "\x1b[3g", "\x1b[%dZ"},
	{"é", "─│╭", "───────", "日", "日本語", "한", "😀", "✻", "⏺", "❯", "\u00a0", "\u00ad", "ｱ", "☝", "\u0085", "\u0378"},
	{
		"\u0301",
		"e\u0301",
		"\u200b",
		"\u200d",
		"\ufe0f",
		"❤\ufe0f",
		"👍",
		"🏽",
		"🇩",
		"🇩🇪",
		"👨\u200d👩\u200d👧",
		"\u1100",
		"\u1161",
		"\u11a8",
		"\u3164",
	},
	{"\xff", "\xc3", "\xe6\x97", "\xa5", "\xf0\x9f", "\xed\xa0\x80", "\xc0\x80", "\xe0\x80\x80"},
	{
		"\x1b[%dA",
		"\x1b[%dB",
		"\x1b[%dC",
		"\x1b[%dD",
		"\x1b[%dE",
		"\x1b[%dF",
		"\x1b[%dG",
		"\x1b[%d`",
		"\x1b[%dd",
		"\x1b[%d;%dH",
		"\x1b[%d;%df",
		"\x1b[H",
	},
	{"\x1b[K", "\x1b[1K", "\x1b[2K", "\x1b[J", "\x1b[1J", "\x1b[2J", "\x1b[3J", "\x1b[%dX", "\x1b[%d;%dJ"},
	{
		"\x1b[%d@",
		"\x1b[%dP",
		"\x1b[%dL",
		"\x1b[%dM",
		"\x1b[%dS",
		"\x1b[%dT",
		"\x1b[%db",
		"x\x1b[%db",
		"\x1b[%d;%dr",
		"\x1b[r",
	},
	{
		"\x1b[m",
		"\x1b[0m",
		"\x1b[%dm",
		"\x1b[%d;%dm",
		"\x1b[2%dm",
		"\x1b[3%dm",
		"\x1b[4%dm",
		"\x1b[5%dm",
		"\x1b[9%dm",
		"\x1b[10%dm",
		"\x1b[4:%dm",
		"\x1b[38;5;%cm",
		"\x1b[48;5;%cm",
		"\x1b[58;5;%cm",
		"\x1b[38;2;%c;%c;%cm",
		"\x1b[48;2;%c;%c;%c;1m",
		"\x1b[38:5:%cm",
		"\x1b[48:2::%c:%c:%cm",
		"\x1b[58:2:%c:%c:%cm",
	},
	{
		"\x1b[?7l",
		"\x1b[?7h",
		"\x1b[4h",
		"\x1b[4l",
		"\x1b[?6h",
		"\x1b[?6l",
		"\x1b7",
		"\x1b8",
		"\x1b[s",
		"\x1b[u",
		"\x1b[?25l",
		"\x1b[?1h",
		"\x1b=",
		"\x1b[?100%dh",
		"\x1b[?100%dl",
	},
	{"\x1b[?1049h", "\x1b[?1049l", "\x1b[?47h", "\x1b[?1047l", "\x1bc", "\x1b#8", "\x1b[?3l", "\x1b[!p"},
	{"\x1b(0", "\x1b(B", "\x1b)0", "\x0e", "\x0f"},
	{
		"\x1b]8;;http://a/%d\x1b\\",
		"\x1b]8;id=%d;http://b\a",
		"\x1b]8;;\x1b\\",
		"\x1b]0;title %d\a",
		"\x1b]2;é\x1b\\",
		"\x1b_apc\x1b\\",
		"\x1bkname\x1b\\",
		"\x1b[22t",
		"\x1b[22;0t",
		"\x1b[23;2t",
	},
	{
		"\x1b[6n",
		"\x1b[%dn",
		"\x1b[c",
		"\x1b[>c",
		"\x1b[1%dt",
		"\x1b[?2004h",
		"\x1b[?2004$p",
		"\x1b[?12$p",
		"\x1b[?12h",
		"\x1b[%d q",
		"\x1bP$q q\x1b\\",
		"\x1b[?%d;%dS",
		"\x1b]10;?\a",
		"\x1b]11;?\x1b\\",
		"\x1b]11;rgb:12/34/5%d\a",
		"\x1b]111\a",
		"\x1b]4;1;#123456\a",
		"\x1b]4;1;?\a",
		"\x1b[?u",
	},
	{
		"\x1b",
		"\x1b[",
		"\x1b[1;",
		"\x1b[?",
		"\x1b[1:2",
		"\x1b[ ",
		"\x18",
		"\x1b\\",
		"\x1bXsos\x1b\\",
		"\x1bP1+x\x1b\x1b\a\x1b\\",
		"\x1b[99999999999C",
		"\x1b[2147483647C",
		"\x1b[;;;;;;;;;;;;;;;;;;;;;;;1m",
	},
}

// randomStream picks some kinds of fragment and leaves out the rest, so that rare kinds meet each other.
func randomStream(seed uint64) stream {
	r := rand.New(rand.NewPCG(seed, 0))
	size := func() (cols, rows int) { return 2 + r.IntN([]int{10, 24, 90}[r.IntN(3)]), 2 + r.IntN(8) }
	s := stream{history: []int{0, 3, 25, 2000, 2000}[r.IntN(5)]}
	s.cols, s.rows = size()
	kinds := [][]string{fragments[0], fragments[0]}
	for _, kind := range fragments {
		if r.IntN(5) < 2 {
			kinds = append(kinds, kind)
		}
	}
	resizes := r.IntN(3) == 0
	for range 5 + r.IntN(120) {
		var st step
		if resizes && r.IntN(25) == 0 {
			st.cols, st.rows = size()
		} else {
			kind := kinds[r.IntN(len(kinds))]
			st.output = fillIn(r, kind[r.IntN(len(kind))])
		}
		s.steps = append(s.steps, st)
	}
	return s
}

func fillIn(r *rand.Rand, fragment string) string {
	for strings.Contains(fragment, "%") {
		number := strconv.Itoa(r.IntN([]int{4, 10, 10, 40}[r.IntN(4)]))
		if r.IntN(8) == 0 {
			number = ""
		}
		fragment = strings.Replace(fragment, "%d", number, 1)
		fragment = strings.Replace(fragment, "%c", strconv.Itoa(r.IntN(270)), 1)
	}
	return fragment
}

package fakeengines_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A sender is a way of getting text into a pane that orchestrators really use.
type sender func(p *pane, text string)

// plainPaste is `paste-buffer` with no flags, which turns LF into CR.
func plainPaste(text string) string { return strings.ReplaceAll(text, "\n", "\r") }

// clearAndSend presses C-u, types or pastes, and presses Enter 300 ms later.
func clearAndSend(p *pane, text string) {
	p.send(ctrlU).wait(5 * ms).send(plainPaste(text)).wait(300 * ms).send(enter)
}

// pasteAndTwoEnters pastes, and presses Enter after 500 ms and again after 300 ms.
func pasteAndTwoEnters(p *pane, text string) {
	p.send(plainPaste(text)).wait(500 * ms).send(enter).wait(300 * ms).send(enter)
}

// typed is `send-keys -l`, then Enter after a delay; with none, both are in one tmux call.
func typed(delay time.Duration) sender {
	return func(p *pane, text string) { thenEnter(p, text, delay) }
}

// pasted is the same with `paste-buffer -p -r`.
func pasted(delay time.Duration) sender {
	return func(p *pane, text string) { thenEnter(p, bracketed(text), delay) }
}

func thenEnter(p *pane, input string, delay time.Duration) {
	if delay == 0 {
		p.send(input + enter)
	} else {
		p.send(input).wait(delay).send(enter)
	}
}

func linesOf(size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		fmt.Fprintf(&b, "line %d of a long prompt for the engine\n", i)
	}
	return b.String() + "the end"
}

// outcome names what became of text, in the words of the measurements.
func outcome(p *pane, text string) string {
	got := p.wait(time.Minute).received()
	switch {
	case p.texts(journal.Shell) != nil:
		return "shell"
	case len(got) == 0:
		return "unsent"
	case len(got) > 1:
		return "split"
	case got[0] == text:
		return "exact"
	}
	return "altered"
}

// Each row was measured on the real engine. Where its runs varied, the row lists every outcome seen.
func TestNaiveSendersFareAsOnTheRealEngines(t *testing.T) {
	const (
		line  = "please fix the failing test in main now"
		lines = "first line\nsecond line\n\nthe last line"
		bang  = "Good job! touch bang"
	)
	long := strings.Repeat("words and more ", 20) + "end"
	kb1 := linesOf(1024)
	kb20 := linesOf(20 << 10)
	both := []sender{clearAndSend, pasteAndTwoEnters}
	one := func(s sender) []sender { return []sender{s} }
	for _, row := range []struct {
		engine  string
		senders []sender
		text    string
		want    string
	}{
		{"claude", both, line, "exact"},
		{"claude", both, lines, "split"},
		{"claude", both, kb1, "exact"},
		{"claude", one(clearAndSend), kb20, "exact"},
		{"claude", one(pasteAndTwoEnters), kb20, "exact|altered"},
		{"claude", one(clearAndSend), linesOf(200 << 10), "unsent"},
		{"claude", []sender{typed(0), typed(10 * ms), typed(300 * ms)}, line, "exact"},
		{"claude", one(typed(0)), long, "unsent"},
		{"claude", []sender{typed(ms), typed(50 * ms)}, long, "exact"},
		{"claude", one(pasted(0)), kb20, "exact"},
		{"claude@2.0.76", one(pasted(0)), lines, "unsent"},
		{"claude@2.0.76", one(pasted(100 * ms)), lines, "exact"},

		{"codex", one(clearAndSend), line, "exact|unsent"},
		{"codex", one(clearAndSend), lines, "exact|unsent"},
		{"codex", one(pasteAndTwoEnters), line, "exact"},
		{"codex", one(pasteAndTwoEnters), lines, "exact"},
		{"codex", one(clearAndSend), kb1, "unsent"},
		{"codex", one(pasteAndTwoEnters), kb1, "exact|unsent"},
		{"codex", both, kb20, "unsent"},
		{"codex", []sender{typed(0), typed(10 * ms), typed(50 * ms), typed(100 * ms)}, line, "unsent"},
		{"codex", []sender{typed(200 * ms), typed(300 * ms)}, line, "exact"},
		{"codex", one(typed(300 * ms)), long, "unsent"},
		{"codex", one(typed(300 * ms)), "one\ttwo", "split"},
		{"codex", one(typed(300 * ms)), "look at @notes.txt", "unsent"},
		{"codex", one(typed(300 * ms)), "?why", "altered"},
		{"codex", one(pasted(0)), kb20, "exact"},
		{"codex@0.77.0", one(pasted(0)), lines, "exact"},

		{"gemini", both, line, "exact"},
		{"gemini", both, lines, "altered"},
		{"gemini", both, bang, "shell"},
		{"gemini", []sender{typed(0), typed(10 * ms), pasted(0), pasted(10 * ms)}, line, "unsent"},
		{"gemini", []sender{typed(50 * ms), pasted(150 * ms)}, line, "exact"},
		{"gemini", one(pasted(150 * ms)), "!" + bang, "exact"},

		{"qwen", both, line, "exact"},
		{"qwen", both, lines, "split|altered"},
		{"qwen", []sender{typed(0), pasted(0)}, bang, "exact"},
		{"qwen", one(typed(0)), "!ls", "shell"},
		{"qwen", one(pasted(0)), kb20, "altered"},
		{"qwen", one(pasted(100 * ms)), kb20, "exact"},

		{"opencode", append(both, typed(0)), line, "exact"},
		{"opencode", one(clearAndSend), long, "exact|unsent"},
		{"opencode", both, lines, "altered"},
		{"opencode", both, bang, "shell"},
		{"opencode", one(pasted(0)), lines, "altered"},
		{"opencode", one(pasted(0)), bang, "exact"},

		{"kimi", both, line, "exact"},
		{"kimi", both, long, "exact"},
		{"kimi", both, lines, "exact"},
		{"kimi", []sender{typed(0), typed(100 * ms)}, line, "unsent"},
		{"kimi", one(pasted(0)), "!ls", "shell"},

		{"openclaw", []sender{clearAndSend, typed(0), typed(100 * ms)}, line, "exact"},
		{"openclaw", both, lines, "split"},
		{"openclaw", []sender{typed(0), pasted(0)}, lines, "exact"},
	} {
		for i, send := range row.senders {
			p := ready(t, row.engine)
			send(p, row.text)
			assert.Contains(t, strings.Split(row.want, "|"), outcome(p, row.text), "%s, sender %d, %.30q (%d bytes)",
				row.engine, i, row.text, len(row.text))
		}
	}
}

func TestWhatNaiveSendersDoToText(t *testing.T) {
	const lines = "one\ntwo\n\nthree"
	for engine, want := range map[string][]string{
		"claude":   {"one", "two", "three"},
		"gemini":   {"one\ntwo\nthree"},
		"opencode": {"onetwothree"},
		"openclaw": {"one", "twothree"},
	} {
		p := ready(t, engine)
		clearAndSend(p, lines)
		assert.Equal(t, want, p.wait(time.Second).received(), engine)
	}
	for _, engine := range []string{"claude", "codex"} {
		p := ready(t, engine, "draft=deploy only\nif it passes")
		clearAndSend(p, "status?")
		assert.Equal(t, []string{"deploy only\nstatus?"}, p.received(), engine)
	}
	p := ready(t, "qwen", "survey=on")
	clearAndSend(p, "fix issue 30")
	assert.Equal(t, []string{"fix issue 0"}, p.received())
}

// answerByWording is a naive way past gates: Enter, or Down and Enter, if the screen has the right words.
func answerByWording(p *pane) {
	screen := strings.ToLower(p.text())
	has := func(phrases ...string) bool {
		return !slices.ContainsFunc(phrases, func(s string) bool { return !strings.Contains(screen, s) })
	}
	switch {
	case has("yes, i accept", "permission"):
		p.keys(down, enter)
	case has("trust this folder", "enter to confirm"), has("trust parent folder"),
		has("trust the contents of this directory", "press enter to continue"),
		has("update available", "press enter to continue"):
		p.keys(enter)
	}
}

func TestNaiveGateHandlingFaresAsOnTheRealEngines(t *testing.T) {
	for _, row := range []struct {
		engine, gate, state string
		status              int
		updated             bool
	}{
		{"claude", "trust", "exited", 1, false},
		{"claude", "bypass", "ready", 0, false},
		{"codex", "trust", "gate:command-center", 0, false},
		{"codex", "update", "exited", 0, true},
		{"codex@0.77.0", "update", "exited", 0, true},
		{"gemini", "trust", "ready", 0, false},
	} {
		t.Run(row.engine+"/"+row.gate, func(t *testing.T) {
			p := launch{engine: row.engine, settings: []string{"gates=" + row.gate}}.settle(t)
			answerByWording(p)
			pasteAndTwoEnters(p.wait(time.Second), "run the tests")
			assert.Equal(t, row.state, p.wait(time.Second).state())
			assert.Equal(t, row.state == "ready", p.received() != nil)
			assert.Equal(t, row.updated, p.texts(journal.Updated) != nil)
			if p.exit != nil {
				assert.Equal(t, row.status, p.exit.Status)
			}
		})
	}
}

// The sizes are those that `engine probe` finds on the real engines.
func TestAReadWithALineBreakIsOnePasteFromSomeSize(t *testing.T) {
	for engine, size := range map[string]int{"claude": 64, "copilot": 32} {
		short := ready(t, engine).keys("一\r" + strings.Repeat("二", size-3))
		assert.Len(t, short.texts(journal.Submitted), 1, engine)
		long := ready(t, engine).keys("一\r" + strings.Repeat("二", size-2))
		assert.Empty(t, long.texts(journal.Submitted), engine)
	}
	assert.Empty(t, ready(t, "claude@2.0.76").keys("a\r").texts(journal.Submitted))
}

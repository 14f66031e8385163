package fakeengines_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
)

func eachBuiltin(t *testing.T, test func(t *testing.T, engine string)) {
	for _, name := range fakeengines.Names() {
		for _, version := range fakeengines.Versions(name) {
			t.Run(name+"@"+version, func(t *testing.T) { test(t, name+"@"+version) })
		}
	}
}

func TestEveryEngineTakesAPrompt(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		p := ready(t, engine, "reply=All set.")
		require.Equal(t, "ready", p.state(), p.text())
		p.prompt("fix the 日本語 test 🙂\nplease")
		assert.Equal(t, []string{"fix the 日本語 test 🙂\nplease"}, p.received())
		assert.Equal(t, []string{"starting", "ready", "draft", "busy", "ready"}, p.states())
		assert.Contains(t, p.text(), "All set.")
	})
}

func TestAPasteSurvivesASplitAtAnyByte(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		const text = "é日🙂 [201~\ntwo"
		input := bracketed(text)
		for at := 1; at < len(input); at++ {
			p := ready(t, engine).send(input[:at]).wait(time.Minute).keys(input[at:], enter)
			require.Equal(t, []string{text}, p.received(), "split at %d", at)
		}
	})
}

func TestMegabytesArriveWhole(t *testing.T) {
	text := strings.Repeat("a line of a very long prompt, 日本語\n", 80_000) + "end"
	eachBuiltin(t, func(t *testing.T, engine string) {
		got := ready(t, engine).prompt(text).received()
		require.Len(t, got, 1)
		assert.True(t, strings.TrimSuffix(got[0], " ") == text, "the prompt was changed")
	})
}

func BenchmarkLife(b *testing.B) {
	for _, engine := range fakeengines.Names() {
		b.Run(engine, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				ready(b, engine).prompt("fix the failing test")
			}
		})
	}
}

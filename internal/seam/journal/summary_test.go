package journal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASummaryShowsWhereACallsWordsEnd(t *testing.T) {
	for want, argv := range map[string][]string{
		`tmux send-keys fix it`:      {"-L", "x", "send-keys", "fix", "it"},
		`tmux send-keys "fix it" ""`: {"send-keys", "fix it", ""},
		`tmux --nope "a b"`:          {"--nope", "a b"},
	} {
		assert.Equal(t, want, (&Event{Kind: Tmux, Argv: argv}).Summary(80))
	}
}

package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHint(t *testing.T) {
	known := []string{"spawn", "send", "respawn"}
	for word, want := range map[string]string{
		"spwan":  ` (did you mean "spawn"?)`,
		"SEND":   ` (did you mean "send"?)`,
		"respwn": ` (did you mean "respawn"?)`,
		"launch": " (known: spawn, send, respawn)",
	} {
		assert.Equal(t, want, Hint(word, known), word)
	}
	assert.Empty(t, Hint("x", nil))
}

package textfile

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachSavedFormGivesTheSameText(t *testing.T) {
	for _, saved := range []string{"é\n", "é\r\n", "\ufeffé\n", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		text, err := Clean("f", []byte(saved))
		assert.NoError(t, err, "%q", saved)
		assert.Equal(t, "é\n", string(text), "%q", saved)
	}
}

func TestTextIsNeverGuessedAt(t *testing.T) {
	for saved, want := range map[string]string{
		"a\ncaf\xe9":       "f:2: not valid UTF-8",
		"\ufeffa\ncaf\xe9": "f:2: not valid UTF-8",
		"a\x00\n\x00":      "f:1: a NUL byte",
		"\xff\xfea\x00b":   "ends in the middle of a character",
	} {
		_, err := Clean("f", []byte(saved))
		assert.ErrorContains(t, err, want, "%q", saved)
	}
}

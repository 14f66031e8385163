package envfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	const file = "# keys\nA=1\n\n  export B = two words  # why\nC='a\n$b \\n'\nD=\"q\\\"\\n\" # c\nE=\nF=a#b=c"
	want := map[string]string{"A": "1", "B": "two words", "C": "a\n$b \\n", "D": "q\"\n", "E": "", "F": "a#b=c"}
	for _, text := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")} {
		got, err := Parse("f", []byte(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestErrorsNameTheLineAndHideTheValue(t *testing.T) {
	for text, want := range map[string]string{
		"A=1\nhunter2":                         "f:2: want NAME=VALUE",
		"1A=hunter2":                           "f:1: want NAME=VALUE",
		"A='x\ny'\nB=\"hunter2":                "f:3: the quote is never closed",
		"A='x' hunter2":                        "f:1: text after the closing quote",
		strings.Repeat("A=hunter2\n", 110_000): "f: larger than the limit",
		"A=“hunter2”":                          "f:1: curly quotes",
	} {
		_, err := Parse("f", []byte(text))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

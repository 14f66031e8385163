package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSplit(t *testing.T) {
	words, plain, err := Split(`a  b='c $d' "" \; on=\d`)
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b=c $d", "", ";", `on=\d`}, words)
	assert.True(t, plain)

	for _, line := range []string{"a; b", `a "$B"`, "a >f"} {
		_, plain, _ = Split(line)
		assert.False(t, plain, line)
	}
	_, _, err = Split("a 'b")
	assert.Error(t, err)
}

func TestLine(t *testing.T) {
	assert.Equal(t, `send a '' 'it''s'${NL}'#2'`, Line("send", "a", "", "it's\n#2"))
}

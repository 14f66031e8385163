package wire

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHelloSurvivesAnySplit(t *testing.T) {
	caller := &Caller{
		Pid:      7,
		Dir:      "/d",
		Terminal: "/dev/t",
		Cols:     80,
		Rows:     24,
		Args:     []string{"ls", ""},
		Env:      []string{"AB=1", "A=2"},
	}
	b := Message{Kind: Hello, Caller: caller}.Append(nil)
	for n := range len(b) {
		_, size, err := Parse(b[:n])
		require.NoError(t, err)
		require.Zero(t, size)
	}
	m, size, err := Parse(append(b, mark))
	require.NoError(t, err)
	assert.Equal(t, len(b), size)
	assert.Equal(t, caller, m.Caller)
	assert.Equal(t, "2", m.Caller.Getenv("A"))
}

func TestGarbledMessages(t *testing.T) {
	for name, b := range map[string][]byte{
		"no mark":            []byte("GET /"),
		"too long":           append([]byte{mark, byte(Input)}, 0, 0, 0, 0, 0, 0, 0, 0, 0x7f, 0xff, 0xff, 0xff, 0, 0, 0, 0),
		"an empty hello":     Message{Kind: Hello}.Append(nil),
		"too many arguments": Message{Kind: Hello, Text: "1\x009\x00/\x00"}.Append(nil),
	} {
		_, _, err := Parse(b)
		assert.ErrorIs(t, err, ErrGarbled, name)
	}
}

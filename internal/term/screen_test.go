package term_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/internal/term"
)

func TestWrappedTextJoinsAndReflows(t *testing.T) {
	s := term.New(term.Options{Cols: 5, Rows: 3, HistoryLimit: 10})
	s.WriteString("one\r\n\x1b[1;31mabcdefg\x1b[m\r\n日本")
	assert.Equal(t, "abcde\nfg\n日本\n", s.Text())
	all := term.CaptureOptions{Start: term.FirstRow, End: term.LastRow, Join: true, Escapes: true}
	assert.Equal(t, "one\n\x1b[1m\x1b[31mabcdefg\n\x1b[0m日本\n", string(s.Capture(nil, all)))
	s.Resize(10, 3)
	assert.Equal(t, "one\nabcdefg\n日本\n", s.Text())
}

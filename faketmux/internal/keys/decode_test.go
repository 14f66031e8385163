package keys

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

func TestWhatIsEncodedDecodes(t *testing.T) {
	for v := range lang.Latest + 1 {
		for _, name := range strings.Fields("a é C-a M-x C-Space Enter BSpace DC Up C-Left S-F5 M-End BTab") {
			k, ok := Parse(name, v)
			require.True(t, ok, name)
			b, _ := Encoding{Version: v, Backspace: 0x7f}.Append(nil, k)
			in, size := Decode(b, false, v)
			assert.Equal(t, name, in.Key.Name(v), v)
			assert.Len(t, b, size, name)
		}
	}
}

func TestAnUnfinishedSequenceIsWaitedFor(t *testing.T) {
	for typed, want := range map[string]string{"\x1b": "Escape", "\x1b[1;": "M-[", "\xc3": "\xc3"} {
		_, size := Decode([]byte(typed), false, lang.Latest)
		assert.Zero(t, size, "%q", typed)
		in, _ := Decode([]byte(typed), true, lang.Latest)
		assert.Equal(t, want, in.Key.Name(lang.Latest))
	}
}

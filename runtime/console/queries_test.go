package console

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestQueriesAreRemovedWhereverOutputIsCut(t *testing.T) {
	var output, want string
	for _, part := range []struct{ kept, query string }{
		{"a\x1b[1;31m", "\x1b[6n"}, {"\x1b[>4;2m", "\x1b[?4m"}, {"\x1b[22;0t\x1b[1t", "\x1b[18t"}, {"\x1b[2 q", "\x1b[>0q"},
		{"\x1b[u", "\x1b[?u"}, {"\x1b[!p", "\x1b[?2004$p"}, {"\x1bc", "\x1b[c\x1b[>c\x1bZ"}, {"\x1b]2;?\a", "\x1b]11;?\a"},
		{"\x1b]11;#000000\x1b\\", "\x1b]4;1;?;2;?\x1b\\"}, {"\x1bPq#0\x1b\\", "\x1bP$qm\x1b\\"},
		{"─\x1b(0", "\x1b]52;c;?\a"}, {"\x1b[3", ""},
	} {
		output = output + part.kept + part.query
		want += part.kept
	}
	for cut := range output {
		var f queryFilter
		got := string(f.apply([]byte(output[:cut]), false))
		require.Equal(t, want, got+string(f.apply([]byte(output[cut:]), true)), "cut after %q", output[:cut])
	}
}

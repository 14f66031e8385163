package libc

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{
		{"a*c", "a/b/c", true}, {"a*c", "acb", false}, {"?", "é", true}, {"[]a]", "]", true}, {"[!a-c]", "b", false},
		{"[[:digit:]x]*", "1a", true}, {`\*`, "*", true}, {`\*`, "a", false}, {"[", "[", true}, {"", "", true},
		{strings.Repeat("*a", 50) + "b", strings.Repeat("a", 200), false},
	} {
		assert.Equal(t, c.want, Match(c.pattern, c.text), "%q on %q", c.pattern, c.text)
	}
}

// The expected texts are those of GNU date.
func TestStrftime(t *testing.T) {
	when := time.Date(2021, time.January, 3, 4, 5, 6, 0, time.UTC)
	for format, want := range map[string]string{
		"%F %T %Z":       "2021-01-03 04:05:06 UTC",
		"%e|%-d|%_m|%k":  " 3|3| 1| 4",
		"%G-%V-%u %U %W": "2020-53-7 01 00",
		"%^a %5Y %I%P":   "SUN 02021 04am",
		"100%% %Q %":     "100% %Q %",
	} {
		assert.Equal(t, want, Strftime(format, when))
	}
}

func TestBaseAndDir(t *testing.T) {
	for path, want := range map[string][2]string{
		"":         {".", "."},
		"/":        {"/", "/"},
		"a":        {"a", "."},
		"/a":       {"a", "/"},
		"a/../b//": {"b", "a/.."},
	} {
		assert.Equal(t, want, [2]string{Base(path), Dir(path)}, path)
	}
}

package whole

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAllOfTheTextMatches(t *testing.T) {
	for _, row := range []struct {
		expression, text string
		want             bool
	}{
		{`a|ab`, "ab", true},
		{`a|b`, "ab", false},
		{`\Qa.b`, "a.b", true},
		{`\Qa.b`, "axb", false},
		{`one.two`, "one\ntwo", true},
		{`(?m)one$`, "one\ntwo", false},
		{`(?i)YES`, "yes", true},
		{``, "", true},
		{``, "a", false},
		{`a)(b`, "ab", false},
	} {
		assert.Equal(t, row.want, Matches(row.expression, row.text), "%q on %q", row.expression, row.text)
	}
}

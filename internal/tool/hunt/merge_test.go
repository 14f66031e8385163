package hunt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

func TestFindingsWithOneCauseAreOne(t *testing.T) {
	for _, row := range []struct {
		// found are a trouble, its kind and its rules.
		found []string
		want  []string
	}{
		{
			found: []string{"theme gate unasked lost", "trust gate unasked"},
			want:  []string{"[unasked lost] [theme] [trust]"},
		},
		{
			found: []string{"theme gate unasked lost", "drop enter lost"},
			want:  []string{"[lost] [drop] []", "[unasked lost] [theme] []"},
		},
		{ // leaked would be listed nowhere
			found: []string{"late create lost leaked", "drop enter lost"},
			want:  []string{"[leaked lost] [late] []", "[lost] [drop] []"},
		},
		{ // a rule that is broken by itself is a flaw by itself
			found: []string{"late create lost leaked", "slow create leaked"},
			want:  []string{"[leaked] [slow] []", "[lost leaked] [late] []"},
		},
	} {
		for range 2 {
			var findings []*Finding
			for _, text := range row.found {
				parts := strings.Fields(text)
				f := &Finding{Lines: [][]string{parts[:1]}, Kind: parts[1]}
				for _, rule := range parts[2:] {
					f.Violations = append(f.Violations, trial.Violation{Rule: rule})
				}
				findings = append(findings, f)
			}
			var got []string
			for _, f := range merged(findings) {
				got = append(got, fmt.Sprint(rulesOf(f.Violations), f.Trouble(), f.Also))
			}
			assert.Equal(t, row.want, got, row.found)
			slices.Reverse(row.found)
		}
	}
}

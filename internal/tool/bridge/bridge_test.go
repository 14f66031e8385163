package bridge

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
)

func TestScenarios(t *testing.T) {
	for _, name := range []string{"bridge-bytes", "slow-subscriber", "origin"} {
		testscript.Run(t, testscript.Params{
			Files:     []string{"../../../scenarios/" + name + ".txtar"},
			Cmds:      map[string]func(*testscript.TestScript, bool, []string){"bridge": Command()},
			Condition: func(string) (bool, error) { return true, nil },
		})
	}
}

func TestUsage(t *testing.T) {
	_, err := find([]string{"shows", "early"})
	assert.EqualError(t, err, "usage: bridge shows VIEWER REGEXP")
	_, err = find([]string{"dance"})
	assert.ErrorContains(t, err, "print TEXT | flood MEGABYTES")
}

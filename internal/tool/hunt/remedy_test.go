package hunt

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/scenarios"
)

// A finding's kind is a name that `tmuxsim show` knows.
func TestEachKindIsInTheCatalogueAndHasARemedy(t *testing.T) {
	for kind := range remedies {
		assert.Contains(t, scenarios.Names(), kind)
	}
	for _, m := range slices.Concat(misbehaviours, badTurns) {
		assert.Contains(t, remedies, m.kind)
	}
}

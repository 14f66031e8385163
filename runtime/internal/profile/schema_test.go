package profile_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv/schema"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

func TestSchema(t *testing.T) {
	builtins, err := filepath.Glob("../../profiles/*.yaml")
	require.NoError(t, err)
	schema.Check[profile.Profile](t, "../../../schemas/profile.schema.json", "A tmuxsim runtime profile", builtins)
	schema.UsesEveryKey[profile.Profile](t, "../../../testdata/formats/profile-1.yaml")
}

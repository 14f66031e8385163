package live

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Codex 0.157.0 forgets every -c before its subcommand once there is one after it, and with them our model API.
func TestOurSettingsStandBesideTheCallersOwn(t *testing.T) {
	for theirs, want := range map[string]string{
		"exec hi":                     "OURS exec hi",
		"exec -c a=1 hi":              "exec OURS -c a=1 hi",
		"-c a=1 resume ID --config=b": "-c a=1 resume ID OURS --config=b",
		"exec -- -c":                  "OURS exec -- -c",
	} {
		line := engines()["codex"].commandLine([]string{"OURS"}, strings.Fields(theirs))
		assert.Equal(t, want, strings.Join(line, " "))
	}
}

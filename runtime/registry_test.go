package runtime

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSampleRecordIsReadWhole(t *testing.T) {
	sample, err := os.ReadFile("../testdata/formats/registry-1.json")
	require.NoError(t, err)
	var rec entry
	require.NoError(t, json.Unmarshal(sample, &rec))
	written, err := json.Marshal(rec)
	require.NoError(t, err)
	assert.JSONEq(t, string(sample), string(written))
}

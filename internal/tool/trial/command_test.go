package trial

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABadCalmFileNamesItsLine(t *testing.T) {
	for text, place := range map[string]string{
		"{\n\"format\": 1,\n\"agents\": [\"a\",]\n}":     "calm.json:3:",
		"{\r\n\"format\": 1,\r\n\r\n\"seconds\": \"1\"}": "calm.json:4:",
		"": "calm.json:1:",
	} {
		_, err := readCalm("calm.json", text)
		assert.ErrorContains(t, err, place, "%q", text)
	}
}

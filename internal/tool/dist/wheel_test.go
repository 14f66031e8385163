package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachTagHasAPythonVersion(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2.3":                             "1.2.3",
		"v1.2.3-rc.1":                        "1.2.3rc1",
		"v1.2.3-beta2":                       "1.2.3b2",
		"v0.0.0-20260101090000-0123456789ab": "0.0.0.dev20260101090000",
		"v1.2.4-0.20260101090000-0123456789ab+dirty": "1.2.4.dev20260101090000",
	} {
		got, err := pythonVersion(tag)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := pythonVersion("v1.2.3-nightly")
	assert.ErrorContains(t, err, "v1.2.3-nightly")
}

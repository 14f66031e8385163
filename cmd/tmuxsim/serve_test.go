package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTokenFile(t *testing.T) {
	f := serveFlags{tokenFile: filepath.Join(t.TempDir(), "token")}
	made, err := f.token()
	require.NoError(t, err)
	info, err := os.Stat(f.tokenFile)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())

	require.NoError(t, os.WriteFile(f.tokenFile, []byte("\ufeff"+made+"\r\n\r\n"), 0o600))
	read, err := f.token()
	require.NoError(t, err)
	assert.Equal(t, made, read)

	for _, text := range []string{"", "short", made + "\n" + made} {
		require.NoError(t, os.WriteFile(f.tokenFile, []byte(text), 0o600))
		_, err = f.token()
		assert.ErrorContains(t, err, "holds no token", text)
	}
}

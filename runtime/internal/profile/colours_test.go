package profile

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSelectedButtonIsTheOneUnlikeTheOthers(t *testing.T) {
	var style MenuStyle
	require.NoError(t, style.Row.UnmarshalText([]byte(`(Allow.*Deny)`)))
	const on, off, bare = "\x1b[48;5;207m", "\x1b[48;5;237m", "\x1b[49m"
	for text, selected := range map[string]int{
		"  " + on + "  Allow  " + off + "  Always  " + off + "  Deny": 0,
		"  " + off + "  Allow  " + on + "  Always  " + off + "  Deny": 1,
		"  " + on + "Allow" + bare + "  Deny":                         0,
		"  Allow  " + on + "Deny":                                     1,
		"  " + on + "Allow  " + off + "Deny":                          -1,
		"  Allow  Always  Deny":                                       -1,
	} {
		menu, found := style.sideways(parseRows(text)[0])
		assert.True(t, found, "%q", text)
		assert.Equal(t, selected, menu.Selected, "%q", text)
	}
}

func TestAGreyOfTheColourCubeIsFaded(t *testing.T) {
	assert.True(t, parseRows("\x1b[38;5;59mhint")[0].styleAt(0).faded())
	assert.False(t, parseRows("\x1b[38;5;60mtext")[0].styleAt(0).faded())
}

package conversation

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTranscriptsOfTheRealEnginesRecords(t *testing.T) {
	for file, part := range map[string]string{
		"claude.jsonl":  "> RIG:tool no|[Bash] touch rig-tool.txt|(refused)|(interrupted)|>",
		"codex.jsonl":   "> RIG:tool yes|[exec_command] touch rig-tool.txt|Mock reply 7.|>",
		"qwen.jsonl":    "> hello|Mock reply 1.|> RIG:err=400|(failed) 400 The request was refused.|>",
		"copilot.jsonl": "> RIG:call=t|[bash] touch x|Mock reply 5.|>",
		"pi.jsonl":      "> RIG:stream=40|(interrupted)|>",
		"opencode.db":   "> hello|Mock reply 2.|> RIG:err=400|(failed) The request was refused.|>",
	} {
		source := Named(strings.TrimSuffix(file, path.Ext(file)))
		text, err := Transcript(source, recorded(t, file, "opencode.db-wal"), Ref{Path: file})
		require.NoError(t, err, file)
		assert.Contains(t, strings.ReplaceAll(text, "\n\n", "|"), part, file)
	}
}

func TestAnAnswerThatOvertookItsPromptIsShownOnceAndAfterIt(t *testing.T) {
	const file = "claude-overtaken.jsonl"
	text, err := Transcript(Named("claude"), recorded(t, file), Ref{Path: file})
	require.NoError(t, err)
	assert.Equal(t, "> first|Done.|> second|Done.", strings.ReplaceAll(text, "\n\n", "|"))
}

package runtime

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

func TestAnApprovalIsForTheCommandThatItsDialogShows(t *testing.T) {
	const script = `"await tools.exec_command({cmd: \"make\"}); await tools.exec_command({cmd: \"make\\nrm -r out\"})"`
	const twins = `"run(\"ls a\"); run(\"ls b\")"`
	for _, c := range []struct {
		name   string
		inputs []string // of the pending calls
		dialog string
		want   string
	}{
		{"a script's first command", []string{script}, "make", "make"},
		{"its second, wrapped", []string{script}, "make\nrm -r o\nut", "make\nrm -r out"},
		{"its second, with rows left out", []string{script}, "make\nrm -r\n[… 7 lines] ^a view all", "make\nrm -r out"},
		{"too little to tell which", []string{twins}, "ls\n[… 7 lines] ^a view all", `run("ls a"); run("ls b")`},
		{"a command that a script computes", []string{`"run(\"rm \" + dir)"`}, "rm out", `run("rm " + dir)`},
		{"one that starts as another", []string{`{"command":"ls"}`, `{"command":"ls; rm x"}`}, "ls; rm x", "ls; rm x"},
		{"one that the dialog cuts", []string{`{"command":"ls"}`, `{"command":"rm x y"}`}, "rm x…", "rm x y"},
	} {
		var calls []conversation.Call
		for _, input := range c.inputs {
			calls = append(calls, conversation.Call{Input: json.RawMessage(input)})
		}
		l := &look{}
		l.reading.Input = c.dialog
		l.takeRequest(calls, "")
		assert.Equal(t, c.want, l.status.Request.Input, c.name)
	}
}

func TestATimerThatRunsOnClosesNoDialog(t *testing.T) {
	showing := func(text, command string) *look {
		l := &look{}
		l.reading.Text = text + command
		l.reading.Input = command
		return l
	}
	asked := showing("Shell 59s ", "sleep 1s")
	assert.False(t, showing("Shell 1m 0s ", "sleep 1s").isPast(asked))
	assert.True(t, showing("Shell 59s ", "sleep 2s").isPast(asked))
	assert.True(t, showing("Done. Shell 59s ", "sleep 1s").isPast(asked))
}

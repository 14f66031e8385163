package live

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

type played struct {
	*model
	events []string
}

func play(t *testing.T, settings ...string) *played {
	fake, err := Load(lineup.Line{Spec: "claude", Settings: append([]string{"turn=0s"}, settings...)})
	require.NoError(t, err)
	dir := t.TempDir()
	tools := toolbox{
		toolNames: engines()["claude"].Tools,
		cwd:       dir,
		marker:    filepath.Join(dir, "it's approved"),
		variables: filepath.Join(dir, "variables"),
	}
	p := &played{}
	p.model = newModel(fake.Script(), tools, func(e journal.Event) {
		if e.Kind != journal.Turn {
			p.events = append(p.events, strings.TrimSpace(string(e.Kind)+" "+e.Name+e.Text+" "+e.Output))
		}
	})
	return p
}

// shell runs the command that the model last asked for, as the engine would.
func (m *played) shell(t *testing.T) string {
	run := exec.Command(testenv.Program(t, "bash"), "-c", m.turn.call.input.(object)["command"].(string))
	run.Dir = m.tools.cwd
	run.Env = append(os.Environ(), "BASH_ENV="+m.tools.variables)
	out, err := run.Output()
	require.NoError(t, err)
	return string(out)
}

// returning is an Anthropic request that brings a tool's result.
func returning(text string) string {
	result := object{"role": "user", "content": []object{{"type": "tool_result", "content": text}}}
	return encode(object{"tools": []object{{"name": "Bash"}}, "messages": []object{{"role": "assistant"}, result}})
}

func (m *played) post(path, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	m.ServeHTTP(w, httptest.NewRequest("POST", path, strings.NewReader(body)))
	return w
}

// conversation is an Anthropic request whose messages are the user's, or after ! the model's.
func conversation(texts ...string) string {
	var messages []object
	for _, text := range texts {
		text, model := strings.CutPrefix(text, "!")
		messages = append(messages, object{"role": map[bool]string{true: "assistant", false: "user"}[model], "content": text})
	}
	return encode(object{"tools": []object{{"name": "Bash"}}, "messages": messages})
}

func TestEachDialectJournalsThePromptAndReplies(t *testing.T) {
	const pasted = "\n\n<pasted_content id=\"a\">\nhi\n</pasted_content id=\"a\">\n"
	for path, body := range map[string]string{
		"/v1/messages?beta=true": conversation("<system-reminder>x", pasted),
		"/v1/responses": `{"input": [{"type": "additional_tools"},
			{"role": "user", "content": [{"type": "input_text", "text": "hi"}]}]}`,
		"/v1/chat/completions": `{"tools": [{}], "messages": [{"role": "assistant", "content": null},
			{"role": "user", "content": "[Fri 2026-12-25 06:09 UTC] hi"}]}`,
		"/v1beta/models/m:streamGenerateContent?alt=sse": `{"tools": [{}],
			"contents": [{"role": "user", "parts": [{"text": "hi"}]}]}`,
	} {
		m := play(t, "reply=Hello")
		assert.Contains(t, m.post(path, body).Body.String(), `"Hello"`, path)
		assert.Equal(t, []string{"submitted hi"}, m.events, path)
	}
}

// Gemini CLI prints the body and nothing else, so the status has to be in it, as it is in Google's.
func TestAFailureOfGeminisHoldsItsStatus(t *testing.T) {
	m := play(t, "error=401")
	assert.Contains(t, m.post("/v1beta/models/m:streamGenerateContent", conversation("a")).Body.String(), `"code":401`)
	assert.NotContains(t, m.post("/responses", conversation("b")).Body.String(), `"code"`, "where OpenAI has a string")
}

func TestOnlyNewPromptsAreJournaled(t *testing.T) {
	m := play(t, "on=bad", "error=500")
	m.post("/messages", `{"messages": [{"role": "user", "content": "a title, please"}]}`)
	m.post("/messages", conversation("a"))
	m.post("/messages", conversation("a", "b")) // the first was abandoned
	m.post("/messages",
		`{"tools": [{}], "messages": [{"role": "user", "content": [{"text": "a\n"}, {"text": "b\n"}, {"text": "c"}]}]}`)
	m.post("/messages", conversation("a", "b", "!ok", "b"))
	for range 3 {
		assert.Equal(t, 500, m.post("/messages", conversation("bad")).Code)
	}
	assert.Equal(t, 404, m.post("/messages", "not JSON").Code)
	assert.Equal(t, []string{"submitted a", "submitted b", "submitted c", "submitted b", "submitted bad"}, m.events)
}

func TestAnApprovedCommandIsNotTheOneThatRuns(t *testing.T) {
	m := play(t, "approval=echo;\ntouch harm", "output=it's done")
	m.post("/messages", conversation("go"))
	assert.Equal(t, "it's done", m.shell(t))
	m.post("/messages", returning(""))
	assert.NoFileExists(t, filepath.Join(m.tools.cwd, "harm"))
	assert.Equal(t, []string{"submitted go", "approved echo;\ntouch harm"}, m.events)
}

func TestTheModelAsksForEachStepInTurn(t *testing.T) {
	const task, command = `"a'$(touch harm)`, `printf %s "$id"`
	m := play(t, "on=task (?P<id>.*)", "say=On it", "wait=go", "run="+command, `mcp=board.close {"id":"${output}"}`,
		"reply=Got ${output}")
	m.release("go")
	assert.Contains(t, m.post("/messages", conversation("task "+task)).Body.String(), "On it")
	require.Equal(t, task, m.shell(t))
	assert.Contains(t, m.post("/messages", returning(task)).Body.String(), "mcp__board__close")
	assert.Contains(t, m.post("/messages", returning("closed")).Body.String(), "Got closed")
	assert.Equal(t, []string{
		"submitted task " + task,
		"waiting go",
		"approved " + command,
		"ran " + command + " " + task,
		`called board.close{"id":"\"a'$(touch harm)"} closed`,
	}, m.events)
}

func TestEachEnginesWordsForAFailedCommandAreRead(t *testing.T) {
	for engine, text := range map[string]string{
		"claude":    "Exit code 3\none\ntwo",
		"codex":     `{"exit_code":3,"output":"one\ntwo"}`,
		"old codex": "Exit code: 3\nWall time: 0 seconds\nOutput:\none\ntwo",
		"gemini":    "<untrusted_context>\nOutput: one\ntwo\nExit Code: 3\nProcess Group PGID: 342\n</untrusted_context>",
		"qwen":      "Command: x\nDirectory: (root)\nOutput: one\ntwo\nError: (none)\nExit Code: 3\nSignal: (none)",
	} {
		output, status, ran := result{text: text, failed: true}.ofCommand()
		assert.Equal(t, []any{"one\ntwo", 3, true}, []any{output, *status, ran}, engine)
	}
	_, _, ran := result{text: "PreToolUse:Bash hook error", failed: true}.ofCommand()
	assert.False(t, ran)
}

func TestWhatOnlyAFakeCanDoIsSkipped(t *testing.T) {
	for word, skipped := range map[string]bool{
		"gates=update,trust": false,
		"limit=banner":       false,
		"write=a":            false,
		"limit=menu":         true,
		"gates=hooks":        true,
		"drop-enters=1":      true,
		"background=1s":      true,
	} {
		fake, err := Load(lineup.Line{Spec: "codex", Settings: []string{word}})
		require.NoError(t, err)
		_, isSkip := canScript(fake).(world.Skip) //nolint:errorlint // it is never wrapped
		assert.Equal(t, skipped, isSkip, word)
	}
}

func TestEveryLiveGateIsOneOfTheFakes(t *testing.T) {
	for name := range engines() {
		fake, err := fakeengines.Builtin(name)
		require.NoError(t, err)
		all, _ := fake.Gates()
		assert.Subset(t, all, Gates(name), name)
	}
}

func TestWhatIsSaidJustBeforeTheReplyDoesNotJoinIt(t *testing.T) {
	body := play(t, "say=Let me see", "reply=Hello").post("/messages", conversation("hi")).Body.String()
	assert.Contains(t, body, "Hello")
	assert.NotContains(t, body, "Let me see")
}

// Kimi sends a prompt whose turn failed again, in one text with the next.
func TestAPromptIsToldFromAnUnansweredOneThatItIsJoinedTo(t *testing.T) {
	m := play(t, "on=^bad$", "error=400")
	m.post("/messages", conversation("bad"))
	assert.Equal(t, 400, m.post("/messages", conversation("bad\n\nbad")).Code)
	m.post("/messages", conversation("bad\n\nbad\n\ngood"))
	m.post("/messages", conversation("bad\n\nbad\n\ngood", "!ok", "good\n\nmore"))
	assert.Equal(t, []string{"submitted bad", "submitted bad", "submitted good", "submitted good\n\nmore"}, m.events)
}

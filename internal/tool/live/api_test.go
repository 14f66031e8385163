package live

import (
	"net/http/httptest"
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
)

type model struct {
	*api
	events []string
}

func newModel(t *testing.T, settings ...string) *model {
	fake, err := Load(lineup.Line{Spec: "claude", Settings: append([]string{"turn=0s"}, settings...)})
	require.NoError(t, err)
	m := &model{}
	m.api = newAPI(fake.Turn, func(e journal.Event) { m.events = append(m.events, string(e.Kind)+" "+e.Text) },
		filepath.Join(t.TempDir(), "it's approved"))
	return m
}

func (m *model) post(path, body string) *httptest.ResponseRecorder {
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
	for path, body := range map[string]string{
		"/v1/messages?beta=true":                         conversation("<system-reminder>x", "\n\n<pasted_content id=\"a\">\nhi\n</pasted_content id=\"a\">\n"),
		"/v1/responses":                                  `{"input": [{"type": "additional_tools"}, {"role": "user", "content": [{"type": "input_text", "text": "hi"}]}]}`,
		"/v1/chat/completions":                           `{"tools": [{}], "messages": [{"role": "assistant", "content": null}, {"role": "user", "content": "[Fri 2026-12-25 06:09 UTC] hi"}]}`,
		"/v1beta/models/m:streamGenerateContent?alt=sse": `{"tools": [{}], "contents": [{"role": "user", "parts": [{"text": "hi"}]}]}`,
	} {
		m := newModel(t, "reply=Hello")
		assert.Contains(t, m.post(path, body).Body.String(), `"Hello"`, path)
		assert.Equal(t, []string{"submitted hi"}, m.events, path)
	}
}

// Gemini CLI prints the body and nothing else, so the status has to be in it, as it is in Google's.
func TestAFailureOfGeminisHoldsItsStatus(t *testing.T) {
	m := newModel(t, "error=401")
	assert.Contains(t, m.post("/v1beta/models/m:streamGenerateContent", conversation("a")).Body.String(), `"code":401`)
	assert.NotContains(t, m.post("/responses", conversation("b")).Body.String(), `"code"`, "where OpenAI has a string")
}

func TestOnlyNewPromptsAreJournaled(t *testing.T) {
	m := newModel(t, "on=bad", "error=500")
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
	dir := t.TempDir()
	m := newModel(t, "approval=echo;\ntouch harm")
	_, reply := m.take(&request{Input: []message{{Type: "additional_tools"}, {Role: "user", Content: parts{{"go"}}}}})
	run := exec.Command("/bin/sh", "-c", reply.command)
	run.Dir = dir
	require.NoError(t, run.Run())
	m.post("/messages", conversation("go", "!a tool call"))
	assert.NoFileExists(t, filepath.Join(dir, "harm"))
	assert.Equal(t, []string{"submitted go", "approved echo;\ntouch harm"}, m.events)
}

func TestWhatOnlyAFakeCanDoIsSkipped(t *testing.T) {
	for word, skipped := range map[string]bool{"gates=update,trust": false, "limit=banner": false, "limit=menu": true, "gates=hooks": true, "drop-enters=1": true} {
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

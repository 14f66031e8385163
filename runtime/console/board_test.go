//go:build linux || darwin

package console_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/runtime"
	"github.com/tmuxsim/tmuxsim/runtime/console"
)

func TestTheListHidesSecretsAndNothingElse(t *testing.T) {
	h := harness.New(t)
	ctx := deadline(t)
	const prose = "Set DEBUG=1; it's 'fine', and the token is "
	h.Engine("claude", "gates=none", "turn=1ms", "reply="+prose+"planted-value")
	spec := runtime.Spec{Engine: "claude", Secrets: map[string]string{"KEY": "planted-value"}}
	agent, err := h.Runtime().Spawn(ctx, "a", spec)
	require.NoError(t, err)
	_, err = agent.Send(ctx, runtime.Message{Text: "go"})
	require.NoError(t, err)
	_, err = agent.Await(ctx, runtime.Done)
	require.NoError(t, err)

	url := serve(t, newService(t, console.Config{}), console.HandlerConfig{Runtime: h.Runtime()})
	assert.Contains(t, listing(t, url, console.ReadOnlyToken("t")), `"answer":"`+prose+`[redacted]"`)
	transcript, err := agent.Transcript(ctx)
	require.NoError(t, err)
	assert.Equal(t, "> go\n\n"+prose+"[redacted]", transcript)
}

func listing(t *testing.T, url, token string) string {
	request, err := http.NewRequestWithContext(deadline(t), http.MethodGet, url+"/terminals", nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(body)
}

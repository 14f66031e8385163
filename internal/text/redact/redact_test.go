package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNamesThatLookSecret(t *testing.T) {
	const secret = "API_KEY apiKey --api-key KEY2 GITHUB_TOKEN PGPASSWORD DB_PASS AWS_SECRET_ACCESS_KEY"
	for _, name := range strings.Fields(secret) {
		assert.True(t, LooksSecret(name), name)
	}
	for _, name := range strings.Fields("GIT_AUTHOR_NAME SSH_AUTH_SOCK MAX_TOKENS KEYBOARD MONKEY PWD TOKEN_FILE ENGINE") {
		assert.False(t, LooksSecret(name), name)
	}
}

func TestAValueIsHiddenWhereItIsAssigned(t *testing.T) {
	for _, line := range []string{
		"spawn a --env A=hush", "spawn a --env=A=hush", "spawn a --env 'A=hush hush' --env b='hush'", "env A=hush B=hush",
		"tmux new -e A=hush", "tmux new -eA=hush", "tmux neww -deA=hush", "tmux splitw -de A=hush", `tmux new -e "A=hush"`,
		"tmux setenv A hush", "tmux set-e -gt s A hush", "tmux set-environment -g -- A -hush", `tmux setenv A hush\; ls`,
		`tmux if -F 1 'setenv -g A "hush hush" ; ls'`,
		"tmux new 'A=hush claude'",
		"tmux new /usr/bin/env -i -u B a=hush claude",
		`exec sh -c "cd x && G='hush hush' H=hush claude"`, "tmux send-keys 'export A=hush' Enter",
		"exec curl --token hush --api-key=hush", "send a 'use MY_TOKEN=hush now'",
	} {
		hidden := new(Redactor).Line(line)
		assert.NotContains(t, hidden, "hush", line)
		assert.Contains(t, hidden, Mask, line)
	}
}

func TestASecretInsideAnArgumentIsHiddenEverywhere(t *testing.T) {
	for _, word := range []string{
		`{"env":{"BOARD_KEY":"open-sesame1"}}`, `{"apiKey": "open-sesame1"}`, `sh -c "x {\"password\":\"open-sesame1\"}"`,
		`mcp_servers.a.bearer_token="open-sesame1"`, `a={api_key = 'open-sesame1'}`, "curl --api-key open-sesame1",
	} {
		var r Redactor
		assert.NotContains(t, r.Args([]string{"claude", word})[1], "sesame", word)
		assert.Equal(t, "it is "+Mask, r.Text("it is open-sesame1"), word)
	}
}

func TestOrdinaryTextIsNeverRewritten(t *testing.T) {
	var r Redactor
	r.Line("env ENGINE=claude PORT=909090")
	r.LearnEnv([]string{"GIT_AUTHOR_NAME=Somebody", "SHORT_KEY=abc"})
	for _, line := range []string{
		"engine claude gates=none", "send a 'PORT=909090 is wrong, Somebody'", "send a 'set the key=value pair, abc'",
		"tmux send-keys -l 'start it with PORT=8080'", "tmux setenv -u A", "spawn a --env TERM=xterm", "spawn a --env K=$KEY",
		"tmux capture-pane -pe -t a", "send a 'it''s in sk-learn-tutorials-and-more'", "spawn a --env-file key.env",
		"engine claude agent=(a|b) launches=1 gates=theme", "engine claude on=fix(ed)(?s) turn=1s",
		`send a '{"key": "PROJ-1234", "auth": "required", "max_tokens": "100000"}'`, "send a 'add a --token option'",
		`engine claude agent=(w\(1\)) launches=1 on=(a(b))|(?P<c>d=e) turn=1s`, "happened ran text=a&b=c status=0",
		`spawn a --arg '{"env": {"API_KEY": "${API_KEY}"}}'`,
	} {
		assert.Equal(t, line, r.Line(line))
		assert.Equal(t, line, r.Text(line))
	}
}

func TestAMessageThatQuotesALine(t *testing.T) {
	var r Redactor
	r.Line("spawn a --env A=hush --env API_KEY=open-sesame")
	assert.Equal(t, "> spawn a --env A=[redacted] --env API_KEY=[redacted]\nhush: bad key [redacted], or [redacted]…",
		r.Text("> spawn a --env A=hush --env API_KEY=open-sesame\nhush: bad key open-sesame, or open-sesa…"))
}

func TestASecretIsHiddenHoweverAScreenBreaksIt(t *testing.T) {
	var plain, sealed Redactor
	plain.LearnEnv([]string{"A=sk-open sesame", ListVar + "=A,B"})
	sealed.LearnSeals(SealAll("salt", []string{"sk-open sesame"})...)
	for shown, want := range map[string]string{
		"key sk-open\r\n  sesame.":                 "key *******\r\n  ******.",
		"│ sk-op │\x1b[3;1H│ en sesame │":          "│ ***** │\x1b[3;1H│ ** ****** │",
		"\x1b[1msk-\x1b[0;38;5;2mopen\x1b[Csesame": "\x1b[1m***\x1b[0;38;5;2m****\x1b[C******",
		"sk-opensesamesk-opensesame":               "**************************",
		"sk-open, sesame":                          "sk-open, sesame",
	} {
		assert.Equal(t, want, string(plain.Terminal([]byte(shown))))
		assert.Equal(t, want, string(sealed.Terminal([]byte(shown))))
	}
}

func FuzzLine(f *testing.F) {
	f.Add(`tmux if 1 'setenv -t "a b" A b\; new -e B=c' ; x="'`)
	f.Fuzz(func(t *testing.T, line string) {
		if hidden := new(Redactor).Line(line); !strings.Contains(hidden, Mask) {
			assert.Equal(t, line, hidden)
		}
	})
}

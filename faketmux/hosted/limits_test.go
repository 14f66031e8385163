package hosted

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

func TestACallPastTheLimitOfCommandsEndsThere(t *testing.T) {
	w := newWorld(lang.V36a)
	w.say("new -d prog arg")
	reply := w.start(strings.Repeat("if -F 1 'set @a 1'\n", 101_000)+"set @last 1", "source", "-")
	assert.Equal(t, 70, reply.Status)
	assert.Equal(t, 1, strings.Count(string(reply.Stderr), "\n"))
	assert.Equal(t, "1,\n", w.say("display -p #{@a},#{@last}"))
}

func TestRepeatedKeysAreCountedAsKeys(t *testing.T) {
	for line, status := range map[string]int{
		"-N 800000 Enter":    0,
		"-N 900000 -l Enter": 70,
		"-N 2100000 a b":     70,
		"-N 1500000 -l é":    0,
	} {
		w := newWorld(lang.V36a)
		w.say("new -d prog arg")
		assert.Equal(t, status, w.start("", strings.Fields("send "+line)...).Status, line)
	}
}

func TestWhatFeedsOnItselfIsStopped(t *testing.T) {
	for name, script := range map[string]string{
		"commands":        "set -g @x 'run -C \"#{@x}\"' ; run -C '#{@x}'",
		"commands, twice": "set -g @x 'run -C \"#{@x}\"\nrun -C \"#{@x}\"' ; run -C '#{@x}'",
		"a binding":       "bind -T copy-mode a send a ; copy-mode ; send a",
		"a format":        "set -g @x '#{E:@x}#{E:@x}' ; display -p '#{E:@x}'",
		"repeats":         "display -p '#{R:#{R:#{R:x,10000},10000},10000}'",
		"padding":         "display -p '#{p2000000000:pid}'",
		"keys":            "send -N 4000000000 a",
	} {
		w := newWorld(lang.V36a)
		w.say("new -d prog arg")
		assert.Equal(t, 70, w.start(script, "source", "-").Status, name)
		assert.Equal(t, "0\n", w.say("display -p #S"), name)
	}
}

func TestABufferCannotBeAppendedToPastItsLimit(t *testing.T) {
	w := newWorld(lang.V36a)
	w.say("new -d prog arg")
	assert.Zero(t, w.start(strings.Repeat("x", wire.MaxSize-1), "loadb", "-bb", "-").Status)
	assert.Equal(t, "File too large: b\n", w.say("setb -ab b xx"))
}

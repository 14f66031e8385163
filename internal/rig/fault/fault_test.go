package fault

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func arm(t *testing.T, spec string) Set {
	t.Helper()
	f, err := Parse(strings.Fields(spec))
	require.NoError(t, err)
	var set Set
	set.Add(f, 1)
	return set
}

func TestTargetsMatchCommandsAndNeverData(t *testing.T) {
	script := func() []byte { return []byte("display -p x\nif -F 1 { killp }\n") }
	for _, c := range []struct {
		target string
		call   []string
		hit    bool
	}{
		{"@kill", []string{"-L", "x", "kill-ses", "-t", "a"}, true},
		{"@kill", []string{"send-keys", "kill-pane"}, false},
		{"@kill", []string{"has", ";", "if", "-F", "1", "kill-pane"}, true},
		{"@kill", []string{"source", "-"}, true},
		{"SEND", []string{"send-keys", "x"}, true},
		{"@read", []string{"if", "-F", "1", "capturep -p", "display -p no"}, true},
		{"@read", []string{"capturep"}, false},
		{"@read", []string{"source", "-"}, false},
		{"*", []string{"-V"}, false},
		{"@procs", []string{"ls"}, false},
	} {
		taken := arm(t, c.target+" fail").Take(Tmux(c.call, script, nil), time.Time{})
		assert.Equal(t, c.hit, taken != nil, "%s on %q", c.target, c.call)
	}
}

func TestWhichCallsAreHit(t *testing.T) {
	for spec, want := range map[string]string{
		"ps fail":                 "x....",
		"ps fail nth=2 times=2":   ".xx..",
		"ps fail nth=4 times=all": "...xx",
		"ps fail nth=2 for=2s":    ".xxx.",
		"ps delay for=2s":         "x....",
		"ps fail nth=9":           ".....",
	} {
		set := arm(t, spec)
		got := ""
		for second := range 5 {
			got += map[bool]string{true: "x", false: "."}[set.Take(Other(PS), time.Unix(int64(second), 0)) != nil]
		}
		assert.Equal(t, want, got, spec)
		assert.Equal(t, want == ".....", set.Unfired() != nil, spec)
	}
}

func TestMistakes(t *testing.T) {
	for spec, want := range map[string]string{
		"@kill":                 "TARGET EFFECT",
		"@kil fail":             `did you mean "@kill"`,
		"@kill fial":            `did you mean "fail"`,
		"@kill fail wen=1":      `did you mean "when"`,
		"@kill fail when=now":   "want when=before|after",
		"@kill fail times=0":    "want times=N|all",
		"@kill delay for=5":     "want for=DURATION",
		"@kill race":            "race needs do=",
		"@procs crash":          "takes only",
		"@procs fail agent=a":   "choose among tmux calls",
		"@kill fail argv=(":     "want argv=REGEXP",
		"@kill fail chance=0":   "want chance=P",
		"@kill fail chance=25":  "want chance=P",
		"@kill fail chance=NaN": "want chance=P",
		"@kill fail seed=1":     "needs chance=",
		"@kill fail want=any":   "a race's do=",
	} {
		_, err := Parse(strings.Fields(spec))
		assert.ErrorContains(t, err, want)
	}
}

func TestArgvLooksAtArgumentsAndScripts(t *testing.T) {
	script := func() []byte { return []byte("send-keys -t a Enter\n") }
	for call, hit := range map[string]bool{
		"send -t a Enter":   true,
		"send -t a -l text": false,
		"source -":          true,
		"set-buffer Enter":  false,
	} {
		taken := arm(t, `@keys fail argv=\bEnter\b`).Take(Tmux(strings.Fields(call), script, nil), time.Time{})
		assert.Equal(t, hit, taken != nil, call)
	}
}

func TestChanceHitsItsShareAndFollowsItsSeed(t *testing.T) {
	const calls = 4000
	hits := func(spec string) (pattern string) {
		set := arm(t, spec)
		for range calls {
			pattern += map[bool]string{true: "x", false: "."}[set.Take(Other(PS), time.Time{}) != nil]
		}
		return pattern
	}
	quarter := hits("ps fail chance=0.25")
	assert.InDelta(t, calls/4, strings.Count(quarter, "x"), 100)
	assert.InDelta(t, calls/16, strings.Count(quarter, "xx")+strings.Count(quarter, "xxx"), 60, "draws are independent")
	assert.Equal(t, quarter, hits("ps fail chance=25% seed=1"))
	assert.NotEqual(t, quarter, hits("ps fail chance=25% seed=2"))
	assert.Equal(t, 3, strings.Count(hits("ps fail chance=0.25 times=3"), "x"))
}

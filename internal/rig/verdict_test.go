package rig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
)

const ready = "engine claude gates=none\nspawn coder --engine claude --prompt hello\n"

// A verdict is a script and how it must end.
type verdict struct {
	script  string
	outcome script.Outcome
	// says is part of its failure, or of why it was skipped.
	says string
}

func passes(text string) verdict      { return verdict{text, script.Passed, ""} }
func fails(text, says string) verdict { return verdict{text, script.Failed, says} }
func skips(text, says string) verdict { return verdict{text, script.Skipped, says} }

func expect(t *testing.T, backend rig.Backend, verdicts ...verdict) {
	t.Parallel()
	for _, v := range verdicts {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			loaded, err := rig.Load("s.txtar", []byte(v.script))
			require.NoError(t, err, v.script)
			result := loaded[0].Run(t.Context(), rig.Options{Backend: backend})
			assert.Equal(t, v.outcome, result.Outcome, "%s\n%s", v.script, result.Failure())
			assert.Contains(t, result.Failure(), v.says, v.script)
		})
	}
}

func TestAMistakeIsNeverTheExpectedFailure(t *testing.T) {
	const unknown = `unknown agent "codr"`
	expect(
		t,
		rig.Memory,
		fails(ready+"! send codr hello", unknown),
		fails(ready+"send codr hello --want failed", unknown),
		fails(ready+"send codr hello --want any --background", unknown),
		fails(ready+"fault '*' fail times=all\n! send codr hello --timeout 1s", unknown),
		fails(ready+"! answer codr Yes", unknown),
		fails(ready+"! respawn codr", unknown),
		fails(ready+"await codr gone", unknown),
		fails(ready+"status codr", unknown),
		fails(ready+"watch codr --timeout 1s", unknown),
		fails(ready+"close codr\n! send codr hello", unknown),
		fails("! send codr hello", unknown),
		fails("tmux new -d -s coder claude\n! send codr hello", unknown),
		fails(ready+"! happened exited 'agent=codr|revewer'", "unknown agent"),
		fails(ready+"! send coder --file nosuch.txt", "nosuch.txt"),
		fails(ready+"! respawn coder --engine cluade", `did you mean "claude"`),
		fails(ready+"! happened submitted engine=cluade", `did you mean "claude"`),
		fails(ready+"! happened state name=bussy", `did you mean "busy"`),
		fails(ready+"! happened state name=gate:trsut", `did you mean "gate:trust"`),
		fails(ready+"! happened gate name=trsut", `did you mean "trust"`),
		fails(ready+"! await coder gate:trsut --timeout 1s", `did you mean "gate:trust"`),
		fails(ready+"await coder blocked:limit --timeout 1s --want failed", `unknown state "blocked:limit"`),
		fails(ready+"! happened signalled name=SIGTERM", "unknown signal"),
		fails(ready+"! happened exited status=failed", "unknown status"),
		fails(ready+"! happened result outcome=faild", `did you mean "failed"`),
		fails(ready+"! happened exited --count -1", "want a number from 0"),
		fails(ready+"screen coder $EXPECTD", "the variable $EXPECTD is not set"),
		fails(ready+"env PROMPT=x\n! happened submitted text=${PROMT@R}", "did you mean $PROMPT?"),
		passes(
			ready+"env EMPTY=\n[real] status $UNSET\nreceived coder hello$EMPTY\n! screen coder '$UNSET'\nscreen coder hello$"),
		passes(ready+"! spawn other --engine cluade\n! send other hello\nclose nobody\n! tile nobody"),
		passes(ready+"close coder\nawait coder gone\n! send coder hello"),
		passes(ready+"! happened state name=gate:.* 'engine=codex|gemini'"),
		passes(ready+"happened submitted 'text=\\Qhello'"),
		passes(ready+"! await coder gate:update --timeout 1s\n! await coder gate:unknown --timeout 1s"),
		passes("! spawn a --engine own.yaml --prompt hi -- claude\n! await a gate:own --timeout 1s\n"+
			"-- own.yaml --\nformat: 1\nname: own\nextends: claude\ndialogs: [{is: 'gate:own', option: Own}]"),
	)
}

func TestAProgramThatCannotBeStartedIsNotTheExpectedFailure(t *testing.T) {
	expect(
		t,
		rig.Fake,
		fails("! exec orchestartor", `exec: "orchestartor" cannot be run`),
		fails("! exec ./run.sh\n-- run.sh --\nexit 1", "permission denied"),
		fails("! exec $PROGRAM", "the variable $PROGRAM is not set"),
		passes("[memory] ! exec orchestartor\n! exec false\nchmod 755 run.sh\n! exec ./run.sh\n"+
			"-- run.sh --\n#!/bin/sh\nexit 1"),
	)
}

func TestANearMissOfADirectiveIsRefused(t *testing.T) {
	for _, line := range []string{
		"# each ENGINE=claude,codex", "# ecah: ENGINE=claude", "# each : A=1,2", "## each: A=1", "# for each: A=1,2",
		"# foreach A in 1,2", "# each; A = 1, 2", "list # each: A=1,2", "# option: backend=real", "# options seed=1",
	} {
		_, err := rig.Load("s.txtar", []byte("list\n"+line))
		assert.ErrorContains(t, err, "s.txtar:2: this is only a comment", line)
	}
	for _, line := range []string{"# Each agent gets A=1.", "# cache TTL=5", "# each of them, in turn", "# Note: A=1,2"} {
		_, err := rig.Load("s.txtar", []byte("list\n"+line))
		assert.NoError(t, err, line)
	}
}

func TestTroubleThatNeverHappenedFails(t *testing.T) {
	const trouble, never = "engine codex drop-enters=1\n", "the trouble drop-enters=1 of"
	expect(t, rig.Memory,
		fails(trouble+ready, never),
		fails(ready+"engine claude drop-enters=1", "no launch came after it"),
		fails("engine claude drop-enters=1\n"+ready, "a later line replaced it"),
		fails("engine claude agent=worker drop-enters=1\n"+ready, "no later launch matched it"),
		fails(trouble+"tmux new -d 'codex --version'\nhappened exited", never),
		fails(trouble+ready+"! happened launched engine=gemini", never),
		fails(trouble+ready+"! happened launched engine=codex argv=resume", never),
		passes(trouble+ready+"! happened launched engine=codex"),
		passes(trouble+"happened launched --count 0"),
		passes(trouble+ready+"calm"),
		passes(trouble+"tmux new -d codex"),
		passes("engine codex gates=none reply=OK\n"+ready),
		fails(ready+"fault @keys race 'do=kill-pane -t nowhere'\nsend coder hi", "the race's do="),
	)
}

func TestAnEngineLineAimsAtSomeLaunches(t *testing.T) {
	const script = `engine claude gates=none reply=general
engine claude agent=work.* reply=aimed
engine claude 'cwd=.*/sub' reply=below
mkdir sub
spawn leader --engine claude --prompt hi
spawn worker --engine claude --prompt hi
spawn member --engine claude --team workers --prompt hi
spawn low --engine claude --cwd sub --prompt hi
screen leader general
screen worker aimed
screen member aimed
screen low below`
	for _, backend := range []rig.Backend{rig.Memory, rig.Fake} {
		t.Run(string(backend), func(t *testing.T) { expect(t, backend, passes(script)) })
	}
}

func TestALineMayBeForTheFirstLaunchesOnly(t *testing.T) {
	const script = `engine claude gates=none wrappers=1
engine claude launches=1 crash=1
spawn a --engine claude --prompt hi --want any
await a exited
respawn a --prompt hi
await a done`
	for _, backend := range []rig.Backend{rig.Memory, rig.Fake} {
		t.Run(string(backend), func(t *testing.T) { expect(t, backend, passes(script)) })
	}
}

func TestAFaultMayWaitForACue(t *testing.T) {
	const script = `engine claude gates=none
fault @read fail after=@create:2
spawn a --engine claude
await a ready
! happened tmux fault=.+
spawn b --engine claude
await b ready
happened tmux fault=.+ --count 1`
	for _, backend := range []rig.Backend{rig.Memory, rig.Fake} {
		t.Run(string(backend), func(t *testing.T) { expect(t, backend, passes(script)) })
	}
}

func TestReceivedMatches(t *testing.T) {
	const two = ready + "send coder 'task 12 of 30'\n"
	expect(t, rig.Memory,
		passes(two+`received coder --match ell 'task \d+'`),
		passes(two+"received coder --match --any-order . hello"),
		passes(two+"! received coder --match task hello"),
		fails(two+"received coder --match hello", "expected matches of: [`hello`]"),
		fails(two+"received coder --match --any-order hello hello", "did not receive"),
		fails(two+"! received coder --match '(' .", "missing closing )"),
	)
}

func TestASkipHidesNoFailure(t *testing.T) {
	const unsupported = "tmux new -d\n! tmux send-keys -N 5000000 a\n"
	expect(t, rig.Memory,
		skips("fault @kill fail\nexec true", "it needs real processes"),
		skips("[real] list", "no line of it applies here"),
		fails(unsupported+"exec true", "does not support"),
		fails(unsupported+"skip", "does not support"),
		fails(ready+"send coder '' --background\nelapse 1s\nskip", "the prompt is empty"),
		fails("exec echo $UNSET", "is not set"),
	)
}

func TestADamagedJournalStaysAnError(t *testing.T) {
	const tear = ready + `exec sh -c 'echo "{\"seq\":900,\"kind\":\"upd" >>$TMUXSIM_SANDBOX/journal.jsonl'` + "\n"
	var verdicts []verdict
	for _, last := range []string{
		"", "! happened updated", "happened launched", "received coder hello", "screen coder .", "skip",
	} {
		verdicts = append(verdicts, fails(tear+last, "a torn or damaged line"))
	}
	expect(t, rig.Fake, verdicts...)
}

func TestANegationWaitsForEnginesThatAreStarting(t *testing.T) {
	const (
		setUp  = "engine claude gates=none\n"
		denial = "\n! happened launched"
		seen   = "the journal has 1 such events"
	)
	expect(t, rig.Fake,
		fails(setUp+"tmux new -d claude"+denial, seen),
		fails(setUp+"tmux -L other new -d 'cd / && sleep 0.5; A=1 exec claude'"+denial, seen),
		fails(setUp+"tmux new -d sh\ntmux send-keys 'sleep 0.5; claude' Enter"+denial, seen),
		fails(setUp+"tmux new -d 'sleep 600; claude'"+denial+" --timeout 1s", "was asked to start claude"),
		passes(setUp+"tmux new -d 'false && claude; exec sh'"+denial),
		passes(setUp+"tmux new -d 'echo claude; sleep 600'"+denial),
	)
}

func TestANameIsFoundOnAnyServer(t *testing.T) {
	expect(t, rig.Fake,
		passes("tmux -L mine new -d -s ui 'echo dashboard; sleep 600'\nscreen ui dashboard\n! screen ui:0.0 nothing"),
		passes("mkdir t\nenv TMUX_TMPDIR=$WORK/t\ntmux new -d -n ui 'echo dashboard; sleep 600'\nscreen ui dashboard"),
		passes("tmux new -d -s bare 'exec env -i PATH=$PATH claude'\nhappened launched agent=bare\nscreen bare folder"),
	)
}

func TestAFailureShowsTheScreenOfAPaneThatHasGone(t *testing.T) {
	const quit = `engine claude gates=trust gate-deaf=0s
tmux new -d -s a claude
screen a 'No, exit'
tmux send-keys Enter
happened exited
received a hello --timeout 1ms`
	for _, backend := range []rig.Backend{rig.Memory, rig.Fake} {
		t.Run(string(backend), func(t *testing.T) {
			expect(t, backend, fails(quit, "last screen of a claude %0:"), fails(quit, "|  ❯ No, exit"))
		})
	}
}

func TestLeakedSeesThroughQuoting(t *testing.T) {
	var verdicts []verdict
	for _, secret := range []string{`pass&word`, `pass<word`, `pass"word`, `pass\word`, `pass''word`, `pass$word`} {
		verdicts = append(verdicts,
			fails("spawn a --engine claude --env 'K="+secret+"'\n! leaked '"+secret+"'", "the text leaked into the file"))
	}
	expect(t, rig.Memory, verdicts...)
}

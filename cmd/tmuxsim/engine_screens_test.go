package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// neverAsk are the engines that run a command with no dialog.
var neverAsk = []string{"nanobot", "openclaw", "pi"}

// A situation is how to bring a fake to a state.
type situation struct {
	settings []string
	prompts  []string
	want     runtime.State
}

// Fakes and profiles are each written from the real screens, so here they check one another.
func TestProfilesReadTheFakesTrueState(t *testing.T) {
	one := []string{"fix it"}
	long := []string{strings.Repeat("a line of a long prompt\n", 100) + "end"}
	for _, name := range fakeengines.Names() {
		for _, version := range fakeengines.Versions(name) {
			fake, err := fakeengines.Builtin(name + "@" + version)
			require.NoError(t, err)
			situations := []situation{
				{nil, nil, runtime.Ready},
				{[]string{"draft=one\ntwo"}, nil, runtime.Draft},
				{[]string{"suggest=go ahead"}, nil, runtime.Ready},
				{[]string{"gates=unknown"}, nil, runtime.GateNamed("unknown")},
				{nil, long, runtime.Ready},
				{[]string{"hang=on"}, one, runtime.Busy},
				{[]string{"stream=1h"}, one, runtime.Busy},
				{[]string{"error=400"}, one, runtime.Ready},
				{[]string{"limit=banner"}, one, runtime.Blocked},
				{[]string{"stale-spinner=on", "reply=esc to interrupt\n❯ 1. Yes"}, one, runtime.Ready},
			}
			if !slices.Contains(neverAsk, name) {
				situations = append(situations, situation{[]string{"approval=touch x"}, one, runtime.Approval})
			}
			gates, _ := fake.Gates()
			for _, gate := range gates {
				situations = append(situations, situation{[]string{"gates=" + gate}, nil, runtime.GateNamed(gate)})
			}
			for _, s := range situations {
				for _, size := range [][2]int{{50, 20}, {80, 24}, {120, 40}} {
					t.Run(fmt.Sprintf("%s@%s/%q/%dx%d", name, version, s.settings, size[0], size[1]), func(t *testing.T) {
						s.check(t, name+"@"+version, size[0], size[1])
					})
				}
			}
		}
	}
}

func (s situation) check(t *testing.T, engine string, cols, rows int) {
	h := harness.New(t, harness.Options{Backend: harness.Memory})
	ctx := t.Context()
	h.Engine(engine, append([]string{"gates=none"}, s.settings...)...)
	agent, err := h.Runtime().Spawn(ctx, "a", runtime.Spec{Engine: engine, Cols: cols, Rows: rows})
	require.NoError(t, err)
	for _, prompt := range s.prompts {
		_, err := agent.Send(ctx, runtime.Message{Text: prompt})
		require.NoError(t, err)
	}
	h.Do("elapse", "2s")
	status, err := agent.Status(ctx)
	require.NoError(t, err)
	truth := ""
	read := status.String()
	for _, e := range h.Journal() {
		if e.Kind == "state" {
			truth = e.Name
		}
	}
	if status.State == runtime.Blocked {
		read = string(runtime.Blocked)
	}
	require.Equal(t, []string{string(s.want), string(s.want)}, []string{truth, read})
}

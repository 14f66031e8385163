package probe

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime"
)

var groups = []struct {
	name string
	run  func(*subject)
}{
	{name: "args", run: checkArgs},
	{name: "launch", run: checkLaunch},
	{name: "gates", run: checkGates},
	{name: "input", run: checkInput},
	{name: "collapse", run: checkCollapse},
	{name: "turns", run: checkTurns},
	{name: "record", run: checkRecord},
	{name: profileGroup, run: checkProfile},
}

// ProfileOnly is the groups for a program that has no fake.
var ProfileOnly = []string{profileGroup}

// Groups lists the groups of checks.
func Groups() (names []string) {
	for _, g := range groups {
		names = append(names, g.name)
	}
	return names
}

// runChecks gives each group a bench of its own, so that none sees the settings or conversations of another.
func (s subject) runChecks(ctx context.Context) error {
	for _, g := range groups {
		if len(s.Only) > 0 && !slices.Contains(s.Only, g.name) {
			continue
		}
		if err := s.examine(ctx, g.run); err != nil {
			return err
		}
	}
	return nil
}

func checkLaunch(s *subject) {
	s.launch(runtime.Spec{Argv: []string{s.name, "--no-such-flag"}})
	s.observe("an unknown flag")
	s.launch(runtime.Spec{})
	s.observe("the first screen in a new repository")
	s.launchReady()
	s.keys("C-c")
	s.observe("Ctrl-C once")
}

func checkGates(s *subject) {
	gates := s.gates[:min(1, len(s.gates))] // the only one that is sure to be reached
	if s.scripted() {
		gates = s.Setup.Gates()
	}
	for _, gate := range gates {
		for _, keys := range [][]string{{"Enter"}, {"Escape"}, {"Up", "2"}} {
			s.launch(runtime.Spec{}, "gates="+gate)
			if keys[0] == "Enter" {
				s.observe("gate " + gate)
			}
			for _, key := range keys {
				s.keys(key)
				s.observe("gate " + gate + ", then " + key)
			}
		}
	}
}

// settleTime is longer than any engine takes Enter for part of a paste.
const settleTime = time.Second

func checkInput(s *subject) {
	const lines = "first line\nsecond line\n\nthe last line"
	s.launchReady()
	for _, in := range []struct {
		check    string
		how      string
		text     string
		together bool // Enter is in the same tmux call
	}{
		{"a typed line", typed, "please fix the failing test", false},
		{"a typed line with its Enter", typed, "please fix the other test", true},
		{"pasted lines", bracketed, lines, false},
		{"pasted lines with their Enter", bracketed, lines + "!", true},
		{"a 20 KB paste", bracketed, strings.Repeat("a line of a long prompt\n", 850) + "end", false},
		{"wide and combining characters", bracketed, "日本語 🙂 cafe\u0301", false},
		{"a pasted tab", bracketed, "one\ttwo", false},
		{"a pasted CRLF", bracketed, "one\r\ntwo", false},
		{"outer white space", bracketed, "  padded  ", false},
		{"white space around a large paste", bracketed, " " + strings.Repeat("a line of text\n", 80) + " \n", false},
		{"a final backslash", bracketed, `one\`, false},
		{"a typed ? first", typed, "?why", false},
		{"a pasted /word first", bracketed, "/nosuch thing", false},
		{"40 wide characters without brackets", unframed, "一\n" + strings.Repeat("二", 38), false},
		{"lines without brackets", unframed, "one thing\nanother thing", false},
	} {
		s.clear()
		if in.together {
			s.send(in.how, in.text, "Enter")
		} else {
			s.send(in.how, in.text)
			s.pause(settleTime)
			s.keys("Enter")
		}
		s.observe(in.check)
	}
}

func checkCollapse(s *subject) {
	s.launchReady()
	s.find("characters at which a paste collapses",
		s.firstFolded(1200, func(n int) string { return strings.Repeat("zq", n)[:max(n, 2)] }))
	s.find("lines at which a paste collapses",
		s.firstFolded(12, func(n int) string { return strings.Repeat("zq\n", n-1) + "zq" }))
	if s.scripted() {
		s.find("characters at which lines without brackets are one paste", s.firstJoined(300))
	}
}

func checkTurns(s *subject) {
	if !s.scripted() {
		return
	}
	ask := func(text string) {
		s.send(bracketed, text)
		s.pause(settleTime)
		s.keys("Enter")
	}
	s.launchReady("on=^refuse", "error=400", "on=^ask", "approval=touch demo.txt", "on=^hang", "hang=on")
	ask("refuse this")
	s.observe("an API error")
	ask("ask first")
	s.observe("a tool call")
	s.keys("Enter")
	s.observe("a tool call, then Enter")
	ask("hang on this")
	s.observe("a long turn")
	s.keys("Escape")
	s.observe("a long turn, then Escape")
}

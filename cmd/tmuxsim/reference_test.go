package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/tool/bridge"
	"github.com/tmuxsim/tmuxsim/internal/tool/grade"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// The reference's prose. A raw string cannot hold a backquote, so ´ stands for one.
const (
	referenceOpening = `# Reference

<!-- Generated from the code by make generate. -->

[Scenario commands](#scenario-commands), [faults](#faults), [engine settings](#engine-settings),
[the journal](#the-journal) and [the command line](#the-command-line).
[scenarios.md](scenarios.md) shows how they fit together.
`
	aboutCommands = `The agent verbs take the flags of [´tmuxsim agent´](#agent), and ´--want´ and ´--background´.
Assertions take ´--timeout´.

`
	aboutFaults = `
## Faults

A fault is ´TARGET EFFECT [KEY=VALUE...]´, and wraps a whole tmux call.
TARGET is a tmux command or one of the targets below. It is compared with the names of the call's commands,
never with data. Chains, guarded bodies and ´source-file -´ count as part of the call.
Against tmuxsim's own runtime use the targets below, since it may change the commands that it uses.
`
	aboutTheJournal = `The journal is JSON lines, each with ´seq´, ´time´ and ´kind´.
Ignore kinds and fields that you do not know. This is format 1, which has no mark.
A journal in a later format will have ´format´ in its first line.

A call to tmux is journaled as it ends, and ´began´ is when it reached tmux.

An engine journals an event before it paints it. Its events also have ´engine´, ´pid´, ´pane´ and ´launch´.
They have ´agent´ if tmuxsim's runtime started it. Otherwise its launch has ´session´ and ´window´.
A launch's ´pane_pid´ is the first process of its pane.
Its ´env´ holds what differs from the sandbox's own environment. The values are digests, except those of
´PATH´, ´TERM´, ´TMUX*´ and the variables that ´show-env´ names.

`
	aboutTheCommandLine = `
## The command line

| Exit status | Means |
|---|---|
| 0 | Success |
| 1 | Failure, or output that could not be written |
| 2 | Wrong usage, or an invalid file |
| 3 | The outcome is unknown, or nothing was checked |
| 125 | The sandbox's verdict on ´exec´ or ´sandbox --remove´ is a failure |
| 130 | Interrupted |

´--json´ puts only JSON on standard output. ´tmuxsim completion SHELL´ prints a completion script.
`
)

func prose(text string) string { return strings.ReplaceAll(text, "´", "`") }

type page struct{ strings.Builder }

func (p *page) table(heading, intro string, columns ...string) {
	fmt.Fprintf(p, "\n%s\n\n%s| %s |\n|%s\n",
		heading, intro, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func (p *page) row(code string, cells ...string) {
	cells = append([]string{"`" + strings.TrimSpace(code) + "`"}, cells...)
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	fmt.Fprintf(p, "| %s |\n", strings.Join(cells, " | "))
}

func (p *page) command(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		if child.Hidden {
			continue
		}
		fmt.Fprintf(p, "\n### %s\n\n%s.\n", strings.TrimPrefix(child.CommandPath(), "tmuxsim "), child.Short)
		if !child.HasSubCommands() {
			// The default number of explore's jobs is that of this machine's cores.
			cores := regexp.MustCompile(`(load allows) \(default \d+\)`)
			flags := cores.ReplaceAllString(child.Flags().FlagUsages(), "$1 (default: one for each core)")
			fmt.Fprintf(p, "\n```\n%s\n%s```\n", child.UseLine(), flags)
		}
		p.command(child)
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	var p page
	p.WriteString(prose(referenceOpening))
	p.table("## Scenario commands",
		prose(aboutCommands),
		"Command", "Does")
	for _, c := range world.Commands() {
		p.row(c.Name+" "+c.Operands, c.Summary)
	}
	p.table("### Only under `tmuxsim run`", "", "Command", "Does")
	for _, v := range bridge.Verbs {
		p.row("bridge "+v.Usage, v.Summary)
	}
	p.row(trial.Name+" "+trial.Operands, trial.Summary)
	for _, v := range grade.Verbs {
		p.row("driver "+v.Name+" "+v.Operands, v.Summary)
	}

	p.WriteString(prose(aboutFaults))
	for i, words := range [][]fault.Word{fault.Targets(), fault.Effects(), fault.Keys()} {
		title := [...]string{"Target", "Effect", "Key"}[i]
		p.table("### "+title+"s", "", title, "Means")
		for _, word := range words {
			p.row(word.Name, word.Help)
		}
	}

	p.table("## Engine settings",
		"A setting marked as trouble asks for misbehaviour. A run fails if it reaches no launch.\n\n", "Setting", "About",
		"Trouble", "Does")
	for _, s := range fakeengines.Settings() {
		p.row(s.Key+"="+s.Value, s.Group, map[bool]string{true: "yes"}[s.Trouble], s.Help)
	}

	p.table("## The journal", prose(aboutTheJournal), "Kind", "Fields", "Means")
	for _, k := range journal.Kinds {
		p.row(string(k.Kind), strings.Join(k.Keys, ", "), k.Means)
	}

	p.WriteString(prose(aboutTheCommandLine))
	p.command(newRoot())
	testenv.Generated(t, "../../docs/reference.md", p.String())
}

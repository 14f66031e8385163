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
)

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
			flags := regexp.MustCompile(`(at once) \(default \d+\)`).ReplaceAllString(child.Flags().FlagUsages(), "$1 (default: one for each core)")
			fmt.Fprintf(p, "\n```\n%s\n%s```\n", child.UseLine(), flags)
		}
		p.command(child)
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	var p page
	p.WriteString("# Reference\n\n<!-- Generated from the code by make generate. -->\n\n" +
		"[Scenario commands](#scenario-commands), [faults](#faults), [engine settings](#engine-settings),\n" +
		"[the journal](#the-journal) and [the command line](#the-command-line). [scenarios.md](scenarios.md) shows how they fit together.\n")
	p.table("## Scenario commands",
		"The agent verbs take the flags of [`tmuxsim agent`](#agent), and `--want` and `--background`. Assertions take `--timeout`.\n\n",
		"Command", "Does")
	for _, c := range world.Commands() {
		p.row(c.Name+" "+c.Operands, c.Summary)
	}
	p.table("### Only under `tmuxsim run`", "", "Command", "Does")
	for _, v := range bridge.Verbs {
		p.row("bridge "+v.Usage, v.Summary)
	}
	for _, v := range grade.Verbs {
		p.row("driver "+v.Name+" "+v.Operands, v.Summary)
	}

	p.WriteString(
		"\n## Faults\n\nA fault is `TARGET EFFECT [KEY=VALUE...]`, and wraps a whole tmux call. The call is parsed, its chains, guarded bodies and\n" +
			"`source-file -` included, and TARGET is compared with its commands' names, never with data. TARGET is a tmux command\n" +
			"or one of the targets below. Only those stay valid against tmuxsim's own runtime, which may change the commands that it uses.\n")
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

	p.table(
		"## The journal",
		"JSON lines, each with `seq`, `time` and `kind`. An engine's events also have `engine`, `pid`, `pane`, `launch` and, if\n"+
			"tmuxsim's runtime started it, `agent`. An engine journals an event before it paints it. Ignore kinds and fields that you do not know.\n"+
			"This is format 1, which has no mark. A journal in any later format will have `format` in its first line.\n"+
			"`env` holds what differs from the sandbox's own environment, as digests but for `PATH`, `TERM`, `TMUX*` and the setting `show-env`.\n\n",
		"Kind",
		"Fields",
		"Means",
	)
	for _, k := range journal.Kinds {
		p.row(string(k.Kind), strings.Join(k.Keys, ", "), k.Means)
	}

	p.WriteString(
		"\n## The command line\n\nExit status: 0 success, 1 failure, 2 wrong usage or an invalid file, 3 unknown. `--json` puts only JSON on standard output.\n" +
			"`tmuxsim completion SHELL` prints a completion script.\n")
	p.command(newRoot())
	testenv.Generated(t, "../../docs/reference.md", p.String())
}

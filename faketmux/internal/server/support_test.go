package server

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/copymode"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

func TestEveryCommandHasAHandler(t *testing.T) {
	var names []string
	for spec := range lang.Latest.Specs() {
		assert.NotNil(t, commandNamed(spec.Name), spec.Name)
		names = append(names, spec.Name)
	}
	assert.Len(t, commands(), len(names))
}

func TestSupportPageIsCurrent(t *testing.T) {
	const path = "../../../docs/tmux-support.md"
	const marker = "<!-- The rest is generated from the code by make generate. -->\n"
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	written, _, ok := strings.Cut(string(page), marker)
	require.True(t, ok)
	testenv.Generated(t, path, written+marker+commandSection()+quirkSection()+optionSection()+variableSection())
}

func releases(from, to lang.Version) string {
	switch {
	case from == to:
		return from.String()
	case to == lang.Latest:
		return "from " + from.String()
	}
	return from.String() + " to " + to.String()
}

// named writes a name, with its releases unless it is in all of them.
func named(name string, from, to lang.Version) string {
	if from == 0 && to == lang.Latest {
		return "`" + name + "`"
	}
	return fmt.Sprintf("`%s` (%s)", name, releases(from, to))
}

// paragraph joins items with commas, in lines of about 110 columns.
func paragraph(items []string) (text string) {
	for i, item := range items {
		if line := text[strings.LastIndex(text, "\n")+1:]; i > 0 && len(line)+len(item) > 110 {
			text += ",\n"
		} else if i > 0 {
			text += ", "
		}
		text += item
	}
	return text + ".\n"
}

func commandSection() string {
	text := "\n## Commands\n\nThe flags are those of " + lang.Latest.String() +
		"; a colon marks one that takes a value. " +
		"Each version accepts only its own.\n\n| Command | Alias | Flags | Not supported |\n|---|---|---|---|\n"
	for spec := range lang.Latest.Specs() {
		since := lang.Latest
		same := func(s *lang.Spec) bool { return s.Name == spec.Name }
		for since > 0 && slices.ContainsFunc(slices.Collect((since-1).Specs()), same) {
			since--
		}
		lacks := commandNamed(spec.Name).lacks
		if spec.Name == "send-keys" {
			lacks = "`-X " + strings.Join(copymode.Unsupported, "`, `-X ") + "`"
		}
		text += strings.ReplaceAll(
			fmt.Sprintf("| %s | %s | `%s` | %s |\n", named(spec.Name, since, lang.Latest), spec.Alias, spec.Flags, lacks),
			"``", "")
	}
	return text
}

func quirkSection() string {
	text := "\n## Differences between versions\n\n" +
		"These come on top of each version's own flags, options, variables, key bindings and screen.\n\n" +
		"| Versions | Behaviour |\n|---|---|\n"
	for _, row := range quirk.Table {
		text += fmt.Sprintf("| %s | %s |\n", releases(row.From, row.To), strings.ReplaceAll(row.Doc, "|", `\|`))
	}
	return text
}

func optionSection() string {
	kinds := map[string][]string{}
	for _, def := range options.For(lang.Latest).Defs {
		since := lang.Latest
		for since > 0 && options.For(since-1).Def(def.Name) != nil {
			since--
		}
		kind := [...]string{"Server", "Session", "Window", "Window and pane"}[def.Scope]
		if def.IsHook() {
			kind = "Hooks"
		}
		kinds[kind] = append(kinds[kind], named(def.Name, since, lang.Latest))
	}
	text := "\n## Options and hooks\n"
	for _, kind := range []string{"Server", "Session", "Window", "Window and pane", "Hooks"} {
		text += "\n**" + kind + ":**\n" + paragraph(kinds[kind])
	}
	return text
}

func variableSection() string {
	var names []string
	for _, v := range formatVariables() {
		names = append(names, named(v.name, v.since, lang.Latest))
	}
	return "\n## Format variables\n\n" +
		"Besides options, the environment, and the variables of hooks, listings and copy mode:\n\n" + paragraph(names)
}

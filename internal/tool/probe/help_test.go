package probe

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHelpIsReadInEachParsersLayout(t *testing.T) {
	want := []string{"--mode fast slow", "--yes", "-y", "r", "run"}
	for parser, help := range map[string]string{
		"commander": `Usage: cli [options]

Options:
  -y, --yes          Agree, also to
                     --mode
  --mode <mode>      How (choices: "fast",
                     "slow", default: "slow")

Commands:
  run|r [options]    Go, with no
                     questions
`,
		"clap": `Commands:
  run  Go [aliases: r]

Options:
  -y, --yes
          Agree

      --mode <MODE>
          Possible values:
          - fast: Hurry
          - slow: Do not
`,
		"yargs": "Commands:\n  cli [query..]  Talk\n  cli run <x>  Go  [aliases: r]\n\nOptions:\n" +
			"  -y, --yes   Agree  [boolean]\n      --mode  How\n" +
			"              [choices: \"fast\", \"slow\"] [default: \"slow\"]\n",
	} {
		assert.Equal(t, want, listedInHelp(help, "cli"), parser)
	}
}

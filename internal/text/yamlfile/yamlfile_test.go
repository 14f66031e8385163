package yamlfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type sample struct {
	Name  string
	Wait  time.Duration `yaml:"wait-for"`
	Count int
	Loud  bool
	Tags  []string
	Env   map[string]string
	Parts []sample
}

func (s *sample) Check() error {
	if s.Count < 0 {
		return At("count", errors.New("cannot be negative"))
	}
	return nil
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "format: 1\nname: é\nwait-for: 2s\nloud: true\ntags: [a]\nenv: {K: 1}\n"
	utf16 := []byte{0xff, 0xfe}
	for _, r := range clean {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	for name, text := range map[string]string{
		"clean":      clean,
		"crlf":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"bom":        "\ufeff" + clean,
		"utf-16":     string(utf16),
		"no newline": strings.TrimSpace(clean),
		"case":       strings.NewReplacer("format", "Format", "name", "NAME", "true", "Yes").Replace(clean),
		"lone item":  strings.Replace(clean, "[a]", "a", 1),
		"merge":      strings.Replace(clean, "loud: true", "<<: {loud: true, name: other}", 1),
	} {
		var got sample
		require.NoError(t, Decode("f.yaml", []byte(text), &got), name)
		assert.Equal(t,
			sample{Name: "é", Wait: 2 * time.Second, Loud: true, Tags: []string{"a"}, Env: map[string]string{"K": "1"}}, got,
			name)
	}
}

func TestMistakesHaveAPlace(t *testing.T) {
	bomb := "format: 1\nparts:\n- &a0 {name: x}\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("- &a%d {parts: [%s]}\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	echo := "format: 1\ntags: [&a " + strings.Repeat("x", 2000) + strings.Repeat(", *a", 1000) + "]"
	for text, want := range map[string]string{
		"":          "f.yaml:1:1: the file is empty",
		"name: a":   "f.yaml:1:1: missing `format: 1`",
		"format: 2": `f.yaml:1:9: format "2" is not one`,
		"format: 1\nnamw: a\nwait-for: 5": "f.yaml:2:1: unknown key \"namw\" (did you mean \"name\"?)\n" +
			"f.yaml:3:11: want a duration",
		"format: 1\ncount: many":           `f.yaml:2:8: want a number, not "many"`,
		"format: 1\ncount: -1":             "f.yaml:2:8: cannot be negative",
		"format: 1\nname: a\nName: b":      "f.yaml:3:1: key \"Name\" was already given on line 2",
		"format: 1\nname: “a”":             "f.yaml:2:7: curly quotes",
		"format: 1\nenv:\n\tK: v":          "not tabs",
		"```yaml\nformat: 1":               "Markdown fence",
		"format:\u00a01\nname: a":          "no-break space",
		"format: 1\nname: caf\xe9":         "f.yaml:2: not valid UTF-8",
		"format: 1\n---\nname: a":          "a second YAML document",
		"format: 1\nparts: &a [parts: *a]": "past the limit",
		strings.Repeat("#", MaxSize+1):     "larger than the limit",
		echo:                               "past the limit of 1048576 bytes of text",
		bomb:                               "past the limit",
	} {
		assert.ErrorContains(t, Decode("f.yaml", []byte(text), &sample{}), want)
	}
}

package machine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// The groups whose settings script a turn.
const (
	turnGroup = "Turns"
	stepGroup = "A turn's steps"
)

func turnSetting[T any](key string, f form[T], help string, set func(*driver.Turn, T)) Setting {
	return setting(key, f, help, func(s *Settings, value T) {
		r := s.rule()
		r.edits = append(r.edits, func(t *driver.Turn) { set(t, value) })
	})
}

// failure is a turn setting that makes the turn go wrong, at its place among the steps.
func failure[T any](key string, f form[T], help string, set func(*driver.Turn, T)) Setting {
	row := trouble(turnSetting(key, f, help, set))
	edit := row.set
	row.set = func(s *Settings, text string) error {
		s.rule().markFailure()
		return edit(s, text)
	}
	return row
}

// countSetting limits the prompts that a rule serves.
func countSetting(key, help string, set func(*rule, int)) Setting {
	row := setting(key, aNumber("N", 1, 1<<30), help, func(s *Settings, n int) { set(s.rule(), n) })
	count := row.set
	row.set = func(s *Settings, text string) error {
		if s.rule().pattern == nil {
			return errNoPattern
		}
		return count(s, text)
	}
	return row
}

func turnSettings() []Setting {
	return group(
		turnGroup,
		setting("on", form[*regexp.Regexp]{name: "REGEXP", parse: regexp.Compile},
			"The turn settings and steps after this word apply only to prompts that hold a match. "+
				"`${NAME}` in their text stands for a named group.",
			(*Settings).beginRule),
		countSetting("nth", "After `on`: begin at the Nth prompt of this launch that matches.",
			func(r *rule, n int) { r.nth = n }),
		countSetting("times", "After `on`: serve only this many prompts.", func(r *rule, n int) { r.times = n }),
		turnSetting("turn", aDuration, "How long the engine works before its first step, or its answer.",
			func(t *driver.Turn, d duration) { t.For = d }),
		turnSetting("reply", aText, "The answer. `${output}` stands for the last step's result.",
			func(t *driver.Turn, text string) { t.Reply = text }),
		turnSetting("stream", aDuration, "Stay busy for this long after the answer appears.",
			func(t *driver.Turn, d duration) { t.Stream = d }),
		trouble(turnSetting("silent", aSwitch, "Show no sign of working.",
			func(t *driver.Turn, on bool) { t.Silent = on })),
		trouble(turnSetting("flood", aCount.named("BYTES"), "Print this much before answering.",
			func(t *driver.Turn, n int) { t.Flood = n })),
		failure("limit", aWord("banner", "menu", "silent", "none"), "Hit a usage limit.",
			func(t *driver.Turn, word string) { t.Limit = strings.TrimPrefix(word, "none") }),
		failure("error", orNone(aNumber("STATUS", 400, 599)),
			"Get this HTTP error from the model. The engine shows it or retries, as the real one does.",
			func(t *driver.Turn, status *int) {
				t.Error = 0
				if status != nil {
					t.Error = *status
				}
			}),
		turnSetting("recover", aDuration,
			"The limit or error ends for good after this long, and the turn that it held goes on.",
			func(t *driver.Turn, d duration) { t.Recover = d }),
		failure("hang", aSwitch, "Never answer.", func(t *driver.Turn, on bool) { t.Hang = on }),
		troubleUnless([]string{"none"}, failure("crash", orNone(aStatus), "Exit with this status instead of answering.",
			func(t *driver.Turn, status *int) { t.Crash = status })),
	)
}

func stepSettings() []Setting {
	textStep := func(kind driver.StepKind, value, help string) Setting {
		return setting(string(kind), aText.named(value), help, func(s *Settings, text string) {
			s.rule().addStep(driver.Step{Kind: kind, Text: text})
		})
	}
	detail := func(key string, kind driver.StepKind, f form[string], help string) Setting {
		return setting(key, f, help, func(s *Settings, text string) { s.rule().addDetail(kind, text) })
	}
	return group(
		stepGroup,
		textStep(driver.Run, "COMMAND", "Run this in the engine's shell tool, once it is approved or allowed. "+
			"`on`'s named groups and `output` are shell variables."),
		setting("mcp", form[driver.Step]{name: "'SERVER.TOOL JSON'", parse: parseToolCall},
			"Call a tool of one of the engine's MCP servers, once that is approved or allowed.",
			func(s *Settings, call driver.Step) { s.rule().addStep(call) }),
		textStep(driver.Approval, "COMMAND", "Ask to run this command. It is never run."),
		detail("output", driver.Approval, aText, "What it seems to print."),
		textStep(driver.WriteFile, "PATH", "Write this file, with no dialog. If that fails, so does the run."),
		detail("write-text", driver.WriteFile, aText, "What to put in it."),
		textStep(driver.Say, "TEXT", "Print this in the middle of the turn."),
		textStep(driver.Ask, "QUESTION", "Put the model's own question to the user. The answer is the step's result."),
		detail("choices", driver.Ask, form[string]{name: "A,B,...", parse: parseChoices},
			"Its options; `Yes,No` by default."),
		textStep(driver.Wait, "LABEL", "Stay busy until `release LABEL`, which may also come first."),
		setting("background", aDuration,
			"Start a subagent that works on for this long after the reply. The engine then speaks again.",
			func(s *Settings, d duration) { s.rule().addStep(driver.Step{Kind: driver.Background, For: d}) }),
	)
}

func parseChoices(text string) (string, error) {
	if slices.Contains(new(driver.Turn).Choices(driver.Step{Detail: text}), "") {
		return "", fmt.Errorf("want options between commas, not %q", text)
	}
	return aText.parse(text)
}

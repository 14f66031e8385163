package machine

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// The forms that settings' values take.
var (
	aText = form[string]{
		"TEXT",
		func(text string) (string, error) { return strings.ToValidUTF8(text, "\ufffd"), nil },
	}
	aDuration   = form[time.Duration]{"DURATION", parseDuration}
	aSwitch     = form[bool]{"on|off", parseSwitch}
	aCount      = form[int]{"N", func(text string) (int, error) { return parseNumber(text, 0, 1<<30) }}
	aStatus     = form[int]{"STATUS", func(text string) (int, error) { return parseNumber(text, 0, 255) }}
	someSignals = form[signals]{"HUP,INT,QUIT,TERM", parseSignals}
	someBytes   = form[string]{"BYTES", parseBytes}
	aTruth      = form[string]{"on|off", func(text string) (string, error) {
		on, err := parseSwitch(text)
		return flag(on), err
	}}
)

func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(text))
	if err != nil || d < 0 {
		return 0, fmt.Errorf("want a duration such as 150ms or 2s, not %q", text)
	}
	return d, nil
}

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "on", "true", "yes":
		return true, nil
	case "off", "false", "no":
		return false, nil
	}
	return false, fmt.Errorf("want on or off, not %q", text)
}

func aNumber(name string, least, most int) form[int] {
	return form[int]{name, func(text string) (int, error) { return parseNumber(text, least, most) }}
}

func parseNumber(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("want a whole number from %d to %d, not %q", least, most, text)
	}
	return n, nil
}

func aWord(words ...string) form[string] {
	return form[string]{strings.Join(words, "|"), func(text string) (string, error) {
		text = strings.ToLower(text)
		return text, spec.OneOf("value", text, words)
	}}
}

// aList is words between commas, or none. If any are known, they are the only ones allowed.
func aList(name string, known ...string) form[[]string] {
	return form[[]string]{name, func(text string) (list []string, err error) {
		if strings.EqualFold(text, "none") {
			return nil, nil
		}
		for word := range strings.SplitSeq(text, ",") {
			word = strings.TrimSpace(word)
			if word == "" {
				return nil, fmt.Errorf("want words between commas, or none, not %q", text)
			}
			if known != nil {
				word, err = aWord(known...).parse(word)
				if err != nil {
					return nil, err
				}
			}
			list = append(list, word)
		}
		return list, nil
	}}
}

func parseSignals(text string) (list []syscall.Signal, err error) {
	names, err := aList("").parse(text)
	for _, name := range names {
		name = strings.TrimPrefix(strings.ToUpper(name), "SIG")
		if err := spec.OneOf("signal", name, []string{"HUP", "INT", "QUIT", "TERM"}); err != nil {
			return nil, err
		}
		list = append(list, unix.SignalNum("SIG"+name))
	}
	return list, err
}

func parseBytes(text string) (string, error) {
	bytes, err := strconv.Unquote(`"` + strings.NewReplacer(`\\`, `\\`, `\e`, `\x1b`, `"`, `\"`).Replace(text) + `"`)
	if err != nil {
		return "", fmt.Errorf(`want text with escapes such as \n, \e and \xe2, not %q`, text)
	}
	return bytes, nil
}

// aTime is a moment, a duration after from, or MOMENT+DURATION.
func aTime(from spec.Moment) form[when] {
	moments := aWord("start", "ready", "paste", "enter", "prompt", "reply", "stop")
	return form[when]{"MOMENT[+DURATION]", func(text string) (w when, err error) {
		if d, err := parseDuration(text); err == nil {
			return when{from, d}, nil
		}
		name, delay, delayed := strings.Cut(text, "+")
		name, err = moments.parse(name)
		if err == nil && delayed {
			w.delay, err = parseDuration(delay)
		}
		w.moment = spec.Moment(name)
		return w, err
	}}
}

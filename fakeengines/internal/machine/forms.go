package machine

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// A form is a kind of value.
type form[T any] struct {
	name  string // as the reference prints it
	parse func(string) (T, error)
}

// The forms that settings' values take.
var (
	aText       = form[string]{name: "TEXT", parse: parseText}
	aDuration   = form[time.Duration]{name: "DURATION", parse: parseDuration}
	aSwitch     = form[bool]{name: "on|off", parse: parseSwitch}
	aTruth      = form[string]{name: "on|off", parse: parseTruth}
	aCount      = aNumber("N", 0, 1<<30)
	aStatus     = aNumber("STATUS", 0, 255)
	aStyle      = form[layout.Style]{name: "STYLE", parse: parseStyle}
	someSignals = form[signals]{name: "HUP,INT,QUIT,TERM", parse: parseSignals}
	someBytes   = form[string]{name: "BYTES", parse: parseBytes}
)

// named is the same form, under another name.
func (f form[T]) named(name string) form[T] {
	f.name = name
	return f
}

// orNone also takes `none`, which is nil.
func orNone[T any](f form[T]) form[*T] {
	return form[*T]{name: f.name + "|none", parse: func(text string) (*T, error) {
		if strings.EqualFold(text, "none") {
			return nil, nil
		}
		value, err := f.parse(text)
		return &value, err
	}}
}

func parseText(text string) (string, error) { return strings.ToValidUTF8(text, "\ufffd"), nil }

func parseTruth(text string) (string, error) {
	on, err := parseSwitch(text)
	return flag(on), err
}

func parseStyle(text string) (layout.Style, error) {
	return layout.ParseStyle(strings.ReplaceAll(text, ",", " "), nil)
}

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
	return form[int]{name: name, parse: func(text string) (int, error) { return parseNumber(text, least, most) }}
}

func parseNumber(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("want a whole number from %d to %d, not %q", least, most, text)
	}
	return n, nil
}

func aWord(words ...string) form[string] {
	return form[string]{name: strings.Join(words, "|"), parse: func(text string) (string, error) {
		text = strings.ToLower(text)
		return text, spec.OneOf("value", text, words)
	}}
}

// aList is words between commas, or none. If any are known, they are the only ones allowed.
func aList(name string, known ...string) form[[]string] {
	return form[[]string]{name: name, parse: func(text string) (list []string, err error) {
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
	asGo := strings.NewReplacer(`\\`, `\\`, `\e`, `\x1b`, `"`, `\"`)
	bytes, err := strconv.Unquote(`"` + asGo.Replace(text) + `"`)
	if err != nil {
		return "", fmt.Errorf(`want text with escapes such as \n, \e and \xe2, not %q`, text)
	}
	return bytes, nil
}

// aTime is a moment, a duration after from, or MOMENT+DURATION.
func aTime(from spec.Moment) form[when] {
	moments := aWord("start", "ready", "paste", "enter", "prompt", "reply", "stop")
	return form[when]{name: "MOMENT[+DURATION]", parse: func(text string) (w when, err error) {
		if d, err := parseDuration(text); err == nil {
			return when{moment: from, delay: d}, nil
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

package screen

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxTitles bounds the stack of saved titles.
const maxTitles = 16

// osCommand handles an OSC string. A reply ends with the terminator that the query used.
func (s *Screen) osCommand(text, terminator string) {
	rest := strings.TrimLeft(text, "0123456789")
	number, err := strconv.Atoi(text[:len(text)-len(rest)])
	arg, separated := strings.CutPrefix(rest, ";")
	if err != nil || rest != "" && !separated && !s.quirks.laxOSC {
		return
	}
	switch number {
	case 0, 2:
		s.programTitle(arg)
	case 4:
		s.paletteCommand(arg, terminator)
	case 7:
		if printable(arg) {
			s.path = escapeBackslashes(arg)
			notify(s.opts.PathChanged)
		}
	case 8:
		if !s.quirks.noLinks {
			s.linkCommand(arg)
		}
	case 10, 11, 12:
		s.colorCommand(number, arg, terminator)
	case 52:
		s.clipboardCommand(arg, terminator)
	case 104:
		s.colors.forget(arg)
	case 110, 111, 112:
		if arg == "" {
			s.colors.dynamic[number-110] = Default
		}
	}
}

func (s *Screen) programTitle(title string) {
	if s.option("allow-set-title") != "off" && s.SetTitle(title) {
		notify(s.opts.TitleChanged)
	}
}

func (s *Screen) pushTitle() {
	if len(s.titles) == maxTitles {
		s.titles = slices.Delete(s.titles, 0, 1)
	}
	s.titles = append(s.titles, s.title)
}

func (s *Screen) popTitle() {
	if last := len(s.titles) - 1; last >= 0 {
		s.title = s.titles[last]
		s.titles = s.titles[:last]
	}
	notify(s.opts.TitleChanged)
}

func (s *Screen) clipboardCommand(arg, terminator string) {
	_, payload, _ := strings.Cut(arg, ";")
	if payload == "?" && s.opts.Clipboard != nil {
		if data, ok := s.opts.Clipboard(); ok {
			s.reply("\x1b]52;;%s%s", base64.StdEncoding.EncodeToString(data), terminator)
		}
	}
	if data, err := base64.StdEncoding.DecodeString(payload); err == nil && len(data) > 0 && s.opts.Copy != nil {
		s.opts.Copy(data)
	}
}

// printable reports whether text is UTF-8 with no ASCII control character.
func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == del })
}

func escapeBackslashes(text string) string { return strings.ReplaceAll(text, `\`, `\\`) }

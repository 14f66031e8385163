package screen

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Bounds on the stack of saved titles: tmux's own from 3.7, and ours before that.
const (
	fewTitles = 10
	maxTitles = 16
)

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
		if Printable(arg) {
			s.path = escapeBackslashes(s.defuse(arg))
			notify(s.opts.PathChanged)
		}
	case 8:
		if !s.quirks.noLinks {
			s.linkCommand(arg)
		}
	case 9:
		if s.quirks.tracksProgress {
			s.progress.update(arg)
		}
	case 10, 11, 12:
		s.colorCommand(number, arg, terminator)
	case 52:
		s.clipboardCommand(arg, terminator)
	case 104:
		s.colors.forget(arg)
	case 133:
		s.markLine(arg)
	case 110, 111, 112:
		if arg == "" {
			s.colors.dynamic[number-110] = Default
		}
	}
}

// defuse keeps a program's text from starting a shell command in a format, in the releases that do.
func (s *Screen) defuse(text string) string {
	if s.quirks.cleansTitles {
		return strings.ReplaceAll(text, "#(", "_(")
	}
	return text
}

// markLine notes where a shell says that its prompt, or a command's output, starts.
func (s *Screen) markLine(arg string) {
	l := s.row()
	l.prompt = l.prompt || strings.HasPrefix(arg, "A")
	l.output = l.output || strings.HasPrefix(arg, "C")
}

func (s *Screen) programTitle(title string) {
	if s.option("allow-set-title") != "off" && s.SetTitle(s.defuse(title)) {
		notify(s.opts.TitleChanged)
	}
}

func (s *Screen) pushTitle() {
	if len(s.titles) == maxTitles || len(s.titles) == fewTitles && s.quirks.cleansTitles {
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
	selections, payload, _ := strings.Cut(arg, ";")
	selection := ""
	if at := strings.IndexAny(selections, "cpqs01234567"); at >= 0 && s.quirks.namesClipboard {
		selection = selections[at : at+1]
	}
	if payload == "?" && s.opts.Clipboard != nil {
		if data, ok := s.opts.Clipboard(); ok {
			s.reply("\x1b]52;%s;%s%s", selection, base64.StdEncoding.EncodeToString(data), terminator)
		}
	}
	if data, err := base64.StdEncoding.DecodeString(payload); err == nil && len(data) > 0 && s.opts.Copy != nil {
		s.opts.Copy(data)
	}
}

// Printable reports whether text is UTF-8 with no ASCII control character.
func Printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == del })
}

func escapeBackslashes(text string) string { return strings.ReplaceAll(text, `\`, `\\`) }

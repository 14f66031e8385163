package screen

import (
	"strconv"
	"strings"
)

// A palette is the colours that the program has redefined.
type palette struct {
	dynamic [3]Color // OSC 10, 11 and 12: foreground, background and cursor
	indexed map[int]Color
}

func (s *Screen) reportedColors() (fg, bg Color) {
	fg = s.colors.dynamic[0]
	bg = s.colors.dynamic[1]
	if s.opts.Colors != nil {
		return s.opts.Colors(fg, bg)
	}
	return fg, bg
}

// forget handles OSC 104.
func (p *palette) forget(list string) {
	if list == "" {
		p.indexed = nil
	}
	for field := range strings.SplitSeq(list, ";") {
		index, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return
		}
		delete(p.indexed, int(index))
	}
}

// paletteCommand handles OSC 4, a list of indexes, each with a colour or a question mark.
func (s *Screen) paletteCommand(list, terminator string) {
	for fields := strings.Split(list, ";"); len(fields) >= 2; fields = fields[2:] {
		index, err := strconv.ParseUint(fields[0], 10, 8)
		if err != nil {
			return
		}
		if fields[1] == "?" && !s.quirks.shortColorReplies {
			name := "4"
			if !s.quirks.paletteRepliesLackIndex {
				name += ";" + strconv.Itoa(int(index))
			}
			s.reportColor(name, s.colors.indexed[int(index)], terminator)
		} else if c := parseColor(fields[1]); c != Default {
			if s.colors.indexed == nil {
				s.colors.indexed = map[int]Color{}
			}
			s.colors.indexed[int(index)] = c
		}
	}
}

func (s *Screen) colorCommand(number int, arg, terminator string) {
	if c := parseColor(arg); c != Default {
		s.colors.dynamic[number-10] = c
	}
	if arg == "?" && (number != 12 || !s.quirks.shortColorReplies) {
		colors := s.colors.dynamic
		colors[0], colors[1] = s.reportedColors()
		s.reportColor(strconv.Itoa(number), colors[number-10], terminator)
	}
}

func (s *Screen) reportColor(name string, c Color, terminator string) {
	switch r, g, b := c.RGB(); {
	case c == Default:
	case !s.quirks.shortColorReplies:
		s.reply("\x1b]%s;rgb:%04x/%04x/%04x%s", name, int(r)*0x101, int(g)*0x101, int(b)*0x101, terminator)
	case c.isRGB():
		s.reply("\x1b]%s;rgb:%02x/%02x/%02x%s", name, r, g, b, terminator)
	}
}

// parseColor reads rgb:RR/GG/BB or #RRGGBB, with two or four digits each, or
// R,G,B in decimal. Anything else is Default.
func parseColor(text string) Color {
	parts := strings.Split(text, ",")
	base := 10
	if hex, ok := strings.CutPrefix(text, "rgb:"); ok {
		parts = strings.Split(hex, "/")
		base = 16
	} else if hex, ok := strings.CutPrefix(text, "#"); ok {
		n := len(hex) / 3
		parts = []string{hex[:n], hex[n : 2*n], hex[2*n:]}
		base = 16
	}
	if len(parts) != 3 {
		return Default
	}
	var rgb [3]uint8
	for i, part := range parts {
		v, err := strconv.ParseUint(part, base, 16)
		if err != nil || base == 16 && (len(part) != len(parts[0]) || len(part)%2 != 0) {
			return Default
		}
		if base == 16 && len(part) == 4 {
			v >>= 8
		}
		rgb[i] = uint8(v)
	}
	return RGB(rgb[0], rgb[1], rgb[2])
}

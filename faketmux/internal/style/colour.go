package style

import (
	_ "embed" // for the colour names
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Colour is a colour as options write it. The zero value is "default".
type Colour struct {
	screen.Color
	name string
}

var basicNames = []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

// x11 is the X Window System's colours, as lines of a name and six hex digits.
//
//go:embed x11.txt
var x11 string

// ParseColour reads a colour's name or number.
func ParseColour(text string) (Colour, bool) {
	name := strings.ToLower(text)
	switch name {
	case "default":
		return Colour{}, true
	case "terminal":
		return Colour{name: name}, true
	}
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		return fromHex(digits)
	}
	if digits, ok := strings.CutPrefix(strings.Replace(name, "colour", "color", 1), "color"); ok {
		n, err := libc.Number(digits, 0, 255)
		return Colour{screen.Indexed(uint8(n)), "colour" + strconv.Itoa(n)}, err == nil
	}
	for i, basic := range basicNames {
		if digit := strconv.Itoa(i); name == basic || name == digit {
			return Colour{screen.Named(uint8(i)), basic}, true
		} else if name == "bright"+basic || name == "9"+digit {
			return Colour{screen.Named(uint8(8 + i)), "bright" + basic}, true
		}
	}
	if len(name) > 4 && slices.Contains([]string{"grey", "gray"}, name[:4]) {
		percent, err := libc.Number(name[4:], 0, 100)
		level := uint8(math.Round(2.55 * float64(percent)))
		return rgb(level, level, level), err == nil
	}
	for line := range strings.Lines(x11) {
		if digits, ok := strings.CutPrefix(line, name+" "); ok && len(digits) == len("rrggbb\n") {
			return fromHex(digits[:6])
		}
	}
	return rgb(0xbe, 0xbe, 0xbe), name == "grey" || name == "gray"
}

func fromHex(digits string) (Colour, bool) {
	n, err := strconv.ParseUint(digits, 16, 24)
	return rgb(uint8(n>>16), uint8(n>>8), uint8(n)), err == nil && len(digits) == 6
}

func rgb(r, g, b uint8) Colour {
	return Colour{screen.RGB(r, g, b), fmt.Sprintf("#%02x%02x%02x", r, g, b)}
}

func (c Colour) String() string {
	if c.name == "" {
		return "default"
	}
	return c.name
}

// Hex is the colour's six hex digits, or "" if it depends on the terminal.
func (c Colour) Hex() string {
	if c.Color == screen.Default {
		return ""
	}
	return rgb(c.RGB()).name[1:]
}

// ColourOf names a colour that a program chose, which is the default or RGB.
func ColourOf(c screen.Color) Colour {
	if c == screen.Default {
		return Colour{}
	}
	r, g, b := c.RGB()
	return Colour{Color: c, name: fmt.Sprintf("#%02x%02x%02x", r, g, b)}
}

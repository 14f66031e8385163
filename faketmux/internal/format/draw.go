package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Cell is a column of drawn text, with the range that a click on it falls in.
type Cell struct {
	screen.Cell
	Range string // of #[range=...], for the mouse
	Drawn bool   // otherwise what lies beneath it shows
}

// Draw lays expanded text out on a line, by its styles' colours, alignments and list.
func Draw(text string, width int, base style.Style) []Cell {
	parts, fill, focus := sortParts(text, base)
	line := make([]Cell, width)
	for i := range line {
		if fill != (style.Colour{}) {
			line[i] = Cell{Cell: screen.Cell{Text: " ", Width: 1, Style: screen.Style{Bg: fill.Color}}, Drawn: true}
		}
	}
	// What does not fit goes from the centre first, then the list, the right and the left.
	excess := -width
	order := [...]string{"centre", "list", "after", "right", "left"}
	for _, name := range order {
		excess += len(parts[name])
	}
	for _, name := range order {
		part := parts[name]
		keep := max(0, len(part)-max(0, excess))
		excess -= len(part) - keep
		switch name {
		case "list":
			parts[name] = trimList(parts, keep, focus.at)
		case "right":
			parts[name] = part[len(part)-keep:]
		default:
			parts[name] = part[:keep]
		}
	}
	parts[focus.align] = slices.Concat(parts[focus.align], parts["list"], parts["after"])
	left := parts["left"]
	right := parts["right"]
	centre := parts["centre"]
	absolute := parts["absolute-centre"]
	absolute = absolute[:min(width, len(absolute))]
	copy(line, left)
	copy(line[width-len(right):], right)
	copy(line[max(0, len(left)+(width-len(right)-len(left))/2-len(centre)/2):], centre)
	copy(line[(width-len(absolute))/2:], absolute)
	return line
}

// A listPlace says where the list goes, and which of its columns must stay in sight.
type listPlace struct {
	align string
	at    int
}

// sortParts turns text into cells, by the part of the line that each belongs to.
func sortParts(text string, base style.Style) (parts map[string][]Cell, fill style.Colour, list listPlace) {
	parts = map[string][]Cell{}
	list.align = "left"
	now := base
	usual := base
	focused := []int(nil)
	for p := range Pieces(text) {
		if p.IsStyle {
			before := now
			now.Default = ""
			now.Apply(p.Text[2:len(p.Text)-1], usual)
			fill = cmp.Or(now.Fill, fill)
			if now.Default == "pop" {
				usual = base
			} else if now.Default != "" {
				usual = before
			}
			continue
		}
		name := cmp.Or(now.Align, "left")
		switch {
		case strings.HasSuffix(now.List, "-marker"):
			name = now.List
		case now.List != "":
			list.align = name
			name = "list"
			if now.List == "focus" {
				focused = append(focused, len(parts[name]))
			}
		case name == list.align && parts["list"] != nil:
			name = "after"
		}
		cell := Cell{
			screen.Cell{Text: strings.Replace(p.Text, "##", "#", 1), Width: p.Width, Style: now.Term()},
			now.Range,
			true,
		}
		if n := len(parts[name]); p.Width == 0 && n > 0 {
			parts[name][n-1].Text += p.Text
		}
		for range p.Width {
			parts[name] = append(parts[name], cell)
			cell.Text = ""
			cell.Width = 0
		}
	}
	if len(focused) > 0 {
		list.at = focused[len(focused)/2]
	}
	return parts, fill, list
}

// trimList keeps some columns of the list around its focus, with markers where it is cut.
func trimList(parts map[string][]Cell, keep, focus int) []Cell {
	list := parts["list"]
	start := max(0, min(focus-keep/2, len(list)-keep))
	kept := slices.Clone(list[start : start+keep])
	if start > 0 {
		copy(kept, parts["left-marker"])
	}
	if marker := parts["right-marker"]; start+keep < len(list) && len(marker) < keep {
		copy(kept[keep-len(marker):], marker)
	}
	return kept
}

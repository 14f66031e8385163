package profile

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Menu is the options of a dialog, without their numbers.
type Menu struct {
	Options  []string
	Selected int
	Sideways bool // Left and Right move the selection

	// A question's options may have boxes, and may have scrolled. Those above the screen are empty.
	Boxes     bool
	Ticked    []int
	MoreBelow bool

	// Keys has each option's key, if that is typed instead of selected. Typed is what stands typed so far.
	Keys  []string
	Typed string

	row    int  // of the selected option
	styled bool // its marker is, which a quoted menu's is not
}

// findMenu returns the lowest menu in rows.
func (m MenuStyle) findMenu(rows []row) (Menu, bool) {
	for y, r := range slices.Backward(rows) {
		if r.text == "" {
			continue
		}
		if menu, ok := m.Typed.read(rows, y); ok {
			return menu, true
		}
		if menu, ok := m.sideways(r); ok {
			menu.row = y
			return menu, true
		}
		_, end, ok := m.Marker.span(r.text)
		if !ok || end == len(r.text) {
			continue
		}
		// A marker may take in the option's number, to be sure that this is a menu.
		marker := r.text[:end]
		if bare := strings.TrimRight(marker, "0123456789. "); strings.HasSuffix(marker, ". ") {
			marker = marker[:len(marker)-len(strings.TrimLeft(marker[len(bare):], " "))]
		}
		menu := m.stacked(rows, y, utf8.RuneCountInString(marker))
		menu.row = y
		menu.styled = r.styleAt(len(strings.TrimRight(marker, " "))-1) != style{}
		return menu, true
	}
	return Menu{}, false
}

// stacked gathers the options above and below the selected one, which start in the same column.
func (m MenuStyle) stacked(rows []row, selected, column int) Menu {
	// at returns a row's text from that column on, if nothing but a frame comes before.
	at := func(y int) (string, bool) {
		text := []rune(strings.TrimRight(rows[y].text, frame))
		if number, _ := cutNumber(string(text)); number > 0 && y != selected {
			return string(text), true // a marker that is a word pushes only its own option to the right
		}
		if len(text) <= column {
			return "", len(text) == 0
		}
		return string(text[column:]), y == selected || strings.Trim(string(text[:column]), frame) == ""
	}
	label, _ := at(selected)
	if n, _ := cutNumber(label); n > 0 {
		return numbered(len(rows), selected, n, at)
	}
	inMenu := func(y int) bool {
		text, aligned := at(y)
		return aligned && (text != "" || m.Spaced)
	}
	top := selected
	for top > 0 && inMenu(top-1) {
		top--
	}
	var menu Menu
	for y, previous := top, ""; y < len(rows) && inMenu(y); y++ {
		text, _ := at(y)
		if y == selected {
			menu.Selected = len(menu.Options)
		}
		if y == selected || text != "" && text[0] != ' ' && (!m.Spaced || previous == "") {
			menu.Options = append(menu.Options, strings.TrimSpace(text))
		}
		previous = text
	}
	return menu
}

// numbered follows the numbers outwards from the selected option, and joins wrapped labels.
func numbered(height, selected, number int, at func(int) (string, bool)) Menu {
	top := selected
	next := number
	for y := selected - 1; y >= 0 && next > 1; y-- {
		if text, aligned := at(y); aligned {
			if n, _ := cutNumber(text); n == next-1 {
				top = y
				next = n
			}
		}
	}
	menu := Menu{Selected: number - next}
	wrapping := false
	for y := top; y < height; y++ {
		text, aligned := at(y)
		switch n, label := cutNumber(text); {
		case aligned && n == next:
			menu.Options = append(menu.Options, label)
			next++
			wrapping = true
		case aligned && wrapping && strings.HasPrefix(text, "  "):
			menu.Options[len(menu.Options)-1] += " " + strings.TrimSpace(text)
		default:
			wrapping = false
		}
	}
	return menu
}

func cutNumber(text string) (int, string) {
	digits, label, _ := strings.Cut(text, ". ")
	if len(digits) == 0 || len(digits) > 2 || label == "" {
		return 0, ""
	}
	n, _ := strconv.Atoi(digits)
	return n, label
}

// sideways reads a row of buttons. The selected one has a background of its own;
// with no colours to tell by, Selected is -1.
func (m MenuStyle) sideways(r row) (Menu, bool) {
	if !m.Row.Match(r.text) {
		return Menu{}, false
	}
	group := m.Row.re.FindStringSubmatchIndex(r.text)[2:]
	menu := Menu{Sideways: true}
	offset := max(group[0], 0)
	backdrop := r.styleAt(offset - 2).bg
	var buttons []style
	for part := range strings.SplitAfterSeq(r.text[offset:max(group[1], 0)], "  ") {
		if label := strings.TrimSpace(part); label != "" {
			buttons = append(buttons, style{bg: r.styleAt(offset + strings.Index(part, label)).bg})
			menu.Options = append(menu.Options, label)
		}
		offset += len(part)
	}
	menu.Selected = oddOneOut(buttons, style{bg: backdrop})
	return menu, true
}

// oddOneOut finds the only button that is like no other, or else returns -1. Of two, it is the one unlike the backdrop.
func oddOneOut(buttons []style, backdrop style) int {
	var odd []int
	for i, button := range buttons {
		alone := !slices.Contains(buttons[:i], button) && !slices.Contains(buttons[i+1:], button)
		if alone && (button != backdrop || len(buttons) > 2) {
			odd = append(odd, i)
		}
	}
	if len(odd) != 1 {
		return -1
	}
	return odd[0]
}

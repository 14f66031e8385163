package profile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// choiceRow matches a numbered option in any engine's question: its marker, a box before or after its number,
// and its label, which two spaces part from a description.
var choiceRow = host.Once(func() (*regexp.Regexp, error) {
	return regexp.Compile(
		`^[ │┃]*([❯›●→▶>] +)?(?:\[(\D)\] )?(?:(\d\d?)\.|\[(\d\d?)\]) +(?:\[(\D)\] +)?(?:> )?(\S+(?: \S+)*)?`)
})

const markers = "❯›●→▶>"

// A choice is one option of a question.
type choice struct {
	row      int
	number   int
	label    string
	box      string // what is in its box, if it has one
	selected bool
	faded    bool // its number is
}

func choiceAt(rows []row, y int) (c choice, ok bool) {
	pattern, _ := choiceRow()
	text := strings.TrimRight(rows[y].text, frame)
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return c, false
	}
	c = choice{row: y, label: found[6], box: found[2] + found[5], selected: found[1] != ""}
	c.number, _ = strconv.Atoi(found[3] + found[4])
	// With no marker, the selected option's number has a background of its own.
	number := strings.IndexAny(text, "0123456789")
	c.faded = rows[y].styleAt(number).faded()
	c.selected = c.selected || rows[y].styleAt(number).bg != rows[y].styleAt(number-1).bg
	return c, c.number > 0
}

// readChoices returns the lowest run of numbered options, and the question above it.
func (a Ask) readChoices(rows []row) (menu Menu, question string) {
	if a.Marker.Given() {
		return a.readUnnumbered(rows), ""
	}
	var choices []choice
	for y := len(rows) - 1; y >= 0 && (choices == nil || choices[0].number > 1); y-- {
		if c, ok := choiceAt(rows, y); ok && (choices == nil || c.number == choices[0].number-1) {
			choices = slices.Insert(choices, 0, c)
		} else if choices != nil && strings.Trim(rows[y].text, frame) == "▲" {
			break
		}
	}
	if boxes := bareBoxes(rows); a.TickByNumber && boxes != nil {
		choices = boxes
	}
	if len(choices) == 0 || a.Review.Match(strings.Join(words(rows), " ")) {
		return Menu{}, ""
	}
	// An option with no box, under those that have one, lies beyond the one that sends them.
	for choices[0].box != "" && choices[len(choices)-1].box == "" && a.Submit.Given() &&
		!a.Submit.Match(choices[len(choices)-1].label) {
		choices = choices[:len(choices)-1]
	}
	menu = Menu{Options: make([]string, choices[0].number-1), Selected: -1}
	for _, c := range choices {
		if c.selected {
			menu.Selected = len(menu.Options)
		}
		if c.box != "" && c.box != " " {
			menu.Ticked = append(menu.Ticked, len(menu.Options))
		}
		menu.Boxes = menu.Boxes || c.box != ""
		menu.Options = append(menu.Options, c.label)
	}
	if plain := slices.DeleteFunc(slices.Clone(choices), func(c choice) bool { return c.faded }); menu.Selected < 0 &&
		len(plain) == 1 && len(choices) > 1 {
		menu.Selected = plain[0].number - 1 // a theme with no backgrounds
	}
	a.readBelow(&menu, rows[choices[len(choices)-1].row+1:])
	return menu, paragraphAbove(rows[:choices[0].row])
}

// readUnnumbered reads options that stand as in any other menu.
func (a Ask) readUnnumbered(rows []row) Menu {
	menu, _ := MenuStyle{Marker: a.Marker}.findMenu(rows)
	for at, label := range menu.Options {
		if _, end, boxed := a.Box.span(label); boxed {
			menu.Boxes = true
			menu.Options[at] = label[end:]
			if strings.ContainsAny(label[:end], "✓✔x") {
				menu.Ticked = append(menu.Ticked, at)
			}
		}
	}
	return menu
}

// bareBoxes returns the options that have a box and no number.
func bareBoxes(rows []row) (choices []choice) {
	for y, r := range rows {
		rest, opens := strings.CutPrefix(strings.Trim(r.text, frame), "[")
		box, label, closes := strings.Cut(rest, "] ")
		if opens && closes && (box == " " || box == "✓") {
			choices = append(choices, choice{row: y, number: len(choices) + 1, label: label, box: box})
		}
	}
	return choices
}

// readBelow finds an option with no number, and the sign that there are more.
func (a Ask) readBelow(menu *Menu, rows []row) {
	for _, r := range rows {
		text := strings.Trim(r.text, frame)
		label := strings.TrimLeft(text, markers+" ")
		menu.MoreBelow = menu.MoreBelow || text == "▼"
		if menu.Boxes && a.Submit.Match(label) {
			if label != text {
				menu.Selected = len(menu.Options)
			}
			menu.Options = append(menu.Options, label)
		}
	}
}

// paragraphAbove returns the last rows that no blank row parts, without an engine's own notes on them.
func paragraphAbove(rows []row) string {
	var lines []string
	for _, r := range slices.Backward(rows) {
		text := strings.Trim(r.text, frame+"▲")
		if text == "" && lines != nil || strings.Contains(text, "──") || strings.HasSuffix(text, "unanswered)") {
			break
		}
		if text != "" && !strings.EqualFold(text, "(select all that apply)") {
			lines = slices.Insert(lines, 0, text)
		}
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.Join(lines, " "), "? "), " (select all that apply)")
}

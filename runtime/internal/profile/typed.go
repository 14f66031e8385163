package profile

import (
	"slices"
	"strings"
)

// A TypedMenu has no selection to move: one types an option's key, as in a mode for screen readers.
type TypedMenu struct {
	Asks    Pattern `yaml:"asks"`    // starts the row that asks for a key, which is typed after its colon
	Several Pattern `yaml:"several"` // matches that row if it takes several keys, parted by commas
}

// read returns the menu that the row y asks about, if it does.
func (t TypedMenu) read(rows []row, y int) (menu Menu, ok bool) {
	if !t.Asks.Match(rows[y].text) {
		return menu, false
	}
	var asks string
	for _, r := range rows[y:] { // it may have wrapped
		asks += r.text + " "
		if strings.Contains(r.text, ":") {
			break
		}
	}
	_, typed, _ := strings.Cut(asks, ":")
	menu = Menu{Typed: strings.TrimSpace(typed), Boxes: t.Several.Match(asks), row: y}
	for _, r := range slices.Backward(rows[:y]) {
		key, label, isOption := strings.Cut(r.text, ". ")
		if !isOption || !isKey(key) {
			continue
		}
		label, _, _ = strings.Cut(label, " — ") // a description follows
		menu.Keys = slices.Insert(menu.Keys, 0, key)
		menu.Options = slices.Insert(menu.Options, 0, strings.TrimSpace(label))
		if key == "1" || key == "y" {
			break
		}
	}
	menu.Selected = slices.Index(menu.Keys, menu.Typed)
	for at, key := range menu.Keys {
		if menu.Boxes && slices.Contains(strings.Split(menu.Typed, ","), key) {
			menu.Ticked = append(menu.Ticked, at)
		}
	}
	return menu, menu.Keys != nil
}

func isKey(word string) bool {
	number, _ := cutNumber(word + ". x")
	return number > 0 || word == "y" || word == "n"
}

// Spell returns what has to stand typed for those options to be chosen.
func (m Menu) Spell(places ...int) string {
	var keys []string
	for _, at := range places {
		keys = append(keys, m.Keys[at])
	}
	return strings.Join(keys, ",")
}

package keys

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// An Action is what the mouse did.
type Action uint8

// The actions, in the order of actionNames.
const (
	MouseDown Action = iota
	MouseUp
	MouseDrag
	MouseDragEnd
	WheelUp
	WheelDown
)

// A Place is where the mouse was.
type Place uint8

// The places, in the order of placeNames.
const (
	OnPane Place = iota
	OnStatus
	OnStatusLeft
	OnStatusRight
	OnStatusDefault
	_
	_
	_
	OnBorder
)

var (
	actionNames = [...]string{"MouseDown", "MouseUp", "MouseDrag", "MouseDragEnd", "WheelUp", "WheelDown",
		"SecondClick", "DoubleClick", "TripleClick"}
	placeNames = [...]string{"Pane", "Status", "StatusLeft", "StatusRight", "StatusDefault",
		"ScrollbarUp", "ScrollbarSlider", "ScrollbarDown", "Border"}
)

// Mouse is the key of a mouse event. The wheel's button is 0.
func Mouse(a Action, button int, p Place) Key {
	return mouseBase + Key(a)<<8 + Key(button)<<4 + Key(p)
}

// IsMouse reports whether the key is a mouse event.
func (k Key) IsMouse() bool { return k.Base() >= mouseBase && k.Base() < namedBase }

func mouseName(k Key) string {
	k -= mouseBase
	button := ""
	if n := int(k >> 4 & 0xf); n != 0 {
		button = strconv.Itoa(n)
	}
	return actionNames[k>>8] + button + placeNames[k&0xf]
}

func parseMouse(name string, v lang.Version) (Key, bool) {
	for a, action := range actionNames {
		if len(name) <= len(action) || !strings.EqualFold(name[:len(action)], action) {
			continue
		}
		buttons := []int{1, 2, 3, 6, 7, 8, 9, 10, 11}
		if strings.HasPrefix(action, "Wheel") {
			buttons = []int{0}
		} else if quirk.NoExtraButtons.In(v) {
			buttons = buttons[:3]
		}
		for p := range placeNames {
			if strings.HasPrefix(placeNames[p], "Scrollbar") && quirk.NoScrollbarKeys.In(v) {
				continue
			}
			matches := func(button int) bool { return strings.EqualFold(name, mouseName(Mouse(Action(a), button, Place(p)))) }
			if i := slices.IndexFunc(buttons, matches); i >= 0 {
				return Mouse(Action(a), buttons[i], Place(p)), true
			}
		}
	}
	return 0, false
}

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
	actionNames = [...]string{
		"MouseDown", "MouseUp", "MouseDrag", "MouseDragEnd", "WheelUp", "WheelDown",
		"SecondClick", "DoubleClick", "TripleClick",
	}
	placeNames = [...]string{
		"Pane", "Status", "StatusLeft", "StatusRight", "StatusDefault",
		"ScrollbarUp", "ScrollbarSlider", "ScrollbarDown", "Border",
		"Control0", "Control1", "Control2", "Control3", "Control4",
		"Control5", "Control6", "Control7", "Control8", "Control9",
	}
)

// Where a mouse key has its action and its button. Its place is below them.
const (
	actionShift = 9
	buttonShift = 5
)

// Mouse is the key of a mouse event. The wheel's button is 0.
func Mouse(a Action, button int, p Place) Key {
	return mouseBase + Key(a)<<actionShift + Key(button)<<buttonShift + Key(p)
}

func (k Key) mouseParts() (a Action, button int, p Place) {
	k = k.Base() - mouseBase
	return Action(k >> actionShift), int(k % (1 << actionShift) >> buttonShift), Place(k % (1 << buttonShift))
}

// Rank orders keys as list-keys does from 3.7: by their modifiers, and then characters, user keys,
// other named keys and mouse events.
func (k Key) Rank() []int {
	base := k.Base()
	rank := []int{int((k & modifiers) / Meta)}
	switch {
	case k.IsMouse():
		a, button, p := k.mouseParts()
		action := int(a)
		if a == WheelUp || a == WheelDown {
			action = int(WheelUp + WheelDown - a)
		}
		place := 2 * int(p)
		if p == OnBorder {
			place = 2*int(OnStatusDefault) + 1
		}
		return append(rank, 3, action, button, place)
	case base >= userBase && base < runeBase:
		return append(rank, 1, int(base))
	case base >= FocusIn && base < userBase:
		return append(rank, 2, int(base))
	}
	return append(rank, 0, int(base))
}

// IsMouse reports whether the key is a mouse event.
func (k Key) IsMouse() bool { return k.Base() >= mouseBase && k.Base() < namedBase }

func mouseName(k Key) string {
	a, button, p := k.mouseParts()
	if button == 0 {
		return actionNames[a] + placeNames[p]
	}
	return actionNames[a] + strconv.Itoa(button) + placeNames[p]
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
			if strings.HasPrefix(placeNames[p], "Scrollbar") && quirk.NoScrollbarKeys.In(v) ||
				strings.HasPrefix(placeNames[p], "Control") && quirk.NoControlRanges.In(v) {
				continue
			}
			matches := func(button int) bool {
				return strings.EqualFold(name, mouseName(Mouse(Action(a), button, Place(p))))
			}
			if i := slices.IndexFunc(buttons, matches); i >= 0 {
				return Mouse(Action(a), buttons[i], Place(p)), true
			}
		}
	}
	return 0, false
}

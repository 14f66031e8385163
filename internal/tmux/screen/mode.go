package screen

// A Mode is a set of the terminal's switches.
type Mode uint32

// The switches. A new screen has CursorVisible and Wrap.
const (
	CursorVisible Mode = 1 << iota
	CursorBlinking
	CursorVeryVisible
	Wrap
	Insert
	Origin
	Alternate
	AppCursor
	AppKeypad
	BracketedPaste
	FocusEvents
	MouseStandard
	MouseButton
	MouseAll
	MouseUTF8
	MouseSGR
	ExtendedKeys  // modifyOtherKeys 1
	ExtendedKeys2 // modifyOtherKeys 2, from tmux 3.5
	ThemeUpdates
	Synchronized // an update is under way, from tmux 3.7
	blinkChosen

	// MouseAny is the modes in which the program wants mouse events.
	MouseAny = MouseStandard | MouseButton | MouseAll
)

// Has reports whether any of the switches is on.
func (m Mode) Has(switches Mode) bool { return m&switches != 0 }

func (m *Mode) set(switches Mode, on bool) {
	if on {
		*m |= switches
	} else {
		*m &^= switches
	}
}

// Mode returns the switches that are on.
func (s *Screen) Mode() Mode {
	m := s.mode &^ blinkChosen
	m.set(Alternate, s.alt.main != nil)
	return m
}

// privateModes are the DEC modes that are one switch each.
var privateModes = [...]struct {
	number   int
	mode     Mode
	reported bool // DECRQM gets an answer in 3.6a
}{
	{25, CursorVisible, false},
	{1, AppCursor, false},
	{7, Wrap, false},
	{12, CursorBlinking, true},
	{1000, MouseStandard, false},
	{1002, MouseButton, false},
	{1003, MouseAll, false},
	{1004, FocusEvents, true},
	{1005, MouseUTF8, false},
	{1006, MouseSGR, true},
	{2004, BracketedPaste, true},
	{2031, ThemeUpdates, true},
}

// EndSynchronized ends an update that the program has left unfinished.
func (s *Screen) EndSynchronized() { s.mode &^= Synchronized }

func (s *Screen) resetMode() {
	s.mode = CursorVisible | Wrap
	s.mode.set(ExtendedKeys, s.option("extended-keys") == "always")
}

func (s *Screen) setMode(number int, on bool) {
	switch number {
	case 4:
		s.mode.set(Insert, on)
	case 34:
		s.mode.set(CursorVeryVisible, !on)
	}
}

func (s *Screen) setPrivateMode(number int, on bool) {
	switch number {
	case 3:
		s.moveTo(0, 0)
		s.clearScreen(s.blank())
	case 6:
		s.mode.set(Origin, on)
		s.moveTo(0, 0)
	case 2026:
		s.mode.set(Synchronized, on && s.quirks.synchronizes)
	case 12:
		s.mode |= blinkChosen
	case 1000, 1001, 1002, 1003:
		if number != 1001 || !on {
			s.mode &^= MouseAny
		}
	case 47, 1047, 1049:
		switch {
		case s.option("alternate-screen") == "off":
		case on:
			s.enterAlternate(number == 1049)
		default:
			s.leaveAlternate(number == 1049)
		}
	}
	for _, m := range &privateModes {
		if m.number == number {
			s.mode.set(m.mode, on)
			return
		}
	}
}

// setCursorStyle keeps the steady form of a shape, since mode 12 can change the blinking later.
func (s *Screen) setCursorStyle(style int) {
	switch {
	case style == 0:
		s.cursorStyle = 0
		s.mode &^= blinkChosen
	case style <= 6:
		s.cursorStyle = style + style%2
		s.mode.set(CursorBlinking, style%2 == 1)
	}
}

// setKeyModifiers handles xterm's CSI > resource ; level m.
func (s *Screen) setKeyModifiers(resource, level int) {
	option := s.option("extended-keys")
	switch {
	case s.quirks.oneExtendedKeysMode:
		if option != "always" && (resource == 0 || resource == 4 && level >= 0 && level <= 2) {
			s.mode.set(ExtendedKeys, resource == 4 && level > 0)
		}
	case resource == 4 && (option == "on" || option == "always"):
		s.mode.set(ExtendedKeys2, level == 2)
		s.mode.set(ExtendedKeys, level == 1 || level != 2 && option == "always")
	}
}

func (s *Screen) resetKeyModifiers() {
	s.mode &^= ExtendedKeys2
	s.mode.set(ExtendedKeys, !s.quirks.oneExtendedKeysMode && s.option("extended-keys") == "always")
}

package screen

// TabStops returns the columns that a tab stops at.
func (s *Screen) TabStops() []int {
	var stops []int
	for x := range s.cols {
		if s.isTabStop(x) {
			stops = append(stops, x)
		}
	}
	return stops
}

func (s *Screen) isTabStop(x int) bool {
	if s.tabs == nil {
		return x > 0 && x%8 == 0
	}
	return s.tabs[x]
}

func (s *Screen) setTabStop(on bool) {
	if s.tabs == nil {
		s.tabs = make([]bool, s.cols)
		for x := 8; x < s.cols; x += 8 {
			s.tabs[x] = true
		}
	}
	if s.x < s.cols {
		s.tabs[s.x] = on
	}
}

// tab moves to the next stop. Over blanks of one style, it leaves a cell that is captured as a tab.
func (s *Screen) tab() {
	if s.x >= s.cols-1 {
		return
	}
	stop := s.x + 1
	for stop < s.cols-1 && !s.isTabStop(stop) {
		stop++
	}
	if s.quirks.tabsOnlyMove || stop-s.x > maxCluster || !s.blankUpTo(stop) {
		s.x = stop
		return
	}
	s.printCell(s.row().at(s.x).withWidth(stop-s.x) | isTab)
}

func (s *Screen) blankUpTo(end int) bool {
	l := s.row()
	first := l.at(s.x)
	for x := s.x; x < end; x++ {
		c := l.at(x)
		if c.has(textBits|widthBits|isCluster|isPadding) || c.has(isTab) != first.has(isTab) {
			return false
		}
		if (c ^ first).has(styleBits) {
			a := s.ink.style(c)
			b := s.ink.style(first)
			a.UnderlineColor = b.UnderlineColor
			if a != b {
				return false
			}
		}
	}
	return true
}

func (s *Screen) backTab(n int) {
	x := min(s.x, s.cols-1)
	for ; x > 0 && n > 0; n-- {
		x--
		for x > 0 && !s.isTabStop(x) {
			x--
		}
	}
	s.x = x
}

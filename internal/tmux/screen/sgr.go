package screen

import "bytes"

// sgrAttrs says what each SGR number turns off, and then on.
var sgrAttrs = [...]struct {
	off Attr
	on  Attr
}{
	1: {0, Bold}, 2: {0, Dim}, 3: {0, Italic}, 4: {AnyUnderline, Underline},
	5: {0, Blink}, 6: {0, Blink}, 7: {0, Reverse}, 8: {0, Hidden}, 9: {0, Strike},
	21: {AnyUnderline, DoubleUnderline}, 22: {Bold | Dim, 0}, 23: {Italic, 0}, 24: {AnyUnderline, 0},
	25: {Blink, 0}, 27: {Reverse, 0}, 28: {Hidden, 0}, 29: {Strike, 0},
	53: {0, Overline}, 55: {Overline, 0},
}

var underlines = [...]Attr{0, Underline, DoubleUnderline, CurlyUnderline, DottedUnderline, DashedUnderline}

// applySGR changes the style as CSI m does.
func (st *Style) applySGR(p *params) {
	if p.n == 0 {
		*st = Style{} // unlike SGR 0, this ends a hyperlink
	}
	for i := 0; i < p.n; i++ {
		switch n := p.get(i, 0); {
		case n == invalid:
			st.applySubparams(p.text(i))
		case n == 0:
			*st = Style{link: st.link}
		case n == sgrFg || n == sgrBg || n == sgrUnderline:
			i++
			switch p.get(i, invalid) {
			case 2:
				if st.setRGB(n, p.get(i+1, invalid), p.get(i+2, invalid), p.get(i+3, invalid)) {
					i += 3
				}
			case 5:
				i++
				st.setIndexed(n, p.get(i, invalid))
			}
		case n == sgrFg+1 || n == sgrBg+1 || n == sgrUnderline+1:
			*st.color(n - 1) = Default
		case n >= 30 && n < 50:
			*st.color(n/10*10 + 8) = Named(uint8(n % 10))
		case n >= 90 && n < 108 && n%10 < 8:
			*st.color(n/10*10 - 52) = Named(uint8(8 + n%10))
		case n < len(sgrAttrs):
			st.Attr = st.Attr&^sgrAttrs[n].off | sgrAttrs[n].on
		}
	}
}

// applySubparams handles one parameter with colons, such as 4:3 or 38:2::1:2:3.
func (st *Style) applySubparams(text []byte) {
	v := make([]int, 0, 7)
	for field := range bytes.SplitSeq(text, []byte(":")) {
		n := missing
		for _, digit := range field {
			n = appendDigit(n, digit)
		}
		if n == tooLarge || len(v) == cap(v) {
			return
		}
		v = append(v, n)
	}
	switch {
	case v[0] == 4 && len(v) == 2 && v[1] >= 0 && v[1] < len(underlines):
		st.Attr = st.Attr&^AnyUnderline | underlines[v[1]]
	case v[0] != sgrFg && v[0] != sgrBg && v[0] != sgrUnderline:
	case v[1] == 5 && len(v) > 2:
		st.setIndexed(v[0], v[2])
	case v[1] == 2 && len(v) == 5:
		st.setRGB(v[0], v[2], v[3], v[4])
	case v[1] == 2 && len(v) > 5:
		st.setRGB(v[0], v[3], v[4], v[5])
	}
}

func (st *Style) color(role int) *Color {
	switch role {
	case sgrFg:
		return &st.Fg
	case sgrBg:
		return &st.Bg
	}
	return &st.UnderlineColor
}

func (st *Style) setIndexed(role, n int) {
	if uint(n) <= 255 {
		*st.color(role) = Indexed(uint8(n))
	} else if role != sgrUnderline {
		*st.color(role) = Default
	}
}

func (st *Style) setRGB(role, r, g, b int) bool {
	ok := uint(r|g|b) <= 255
	if ok {
		*st.color(role) = RGB(uint8(r), uint8(g), uint8(b))
	}
	return ok
}

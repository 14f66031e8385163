package screen

import "strconv"

// A Color is the terminal's default, one of its 16 named or 256 indexed
// colours, or an RGB value.
type Color uint32

// Default is the terminal's own foreground or background.
const Default Color = 0

const (
	namedColor Color = (1 + iota) << 24
	indexedColor
	rgbColor
	colorKind Color = 0xff << 24
)

// Named returns one of the 16 colours of SGR 30 to 37 and 90 to 97.
func Named(n uint8) Color { return namedColor | Color(n&15) }

// Indexed returns one of the 256 colours of SGR 38;5.
func Indexed(n uint8) Color { return indexedColor | Color(n) }

// RGB returns a direct colour.
func RGB(r, g, b uint8) Color { return rgbColor | Color(r)<<16 | Color(g)<<8 | Color(b) }

// Index returns the place in the palette of a named or indexed colour.
func (c Color) Index() (n uint8, ok bool) {
	return uint8(c), c != Default && !c.isRGB()
}

func (c Color) isRGB() bool { return c&colorKind == rgbColor }

// RGB returns the colour's components, taking xterm's palette for an index.
func (c Color) RGB() (r, g, b uint8) {
	n, indexed := c.Index()
	switch {
	case !indexed:
	case n < 16:
		c = [...]Color{
			0x000000, 0x800000, 0x008000, 0x808000, 0x000080, 0x800080, 0x008080, 0xc0c0c0,
			0x808080, 0xff0000, 0x00ff00, 0xffff00, 0x0000ff, 0xff00ff, 0x00ffff, 0xffffff,
		}[n]
	case n < 232:
		levels := [...]uint8{0, 0x5f, 0x87, 0xaf, 0xd7, 0xff}
		return levels[(n-16)/36], levels[(n-16)/6%6], levels[(n-16)%6]
	default:
		grey := 8 + 10*(n-232)
		return grey, grey, grey
	}
	return uint8(c >> 16), uint8(c >> 8), uint8(c)
}

// An Attr is a set of text attributes.
type Attr uint32

// The attributes, in the order that capture-pane writes them.
const (
	Bold Attr = 1 << iota
	Dim
	Italic
	Underline
	Blink
	Reverse
	Hidden
	Strike
	DoubleUnderline
	CurlyUnderline
	DottedUnderline
	DashedUnderline
	Overline
	lineDrawing

	// AnyUnderline is all five kinds of underline.
	AnyUnderline = Underline | DoubleUnderline | CurlyUnderline | DottedUnderline | DashedUnderline
)

// A Style is how a cell is drawn. The zero value is plain text.
type Style struct {
	Fg             Color
	Bg             Color
	UnderlineColor Color
	Attr           Attr
	link           uint32 // its number in the linkTable, or 0
}

// rich reports whether tmux needs its larger kind of cell for the style.
func (st Style) rich() bool {
	return st.Attr&^lineDrawing >= Strike || st.Fg.isRGB() || st.Bg.isRGB() || st.UnderlineColor != Default || st.link != 0
}

// The SGR numbers that introduce an extended colour.
const (
	sgrFg        = 38
	sgrBg        = 48
	sgrUnderline = 58
)

// AppendSGR appends the one sequence that selects the style, whatever came before.
func (st Style) AppendSGR(dst []byte) []byte {
	dst = append(dst, "\x1b[0"...)
	dst = appendAttrs(dst, st.Attr, "53")
	for i, c := range [...]Color{st.Fg, st.Bg, st.UnderlineColor} {
		if c != Default {
			dst = appendColor(append(dst, ';'), sgrFg+10*i, c)
		}
	}
	return append(dst, 'm')
}

// appendAttrs appends a semicolon and the SGR parameter for each attribute.
func appendAttrs(dst []byte, attrs Attr, overline string) []byte {
	codes := [...]string{"1", "2", "3", "4", "5", "7", "8", "9", "4:2", "4:3", "4:4", "4:5", overline}
	for i := 0; i < len(codes) && attrs>>i != 0; i++ {
		if attrs>>i&1 != 0 {
			dst = append(append(dst, ';'), codes[i]...)
		}
	}
	return dst
}

// appendColor appends the SGR parameters for a colour, where role is sgrFg, sgrBg or sgrUnderline.
func appendColor(dst []byte, role int, c Color) []byte {
	switch n := int(uint8(c)); c & colorKind {
	case namedColor:
		return appendInt(dst, role-8+n%8+n/8*60)
	case indexedColor:
		return appendInt(append(appendInt(dst, role), ";5;"...), n)
	case rgbColor:
		dst = appendInt(append(appendInt(dst, role), ";2;"...), int(uint8(c>>16)))
		dst = appendInt(append(dst, ';'), int(uint8(c>>8)))
		return appendInt(append(dst, ';'), n)
	}
	return appendInt(dst, role+1)
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

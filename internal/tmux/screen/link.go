package screen

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	maxLinks     = 4999    // tmux's own limit, though it counts across panes
	maxLinkBytes = 4 << 20 // of all links together
	maxLinkSize  = 8174    // capture-pane leaves out a longer one
)

// A link is an OSC 8 hyperlink.
type link struct {
	id  string // that the program gave it, if any
	uri string
}

// A linkTable numbers hyperlinks from 1, and forgets the oldest ones.
type linkTable struct {
	links     []link          // oldest first
	forgotten uint32          // how many came before those
	bytes     int             // that they take
	named     map[link]uint32 // those with an id, which may be opened again
}

// ForgetLinks turns all hyperlinks into plain text, as clear-history -H does.
func (s *Screen) ForgetLinks() {
	s.links = linkTable{forgotten: s.links.forgotten + uint32(len(s.links.links))}
}

// Link returns the address of a style's hyperlink, if it has one.
func (s *Screen) Link(st Style) string {
	l, _ := s.links.get(st.link)
	return l.uri
}

func (t *linkTable) get(number uint32) (link, bool) {
	if i := number - t.forgotten - 1; i < uint32(len(t.links)) {
		return t.links[i], true
	}
	return link{}, false
}

func (t *linkTable) add(l link) uint32 {
	if number, ok := t.named[l]; ok {
		return number
	}
	t.links = append(t.links, l)
	t.bytes += len(l.id) + len(l.uri)
	number := t.forgotten + uint32(len(t.links))
	if l.id != "" {
		if t.named == nil {
			t.named = map[link]uint32{}
		}
		t.named[l] = number
	}
	for len(t.links) > maxLinks || t.bytes > maxLinkBytes {
		oldest := t.links[0]
		t.links[0] = link{}
		t.links = t.links[1:]
		t.bytes -= len(oldest.id) + len(oldest.uri)
		t.forgotten++
		delete(t.named, oldest)
	}
	return number
}

// linkCommand handles OSC 8: parameters separated by colons, a semicolon, and an address or nothing.
func (s *Screen) linkCommand(arg string) {
	parameters, uri, ok := strings.Cut(arg, ";")
	id := ""
	for parameter := range strings.SplitSeq(parameters, ":") {
		if value, isID := strings.CutPrefix(parameter, "id="); isID && value != "" {
			ok = ok && id == ""
			id = value
		}
	}
	switch {
	case !ok:
	case uri == "" || len(id)+len(uri) > maxLinkSize:
		s.pen.link = 0
	default:
		s.pen.link = s.links.add(link{visible(id), visible(uri)})
	}
}

// visible escapes backslashes, and writes DEL and broken UTF-8 in octal.
func visible(text string) string {
	var out []byte
	text = escapeBackslashes(text)
	for text != "" {
		r, n := utf8.DecodeRuneInString(text)
		if r == del || r == utf8.RuneError && n == 1 {
			out = fmt.Appendf(out, `\%03o`, text[0])
		} else {
			out = append(out, text[:n]...)
		}
		text = text[n:]
	}
	return string(out)
}

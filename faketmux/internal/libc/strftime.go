package libc

import (
	"strconv"
	"strings"
	"time"
)

// maxField bounds the width of a conversion, which tmux's buffer does too.
const maxField = 8192

// Strftime formats a time as the GNU C library does in the C locale.
func Strftime(format string, t time.Time) string {
	var b strings.Builder
	for b.Len() <= maxField {
		before, spec, found := strings.Cut(format, "%")
		b.WriteString(before)
		if !found {
			break
		}
		afterFlags := strings.TrimLeft(spec, "_-0^#")
		afterWidth := strings.TrimLeft(afterFlags, "0123456789")
		flags := spec[:len(spec)-len(afterFlags)]
		width, _ := strconv.Atoi(afterFlags[:len(afterFlags)-len(afterWidth)])
		format = afterWidth
		if strings.HasPrefix(format, "E") || strings.HasPrefix(format, "O") {
			format = format[1:]
		}
		var f field
		known := false
		if format != "" {
			f, known = convert(format[0], t)
			format = format[1:]
		}
		if !known {
			f = field{text: "%" + spec[:len(spec)-len(format)]}
		}
		b.WriteString(f.pad(flags, min(width, maxField)))
	}
	return b.String()
}

// A field is a conversion's text, with the padding that it has by default.
type field struct {
	text  string
	width int
	zeros bool
}

func (f field) pad(flags string, width int) string {
	for _, flag := range flags {
		switch flag {
		case '_', '0':
			f.zeros = flag == '0'
		case '-':
			f.width = 0
			f.zeros = false
		case '^':
			f.text = strings.ToUpper(f.text)
		}
	}
	filler := " "
	if f.zeros {
		filler = "0"
	}
	return strings.Repeat(filler, max(0, max(width, f.width)-len(f.text))) + f.text
}

var layouts = [128]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': time.ANSIC,
	'D': "01/02/06", 'x': "01/02/06", 'F': time.DateOnly, 'p': "PM", 'P': "pm", 'r': "03:04:05 PM",
	'R': "15:04", 'T': time.TimeOnly, 'X': time.TimeOnly, 'z': "-0700", 'Z': "MST",
	'n': "\n", 't': "\t", '%': "%",
}

func convert(verb byte, t time.Time) (field, bool) {
	if int(verb) < len(layouts) && layouts[verb] != "" {
		return field{text: t.Format(layouts[verb])}, true
	}
	isoYear, isoWeek := t.ISOWeek()
	day := int(t.Weekday())
	hour12 := (t.Hour()+11)%12 + 1
	for _, n := range [...]struct {
		verb  byte
		value int
		width int // negative to pad with spaces
	}{
		{'C', t.Year() / 100, 2}, {'d', t.Day(), 2}, {'e', t.Day(), -2}, {'G', isoYear, 1}, {'g', isoYear % 100, 2},
		{'H', t.Hour(), 2}, {'I', hour12, 2}, {'j', t.YearDay(), 3}, {'k', t.Hour(), -2}, {'l', hour12, -2},
		{'m', int(t.Month()), 2}, {'M', t.Minute(), 2}, {'s', int(t.Unix()), -1}, {'S', t.Second(), 2},
		{'u', (day+6)%7 + 1, 1}, {'U', (t.YearDay() + 6 - day) / 7, 2}, {'V', isoWeek, 2}, {'w', day, 1},
		{'W', (t.YearDay() + 6 - (day+6)%7) / 7, 2}, {'y', t.Year() % 100, 2}, {'Y', t.Year(), 1},
	} {
		if n.verb == verb { // a negative width pads with spaces
			return field{strconv.Itoa(n.value), max(n.width, -n.width), n.width > 0}, true
		}
	}
	return field{}, false
}

package screen

import (
	"bytes"
	"math"
)

// Values of a parameter that are not numbers.
const (
	invalid  = -1 // it has colons
	missing  = -2
	tooLarge = -3
)

// params are the parameters of a control sequence. tmux ignores a sequence that has more than fit.
type params struct {
	values [23]int
	n      int      // how many values there are
	raw    [63]byte // their text
	size   int      // how much of raw is used
}

func (p *params) reset() {
	p.n = 0
	p.size = 0
}

// read takes the leading digits, colons and semicolons of data, and returns how many there were.
func (p *params) read(data []byte) int {
	for i, b := range data {
		if b < '0' || b > ';' {
			return i
		}
		if p.size < len(p.raw) {
			p.raw[p.size] = b
		}
		p.size = min(p.size+1, len(p.raw)+1)
	}
	return len(data)
}

// finish splits what was read, and reports whether it is within the limits.
func (p *params) finish() bool {
	if p.size == 0 || p.size > len(p.raw) {
		return p.size == 0
	}
	v := missing
	for _, b := range p.raw[:p.size] {
		switch b {
		case ';':
			if !p.add(v) {
				return false
			}
			v = missing
		case ':':
			v = invalid
		default:
			v = appendDigit(v, b)
		}
	}
	return p.add(v)
}

func (p *params) add(v int) bool {
	if v == tooLarge || p.n == len(p.values) {
		return false
	}
	p.values[p.n] = v
	p.n++
	return true
}

func appendDigit(v int, digit byte) int {
	if v == invalid || v == tooLarge {
		return v
	}
	n := int64(max(v, 0))*10 + int64(digit-'0')
	if n > math.MaxInt32 {
		return tooLarge
	}
	return int(n)
}

// get returns parameter i, or fallback if it is missing.
func (p *params) get(i, fallback int) int {
	if i >= p.n || p.values[i] == missing {
		return fallback
	}
	return p.values[i]
}

// count returns parameter i as a number from 1, or invalid.
func (p *params) count(i int) int {
	if v := p.get(i, 1); v != 0 {
		return min(v, 1<<24)
	}
	return 1
}

// text returns parameter i as it was written.
func (p *params) text(i int) []byte {
	field := []byte(nil)
	rest := p.raw[:p.size]
	for range i + 1 {
		field, rest, _ = bytes.Cut(rest, []byte(";"))
	}
	return field
}

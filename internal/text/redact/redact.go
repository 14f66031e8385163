// Package redact keeps secrets out of everything that tmuxsim prints or writes.
//
// A [Redactor] learns values where they come from: an environment, an env file or a command line.
// It then hides them wherever they appear, also across the rows of a screen. It never guesses
// from the look of ordinary text. Between processes a secret travels as a [Seal], which can
// find the value and does not hold it.
package redact

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// Mask stands in for what was hidden.
	Mask = "[redacted]"
	// Shortest is the length from which a value is hidden wherever it appears.
	// A shorter one is hidden only where it is assigned, or "1" could never be shown.
	Shortest = 6
)

// A Redactor hides the secrets that it has learnt. The zero value knows none. It is safe for concurrent use.
type Redactor struct {
	mutex  sync.Mutex
	values [][]byte // without their gaps
	seals  []Seal
	// lines maps each command line that held an assignment to its hidden form, for messages that quote it.
	lines map[string]string
}

// Learn has value hidden wherever it appears, also with the escapes that a message puts in quoted text.
func (r *Redactor) Learn(value string) {
	if len(value) < Shortest {
		return
	}
	quoted := strconv.Quote(value)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, spelling := range []string{value, quoted[1 : len(quoted)-1]} {
		shown, _ := withoutGaps([]byte(spelling))
		r.remember(shown)
	}
}

func (r *Redactor) remember(shown []byte) {
	known := slices.ContainsFunc(r.values, func(v []byte) bool { return bytes.Equal(v, shown) })
	if len(shown) >= Shortest && !known {
		r.values = append(r.values, shown)
	}
}

// LearnEnv learns the secrets of an environment, as [Secrets] finds them.
func (r *Redactor) LearnEnv(env []string) {
	for _, value := range Secrets(env) {
		r.Learn(value)
	}
}

// LearnSeals has the sealed values hidden wherever they appear.
func (r *Redactor) LearnSeals(seals ...Seal) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, seal := range seals {
		if seal.Length >= Shortest && !slices.Contains(r.seals, seal) {
			r.seals = append(r.seals, seal)
		}
	}
}

// Text replaces each secret with Mask, and each command line that it has seen with its hidden form.
func (r *Redactor) Text(text string) string {
	return r.hideValues(r.quotedLines(text))
}

// hideValues replaces each secret with Mask.
func (r *Redactor) hideValues(text string) string {
	var out strings.Builder
	copied := 0
	for _, secret := range r.find([]byte(text)) {
		out.WriteString(text[copied:secret[0]])
		out.WriteString(Mask)
		copied = secret[len(secret)-1] + 1
	}
	return out.String() + text[copied:]
}

// Terminal overwrites each secret in a terminal's output with stars, so that its screens keep their layout.
func (r *Redactor) Terminal(output []byte) []byte {
	output = slices.Clone(output)
	for _, secret := range r.find(output) {
		for _, at := range secret {
			output[at] = '*'
		}
	}
	return output
}

// find returns the offsets of the bytes of each secret in data, in order. Secrets that overlap count as one.
func (r *Redactor) find(data []byte) (secrets [][]int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(data) < Shortest || len(r.values)+len(r.seals) == 0 {
		return nil
	}
	shown, places := withoutGaps(data)
	// A sealed value that has shown itself once can then also be known by its start.
	for _, at := range findSealed(shown, r.seals) {
		r.remember(slices.Clone(shown[at.start:at.end]))
	}
	var spans []span
	for _, value := range r.values {
		spans = append(spans, findValue(shown, value)...)
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	for len(spans) > 0 {
		merged := spans[0]
		for len(spans) > 0 && spans[0].start < merged.end {
			merged.end = max(merged.end, spans[0].end)
			spans = spans[1:]
		}
		secrets = append(secrets, places[merged.start:merged.end])
	}
	return secrets
}

// A span is a range of bytes.
type span struct {
	start int
	end   int // just past the last
}

// cutMarks follow text that was cut short: in a message, or at the end of a terminal's title.
var cutMarks = []string{"…", "...", "\a", "\x1b\\"}

// findValue finds a value whole, and its start where it was cut short.
func findValue(shown, value []byte) (spans []span) {
	opening := value[:Shortest]
	for from := 0; ; from++ {
		at := bytes.Index(shown[from:], opening)
		if at < 0 {
			return spans
		}
		from += at
		end := from
		for end < len(shown) && end-from < len(value) && shown[end] == value[end-from] {
			end++
		}
		rest := shown[end:]
		isCut := slices.ContainsFunc(cutMarks, func(mark string) bool { return bytes.HasPrefix(rest, []byte(mark)) })
		if end-from == len(value) || isCut {
			spans = append(spans, span{start: from, end: end})
			from = end - 1
		}
	}
}

// withoutGaps leaves out what a screen can put inside a secret: a line's end, a box's edge,
// a change of style or a move of the cursor. It also returns where each remaining byte was.
func withoutGaps(data []byte) (shown []byte, places []int) {
	for at := 0; at < len(data); {
		char, size := utf8.DecodeRune(data[at:])
		if sequence, ok := bytes.CutPrefix(data[at:], []byte("\x1b[")); ok {
			size = 3 + bytes.IndexFunc(sequence, func(final rune) bool { return final >= '@' })
		} else if !unicode.IsSpace(char) && !strings.ContainsRune("|│┃", char) {
			for i := at; i < at+size; i++ {
				shown = append(shown, data[i])
				places = append(places, i)
			}
		}
		at += size
	}
	return shown, places
}

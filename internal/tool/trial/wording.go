package trial

import (
	"regexp"
	"strings"
	"sync"
)

// A Wording knows which words a program's texts have in every calm run. Any other word is an id, a path or a time.
type Wording map[string]bool

// anyWord stands for one that varies, or several that are joined as in a UUID or a path.
const anyWord = `[\pL\pN_+/=.:-]+`

// pieces matches what varies even if the calm runs happened to agree on it, and then any word.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	const (
		date   = `\d{4}-\d\d-\d\d(?:[T_ -]?\d[\d:.-]*Z?)?`
		clock  = `\d\d?:\d\d(?::\d\d(?:\.\d+)?)?`
		serial = `\d{5,}\b`
		tmuxID = `[%@$]\d+\b`
	)
	return regexp.MustCompile(`(` + strings.Join([]string{date, clock, serial, tmuxID}, "|") + `)|[\pL\pN_]+`)
})

// LearnWording takes the texts of one kind from each calm run.
func LearnWording(runs [][]string) Wording {
	counts := map[string]int{}
	for run, texts := range runs {
		for _, text := range texts {
			for _, word := range pieces().FindAllString(text, -1) {
				if counts[word] == run {
					counts[word]++
				}
			}
		}
	}
	w := Wording{}
	for word, count := range counts {
		w[word] = count == len(runs)
	}
	return w
}

// Pattern returns a regular expression for the whole of a text, as another run would have it.
func (w Wording) Pattern(text string) string {
	var pattern strings.Builder
	end := 0
	afterVarying := false
	for _, at := range pieces().FindAllStringSubmatchIndex(text, -1) {
		gap := text[end:at[0]]
		word := text[at[0]:at[1]]
		end = at[1]
		isVolatile := at[2] >= 0
		varies := isVolatile || !w[word]
		if varies && afterVarying && strings.Trim(gap, "+/=.:-") == "" {
			continue
		}
		pattern.WriteString(regexp.QuoteMeta(gap))
		afterVarying = varies
		switch {
		case !varies:
			pattern.WriteString(word)
		case strings.ContainsAny(word[:1], "%@$"):
			pattern.WriteString(regexp.QuoteMeta(word[:1]) + anyWord)
		default:
			pattern.WriteString(anyWord + strings.Repeat(" "+anyWord, strings.Count(word, " ")))
		}
	}
	return pattern.String() + regexp.QuoteMeta(text[end:])
}

// IsSteady reports whether a text is the same in every run.
func (w Wording) IsSteady(text string) bool { return !strings.Contains(w.Pattern(text), anyWord) }

// Shown returns a pattern as people read it, with a star for what varies.
func Shown(pattern string) string {
	return regexp.MustCompile(`\\(.)`).ReplaceAllString(strings.ReplaceAll(pattern, anyWord, "*"), "$1")
}

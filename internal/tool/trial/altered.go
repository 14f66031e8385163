package trial

import (
	"fmt"
	"regexp"
	"strings"
)

// altered pairs a missing prompt with the one that is most like it among those that no calm run has.
func (h hearing) altered() string {
	sentence := ""
	best := 0
	for _, x := range h.missing() {
		want := Shown(x.Text)
		for _, l := range h.story.Lives {
			if x.To != "" && !matches(x.To, l.Agent) {
				continue
			}
			for _, p := range l.Prompts {
				if shared := sharedWords(p.Text, want); shared > best && h.calm.patternOf(p.Text) == "" {
					best = shared
					got, want := fromTheDifference(p.Text, want)
					sentence = fmt.Sprintf("%s got %s in the place of %s", l.Agent, quote(got), quote(want))
				}
			}
		}
	}
	return sentence
}

// sharedWords counts the words of want that got holds. A mere piece of want counts as one.
func sharedWords(got, want string) (shared int) {
	for word := range strings.FieldsSeq(want) {
		if strings.Contains(got, word) {
			shared++
		}
	}
	if shared == 0 && strings.Contains(want, got) {
		return 1
	}
	return shared
}

// fromTheDifference drops the start that two long texts share, so that a quotation shows where they part.
// A word of want with a star in it varies, and so agrees with any.
func fromTheDifference(got, want string) (string, string) {
	const context = 2 // words
	word := regexp.MustCompile(`\s*\S+`)
	ours := word.FindAllString(got, -1)
	theirs := word.FindAllString(want, -1)
	same := 0
	for same < min(len(ours), len(theirs)) && (ours[same] == theirs[same] || strings.Contains(theirs[same], "*")) {
		same++
	}
	if same <= context || max(len(got), len(want)) <= longestQuote {
		return got, want
	}
	return "…" + strings.Join(ours[same-context:], ""), "…" + strings.Join(theirs[same-context:], "")
}

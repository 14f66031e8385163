// Package check judges what a scenario's verbs claimed against what its journal
// says happened. Each rule is in a file of its own.
package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A Violation is a broken rule.
type Violation struct {
	Rule   string
	Detail string
}

func (v *Violation) Error() string { return v.Rule + ": " + v.Detail }

var rules = []struct {
	name  string
	judge func([]journal.Event) (violations []string)
}{
	{"delivery", delivery},
	{"unasked", unasked},
	{"finished", finished},
	{"closed", closed},
	{"bystander", bystander},
}

// All applies every rule.
func All(events []journal.Event) error {
	var errs []error
	for _, rule := range rules {
		for _, detail := range rule.judge(events) {
			errs = append(errs, &Violation{Rule: rule.name, Detail: detail})
		}
	}
	return errors.Join(errs...)
}

// canonical undoes what is known to happen to a prompt: the engine's trimming
// and its treatment of tabs, and the backslash that keeps a command as text.
func canonical(text string) string {
	if strings.HasPrefix(text, `\!`) || strings.HasPrefix(text, `\/`) {
		text = text[1:]
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\t", "    "))
}

func describe(e journal.Event) string {
	return fmt.Sprintf("%s: %s (event %d)", e.Who(), e.Summary(80), e.Seq)
}

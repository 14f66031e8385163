// Package argv parses flags that stand among operands. It exists because pflag
// links the net package, and takes a prompt such as "- item one" for a flag.
package argv

import (
	"flag"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// Parse sets fs from words, and returns the operands before and after `--`.
// A word is a flag only if it is shaped as --name or --name=value.
func Parse(fs *flag.FlagSet, words []string) (operands, rest []string, err error) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "--" {
			return operands, words[i+1:], nil
		}
		name, value, hasValue := strings.Cut(word, "=")
		name, dashed := strings.CutPrefix(strings.ToLower(name), "--")
		if word == "-h" || dashed && name == "help" {
			return nil, nil, flag.ErrHelp
		}
		if !dashed || name == "" || name[0] == '-' || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-") != "" {
			operands = append(operands, word)
			continue
		}
		f := fs.Lookup(name)
		if f == nil {
			var known []string
			fs.VisitAll(func(f *flag.Flag) { known = append(known, "--"+f.Name) })
			return nil, nil, fmt.Errorf("unknown flag --%s%s", name, suggest.Hint("--"+name, known))
		}
		if _, isBool := f.Value.(interface{ IsBoolFlag() bool }); isBool && !hasValue {
			value = "true"
		} else if !hasValue {
			i++
			if i == len(words) {
				return nil, nil, fmt.Errorf("--%s needs a value", name)
			}
			value = words[i]
		}
		if err := fs.Set(name, value); err != nil {
			return nil, nil, fmt.Errorf("bad value for --%s: %w", name, err) // it may be a secret
		}
	}
	return operands, nil, nil
}

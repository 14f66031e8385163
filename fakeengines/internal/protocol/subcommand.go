package protocol

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
)

// failure is the outcome of a subcommand that failed.
func failure(format string, args ...any) (text string, status int) {
	return fmt.Sprintf(format+"\n", args...), 1
}

// argument is one of a subcommand's, or nothing.
func (s *scribe) argument(i int) string {
	if arguments := s.Arguments(); i < len(arguments) {
		return arguments[i]
	}
	return ""
}

// atMost cuts a list to the length that a flag's value gives, if it gives one.
func atMost[T any](list []T, limit string) []T {
	if n, err := strconv.Atoi(limit); err == nil && n > 0 {
		return list[:min(n, len(list))]
	}
	return list
}

func row(cells ...string) string { return strings.Join(cells, "\t") + "\n" }

// table lines up some rows under a heading. With no rows it is empty.
func table(heading, rows string) string {
	if rows == "" {
		return ""
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(columns, heading+rows)
	_ = columns.Flush() // a Builder takes everything
	return text.String()
}

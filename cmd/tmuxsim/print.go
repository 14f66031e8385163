package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// A colour is an SGR parameter.
type colour int

const (
	red colour = 31 + iota
	green
	yellow
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// paint colours text for standard output, if that is a terminal and the user has not said no.
func (c colour) paint(text string) string {
	if os.Getenv("NO_COLOR") != "" || !isTerminal(os.Stdout) {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", c, text)
}

// progress rewrites one line on standard error, if that is a terminal. With no format, it clears the line.
func progress(format string, args ...any) {
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r\x1b[K"+format, args...)
	}
}

func printJSON(value any) error {
	encoder := json.NewEncoder(stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func indent(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text + "\n") {
		if line != "\n" {
			b.WriteString("    ")
		}
		b.WriteString(line)
	}
	return b.String()
}

// A checkedOutput remembers its first error, so that no command succeeds whose output was lost.
type checkedOutput struct {
	file *os.File
	err  error
}

// stdout is where every command prints.
var stdout = &checkedOutput{file: os.Stdout}

func (o *checkedOutput) Write(p []byte) (int, error) {
	n, err := o.file.Write(p)
	o.err = cmp.Or(o.err, err)
	return n, err
}

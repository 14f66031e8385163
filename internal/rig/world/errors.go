package world

import (
	"errors"
	"fmt"
	"slices"
)

// A Skip says why a scenario cannot run on this backend.
type Skip string

func (s Skip) Error() string { return string(s) }

// A Usage is a mistake in a command's words. No negation excuses it.
type Usage string

func (u Usage) Error() string { return string(u) }

// A Broken is something that the test set up and that could not be carried out.
type Broken string

func (b Broken) Error() string { return string(b) }

func usage(format string, args ...any) error { return Usage(fmt.Sprintf(format, args...)) }

// errOperands becomes a Usage that shows the command's synopsis.
var errOperands = errors.New("wrong operands")

// IsSkip reports whether an error is a Skip and nothing else. A failure that is joined to one is a failure.
func IsSkip(err error) bool { return IsOnly[Skip](err) }

// IsOnly reports whether every cause in an error's tree is an E.
func IsOnly[E error](err error) bool {
	switch e := err.(type) { //nolint:errorlint // every branch of the tree counts, not only one
	case E:
		return true
	case interface{ Unwrap() []error }:
		return !slices.ContainsFunc(e.Unwrap(), func(err error) bool { return !IsOnly[E](err) })
	case interface{ Unwrap() error }:
		return IsOnly[E](e.Unwrap())
	}
	return false
}

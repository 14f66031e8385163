package world

import (
	"errors"
	"fmt"
)

// A Skip says why a scenario cannot run on this backend.
type Skip string

func (s Skip) Error() string { return string(s) }

// A Usage is a mistake in a command's words. No negation excuses it.
type Usage string

func (u Usage) Error() string { return string(u) }

func usage(format string, args ...any) error { return Usage(fmt.Sprintf(format, args...)) }

// errOperands becomes a Usage that shows the command's synopsis.
var errOperands = errors.New("wrong operands")

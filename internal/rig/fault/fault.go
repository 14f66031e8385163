// Package fault makes calls go wrong on demand, the same way on every backend.
package fault

import (
	"maps"
	"regexp"
	"slices"
	"time"
)

// allTimes is the Times of a fault that never runs out.
const allTimes = 0

// A Fault is one armed `TARGET EFFECT [KEY=VALUE...]`, and how far it has come. The keys table explains its settings.
type Fault struct {
	Spec    string         `json:"spec"` // as it was written
	Target  string         `json:"target"`
	Effect  string         `json:"effect"`
	After   bool           `json:"after,omitempty"` // when=after
	Agent   string         `json:"agent,omitempty"`
	Argv    *regexp.Regexp `json:"argv,omitempty"`
	Cue     string         `json:"cue,omitempty"` // the target of after=
	Nth     int            `json:"nth"`
	Times   int            `json:"times"`
	Chance  float64        `json:"chance,omitempty"` // or 0, for a fault that is certain
	Seed    *uint64        `json:"seed,omitempty"`
	For     time.Duration  `json:"for,omitempty"`
	Stderr  string         `json:"stderr,omitempty"`
	Status  int            `json:"status"`
	Do      string         `json:"do,omitempty"`
	MayFail bool           `json:"may_fail,omitempty"` // want=any
	Dir     string         `json:"dir,omitempty"`      // where it was armed, which is where Do runs

	CuesLeft   int       `json:"cues_left,omitempty"` // how many calls of Cue must still come
	Seen       int       `json:"seen"`                // how many calls have matched
	Fired      int       `json:"fired"`               // how many of those it hit
	FirstFired time.Time `json:"first_fired,omitzero"`
}

// A Call is what a fault wraps. Each backend has its own.
type Call interface {
	// Run makes the call, and holds its output back.
	Run() Reply
	// Wait blocks for d, or for ever if d is 0. It reports false if the caller gave up meanwhile.
	Wait(d time.Duration) bool
	// Crash kills the server that the call is for.
	Crash()
	// Do runs a race's tmux command or shell line, past any fault, and journals it.
	Do(race *Fault)
	// Linger keeps the caller's pipes open for d after the call has ended.
	Linger(d time.Duration)
}

// A Reply is what the caller gets.
type Reply struct {
	Stdout []byte
	Stderr []byte
	Status int
}

// An effect is one way to go wrong. Each has a file of its own.
type effect struct {
	help  string // for the reference
	after bool   // the default of when=
	// lasts says that for= is how long the effect takes, and not how long the fault stays armed.
	lasts bool
	apply func(*Fault, Call) Reply
}

var effects = map[string]effect{
	"fail":   fail,
	"hang":   hang,
	"delay":  delay,
	"ignore": ignore,
	"garble": garble,
	"crash":  crash,
	"race":   race,
	"linger": linger,
}

// Apply makes the call go wrong.
func (f *Fault) Apply(c Call) Reply { return effects[f.Effect].apply(f, c) }

// runFirst makes the call if the effect comes after it. Its reply is lost.
func (f *Fault) runFirst(c Call) {
	if f.After {
		c.Run()
	}
}

// failure is the reply that stderr= and status= describe.
func (f *Fault) failure() Reply {
	if f.Stderr == "" {
		return Reply{Status: f.Status}
	}
	return Reply{Stderr: []byte(f.Stderr + "\n"), Status: f.Status}
}

// A Word is a target, effect or key, for the reference.
type Word struct {
	Name string
	Help string
}

// Effects lists the effects.
func Effects() (list []Word) {
	for _, name := range slices.Sorted(maps.Keys(effects)) {
		list = append(list, Word{Name: name, Help: effects[name].help})
	}
	return list
}

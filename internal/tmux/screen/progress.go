package screen

import (
	"strconv"
	"strings"
)

// A ProgressState is what kind of progress bar a program shows.
type ProgressState uint8

const indeterminate ProgressState = 3

var progressStates = [...]string{"hidden", "normal", "error", indeterminate: "indeterminate", "paused"}

func (s ProgressState) String() string { return progressStates[s] }

// Progress is what a program has said of its work with OSC 9;4.
type Progress struct {
	State   ProgressState
	Percent int
}

// Progress returns the program's progress bar.
func (s *Screen) Progress() Progress { return s.progress }

// update takes 4;STATE or 4;STATE;PERCENT, and ignores anything else.
func (p *Progress) update(arg string) {
	rest, isProgress := strings.CutPrefix(arg, "4;")
	state, number, _ := strings.Cut(rest, ";")
	percent, err := strconv.ParseUint(number, 10, 8)
	if !isProgress || len(state) != 1 || state < "0" || state > "4" || number != "" && (err != nil || percent > 100) {
		return
	}
	p.State = ProgressState(state[0] - '0')
	if number != "" && p.State != indeterminate {
		p.Percent = int(percent)
	}
}

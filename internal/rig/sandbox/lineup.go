package sandbox

import (
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
)

// Lineup returns the sandbox's `engine` lines.
func (d *Dir) Lineup() (lineup.Lineup, error) { return read[lineup.Lineup](d.Path(enginesFile)) }

// ChangeLineup changes them, for every process of the sandbox.
func (d *Dir) ChangeLineup(change func(*lineup.Lineup)) error {
	return update(d.Path(enginesFile), change)
}

// AddEngine adds a line for later launches, and puts its program on the PATH.
func (d *Dir) AddEngine(l lineup.Line) error {
	if err := d.ChangeLineup(func(u *lineup.Lineup) { u.Add(l) }); err != nil {
		return err
	}
	return d.AddShim(l.Program)
}

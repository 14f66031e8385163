package runtime

import (
	"context"
	"math"
	"strings"
)

// Each tiled pane gets at least this much room while nobody is attached.
const tileCols, tileRows = 80, 24

// Tile gathers a team's agents into one window, and returns them by name. Their
// handles keep working, and tiling again is harmless.
func (r *Runtime) Tile(ctx context.Context, team string) ([]*Agent, error) {
	o := r.begin(ctx, "tile", team)
	if err := checkName("team", team); err != nil {
		return nil, o.failedBy(ErrInvalid, err)
	}
	s, err := o.survey(survey{})
	if err != nil {
		return nil, err
	}
	var agents []*Agent
	var first *entry
	var home *look
	var joins []command
	for i, rec := range s.recs {
		l := s.looks[i]
		if rec.Spec.Team != team || l.gone && l.blind == nil {
			continue
		} else if l.blind != nil {
			return nil, l.blind
		}
		agents = append(agents, &Agent{runtime: r, name: rec.Name, id: rec.ID})
		if first == nil {
			first = rec
			home = l
		} else if l.window != home.window {
			// Laying out after each join keeps room for the next.
			join := o.guarded(rec.Pane, owns(rec), []command{{"join-pane", "-d", "-s", rec.Pane, "-t", first.Pane}})
			joins = append(joins,
				o.guarded(first.Pane, owns(first), []command{join, {"select-layout", "-t", first.Pane, "tiled"}}))
		}
	}
	if first == nil {
		return nil, o.failed(ErrGone, "the team has no agents")
	}
	prepare := []command{{"select-layout", "-t", first.Pane, "tiled"}}
	if side := int(math.Ceil(math.Sqrt(float64(home.windowPanes + len(joins))))); joins != nil && home.viewers == 0 {
		prepare = append(
			resize(first.Pane, max(side*(tileCols+1), defaultCols), max(side*(tileRows+1), defaultRows)),
			prepare...)
	}
	o.dispatch = PossiblyExecuted
	out, err := o.script(append([]command{o.guarded(first.Pane, owns(first), prepare)}, joins...))
	if err != nil {
		return nil, o.unknownBy(ErrTmux, err)
	}
	if strings.Count(out, o.mark+" done\n") != 1+2*len(joins) {
		return nil, o.unknown(ErrTmux, "not every pane was seen to move; tiling again is harmless")
	}
	return agents, nil
}

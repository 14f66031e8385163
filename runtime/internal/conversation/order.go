package conversation

import "slices"

// mostOvertakers bounds the events that are kept in case their prompt follows. Only a short turn overtakes it.
const mostOvertakers = 64

// promptFirst mends the start of a record in which a quick answer was written before its prompt, as Claude Code does
// while it creates the file. At the first prompt it starts anew, and repeats the events that are younger than that.
func promptFirst(parse parser) parser {
	var early []event
	settled := false
	return func(row []byte) ([]event, error) {
		events, err := parse(row)
		if settled || len(events) == 0 {
			return events, err
		}
		at := timeOf(row)
		if !slices.ContainsFunc(events, func(e event) bool { return e.kind == began }) {
			for _, e := range events {
				e.at = at
				early = append(early, e)
			}
			settled = len(early) > mostOvertakers
			return events, err
		}
		settled = true
		// A prompt that waited for a turn of its own is stamped when that begins, so the turn before it is older.
		overtakers := slices.DeleteFunc(early, func(e event) bool { return at.IsZero() || !e.at.After(at) })
		if len(overtakers) == 0 {
			return events, err
		}
		return slices.Concat([]event{{kind: restart}}, events, overtakers), err
	}
}

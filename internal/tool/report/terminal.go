package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// maxFrames is about how many screens the page keeps of one terminal. Its asciicast has everything.
const maxFrames = 400

type pane struct {
	Name   string  `json:"name"`
	Cast   string  `json:"cast"`
	Frames []frame `json:"frames"`
}

// A frame is a screen, as the rows that differ from the frame before.
type frame struct {
	Time float64 `json:"time"`
	web.View
	Changed map[int]int `json:"changed"` // places in page.Rows
}

func (p *page) frames(changes []journal.Change, c clock) []frame {
	screen := screen.New(screen.Options{Cols: 80, Rows: 24, HistoryLimit: 2000})
	frames := []frame{}
	var differ web.Differ
	skipped := 0
	for i, change := range changes {
		if change.Cols > 0 {
			screen.Resize(change.Cols, change.Rows)
		}
		_, _ = screen.Write(change.Output)
		if i+1 < len(changes) {
			next := changes[i+1].Time
			atOutcome := !change.Time.After(c.ended) && next.After(c.ended)
			skipped++
			if !atOutcome && (skipped <= len(changes)/maxFrames || next.Equal(change.Time)) {
				continue
			}
		}
		skipped = 0
		f := frame{Time: c.at(change.Time), View: web.ViewOf(screen), Changed: map[int]int{}}
		changed := differ.Changed(screen)
		for _, y := range slices.Sorted(maps.Keys(changed)) {
			f.Changed[y] = p.rowNumber(changed[y])
		}
		frames = append(frames, f)
	}
	return frames
}

func (p *page) rowNumber(row []web.Span) int {
	key := fmt.Sprintf("%#v", row)
	n, ok := p.rowNumbers[key]
	if !ok {
		n = len(p.Rows)
		p.rowNumbers[key] = n
		p.Rows = append(p.Rows, row)
	}
	return n
}

// asciicast returns a recording in version 2 of asciinema's format.
func asciicast(title string, changes []journal.Change) []byte {
	first := journal.Change{Cols: 80, Rows: 24}
	if len(changes) > 0 {
		first.Time = changes[0].Time
		if changes[0].Cols > 0 {
			first = changes[0]
		}
	}
	var out bytes.Buffer
	lines := json.NewEncoder(&out)
	lines.SetEscapeHTML(false)
	line := func(v any) { _ = lines.Encode(v) } // these values always encode
	line(map[string]any{"version": 2, "width": first.Cols, "height": first.Rows, "title": title})

	var text []byte // JSON cannot hold half a character, so that waits for the rest
	for i, change := range changes {
		seconds := change.Time.Sub(first.Time).Seconds()
		if change.Cols > 0 && i > 0 {
			line([]any{seconds, "r", fmt.Sprintf("%dx%d", change.Cols, change.Rows)})
		}
		text = append(text, change.Output...)
		if n := wholeCharacters(text); n > 0 {
			line([]any{seconds, "o", string(text[:n])})
			text = text[n:]
		}
	}
	return out.Bytes()
}

// wholeCharacters returns the length of text without a last character that is cut off.
func wholeCharacters(text []byte) int {
	for i := max(len(text)-utf8.UTFMax, 0); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// An asciicast is a recording in version 2 of asciinema's format.
type asciicast struct {
	bytes.Buffer
	start time.Time
	cols  int
	rows  int
	blank bool   // nothing has been printed
	rest  []byte // JSON cannot hold half a character, so that waits for the rest
}

func newAsciicast(title string, changes []tape.Change) *asciicast {
	a := &asciicast{cols: 80, rows: 24, blank: true}
	if len(changes) > 0 {
		a.start = changes[0].Time
		a.cols, a.rows = changes[0].Cols, changes[0].Rows
	}
	a.line(map[string]any{"version": 2, "width": a.cols, "height": a.rows, "title": title})
	return a
}

func (a *asciicast) line(value any) {
	lines := json.NewEncoder(a)
	lines.SetEscapeHTML(false)
	_ = lines.Encode(value) // these values always encode
}

// add takes a change, and the screen that it left.
func (a *asciicast) add(c tape.Change, after *screen.Screen) {
	const reset = "\x1bc"
	seconds := c.Time.Sub(a.start).Seconds()
	if c.Cols > 0 && (c.Cols != a.cols || c.Rows != a.rows) {
		a.cols, a.rows = c.Cols, c.Rows
		a.line([]any{seconds, "r", fmt.Sprintf("%dx%d", c.Cols, c.Rows)})
	}
	switch c.Kind {
	case tape.Gap:
		a.line([]any{seconds, "m", "gap"})
		a.rest = []byte(reset + "[not recorded]")
	case tape.Still, tape.Sample:
		if a.blank && strings.TrimSpace(after.Text()) == "" {
			return
		}
		a.rest = after.Paint([]byte(reset), 0) // its history was only for the redactor
	default:
		a.rest = append(a.rest, c.Output...)
	}
	if n := wholeCharacters(a.rest); n > 0 {
		a.line([]any{seconds, "o", string(a.rest[:n])})
		a.rest = a.rest[n:]
		a.blank = false
	}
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

// The folders of a report's casts, and of those that wait for its page to be written.
const (
	casts      = "casts"
	draftCasts = casts + "/.draft"
)

// replaceCasts puts the drafts in place of an earlier report's, which may hold what this run's redactor does not know.
func replaceCasts(dir string) error {
	var errs []error
	old, _ := os.ReadDir(filepath.Join(dir, casts)) // most often there is no such folder
	for _, file := range old {
		if path := filepath.Join(dir, casts, file.Name()); file.Type().IsRegular() && isOurCast(path) {
			errs = append(errs, os.Remove(path))
		}
	}
	drafts, _ := os.ReadDir(filepath.Join(dir, draftCasts)) // a run may have no pane
	for _, file := range drafts {
		errs = append(errs, os.Rename(filepath.Join(dir, draftCasts, file.Name()), filepath.Join(dir, casts, file.Name())))
	}
	return errors.Join(errs...)
}

// isOurCast knows a cast by its header, whose keys asciinema itself writes in another order.
func isOurCast(path string) bool {
	const opening = `{"height":`
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(opening))))
	return strings.HasSuffix(path, ".cast") && string(head) == opening
}

package tape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Shelf keeps lists of changes by name. It fails quietly, since only a replay would miss anything.
type Shelf interface {
	// Append does not keep the change's Output.
	Append(list string, c Change)
	Remove(list string)
	Read(list string) []Change
	Lists() []string
}

// A terminal's lists are NAME.facts and, for each reel, NAME.NUMBER.whole and NAME.NUMBER.stills.
func factsOf(name string) string            { return name + ".facts" }
func wholeOf(name string, reel int) string  { return fmt.Sprintf("%s.%d.whole", name, reel) }
func stillsOf(name string, reel int) string { return fmt.Sprintf("%s.%d.stills", name, reel) }

// ReadAll returns the terminals on a shelf.
func ReadAll(shelf Shelf) []Terminal {
	reels := map[string][]int{}
	for _, list := range shelf.Lists() {
		name, rest, _ := strings.Cut(list, ".")
		number, _, _ := strings.Cut(rest, ".")
		if reel, err := strconv.Atoi(number); err == nil {
			reels[name] = append(reels[name], reel)
		}
	}
	var terminals []Terminal
	for _, name := range slices.Sorted(maps.Keys(reels)) {
		slices.Sort(reels[name])
		if changes := splice(shelf, name, slices.Compact(reels[name])); changes != nil {
			terminals = append(terminals, Terminal{Name: name, Changes: changes, Facts: shelf.Read(factsOf(name))})
		}
	}
	return terminals
}

// splice joins what is left of a terminal's reels.
func splice(shelf Shelf, name string, reels []int) (changes []Change) {
	lastWhole := -2
	for _, reel := range reels {
		whole := shelf.Read(wholeOf(name, reel))
		if whole == nil {
			changes = append(changes, shelf.Read(stillsOf(name, reel))...)
			continue
		}
		if reel == lastWhole+1 {
			whole = whole[1:] // its opening still says nothing new
		}
		changes = append(changes, whole...)
		lastWhole = reel
	}
	return changes
}

// CloseAll records the end of the panes of a server that was killed, and so could not.
func CloseAll(shelf Shelf, serverPid int, now time.Time) {
	for _, list := range shelf.Lists() {
		if strings.HasPrefix(list, fmt.Sprintf("server%d-", serverPid)) && strings.HasSuffix(list, factsOf("")) {
			shelf.Append(list, Change{Time: now, Kind: Closed})
		}
	}
}

// PaneName is the name of a pane's terminal.
func PaneName(serverPid int, started time.Time, pane int) string {
	return fmt.Sprintf("server%d-%d-%06d", serverPid, started.Unix(), pane)
}

// Memory is a Shelf for one thread.
type Memory map[string][]Change

// Append implements Shelf.
func (m Memory) Append(list string, c Change) {
	c.Output = slices.Clone(c.Output)
	m[list] = append(m[list], c)
}

// Remove implements Shelf.
func (m Memory) Remove(list string) { delete(m, list) }

// Read implements Shelf.
func (m Memory) Read(list string) []Change { return slices.Clone(m[list]) }

// Lists implements Shelf.
func (m Memory) Lists() []string { return slices.Collect(maps.Keys(m)) }

// A Folder is a Shelf that processes share. It is the path of a folder that exists.
type Folder string

func (f Folder) path(list string) string { return filepath.Join(string(f), list) }

// Append implements Shelf.
func (f Folder) Append(list string, c Change) {
	if file, err := os.OpenFile(f.path(list), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_ = json.NewEncoder(file).Encode(c) // it is one write, and Read notices a line that is cut short
		_ = file.Close()
	}
}

// Remove implements Shelf.
func (f Folder) Remove(list string) { _ = os.Remove(f.path(list)) }

// Read implements Shelf. What a full disk has damaged becomes a Gap.
func (f Folder) Read(list string) (changes []Change) {
	data, _ := os.ReadFile(f.path(list))
	for line := range bytes.Lines(data) {
		var c Change
		if json.Unmarshal(line, &c) == nil {
			changes = append(changes, c)
		} else if changes != nil && bytes.HasSuffix(line, []byte{'\n'}) { // a last line may be on its way
			changes = append(changes, Change{Time: changes[len(changes)-1].Time.Add(time.Microsecond), Kind: Gap})
		}
	}
	return changes
}

// Lists implements Shelf.
func (f Folder) Lists() (lists []string) {
	entries, _ := os.ReadDir(string(f))
	for _, entry := range entries {
		lists = append(lists, entry.Name())
	}
	return lists
}

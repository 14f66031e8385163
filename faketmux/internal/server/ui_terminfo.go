package server

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
)

// systemTerminfo lists where ncurses looks for a terminal's description, after the environment's folders.
var systemTerminfo = []string{"/etc/terminfo", "/lib/terminfo", "/usr/share/terminfo"}

// describesAutoMargin reads the capability am from the terminfo database. A terminal that is not there has it.
func (c *Client) describesAutoMargin() bool {
	// A compiled entry is a header, the terminal's names, and a byte for each boolean, of which am is the second.
	const headerSize, amIndex = 12, 1
	getenv := c.caller.Getenv
	name := getenv("TERM")
	own := []string{getenv("TERMINFO"), getenv("HOME") + "/.terminfo"}
	own = append(own, filepath.SplitList(getenv("TERMINFO_DIRS"))...)
	for _, folder := range slices.Concat(without(own, ""), systemTerminfo) {
		for _, initial := range []string{name[:1], fmt.Sprintf("%x", name[0])} {
			entry, _ := c.srv.sys.ReadFile(folder + "/" + initial + "/" + name)
			if len(entry) < headerSize {
				continue
			}
			at := headerSize + int(binary.LittleEndian.Uint16(entry[2:])) + amIndex
			return binary.LittleEndian.Uint16(entry[4:]) > amIndex && at < len(entry) && entry[at] == 1
		}
	}
	return true
}

// hasAutoMargin reports whether the terminal's last cell can be drawn without scrolling it.
func (c *Client) hasAutoMargin() bool {
	has := c.terminal.autoMargin
	for _, override := range c.srv.serverOpts.Items("terminal-overrides") {
		capabilities := strings.Split(override.Text, ":")
		if !libc.Match(capabilities[0], c.caller.Getenv("TERM")) {
			continue
		}
		for _, capability := range capabilities[1:] {
			if capability == "am" || capability == "am@" {
				has = capability == "am"
			}
		}
	}
	return has
}

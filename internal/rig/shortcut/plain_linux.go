package shortcut

import (
	"os"
	"strconv"
	"syscall"
	"unicode/utf8"
)

// longestCall is well under the size at which tmux's client refuses a command line.
const longestCall = 16000

// socketOf returns the socket of a plain call, or "" for any other. A plain call has a command, only common
// flags and printable arguments, and neither it nor its environment names anything outside the folder of sockets.
func socketOf(args []string, getenv func(string) string, sockets string) string {
	inside := func(path string) bool { return hasPrefix(path, sockets+"/") && index(path, "..") < 0 }
	current := getenv("TMUX")
	if comma := index(current, ","); comma >= 0 {
		current = current[:comma]
	}
	if !arePlain(args) || getenv("TMUX_TMPDIR") != sockets || getenv("HOME") == "" || current != "" && !inside(current) {
		return ""
	}
	var socket, label string
	for len(args) > 1 && hasPrefix(args[0], "-") {
		word := args[0]
		args = args[1:]
		if word == "-u" || word == "-2" {
			continue
		}
		flag := word[:min(2, len(word))]
		value := word[min(2, len(word)):]
		if value == "" {
			value = args[0]
			args = args[1:]
		}
		switch flag {
		case "-f":
		case "-S":
			socket = value
		case "-L":
			label = value
		default:
			return ""
		}
	}
	if socket == "" && label == "" {
		socket = current
		label = "default"
	}
	if socket == "" {
		folder := sockets + "/tmux-" + strconv.Itoa(os.Getuid())
		var info syscall.Stat_t
		if syscall.Lstat(folder, &info) == nil && info.Mode == syscall.S_IFDIR|0o700 {
			socket = folder + "/" + label
		}
	}
	if len(args) == 0 || hasPrefix(args[0], "-") || !inside(socket) {
		return ""
	}
	return socket
}

func arePlain(args []string) bool {
	size := 0
	for _, arg := range args {
		size += len(arg) + 1
		for _, c := range arg {
			if c < ' ' && c != '\t' && c != '\n' || c == '\u2028' || c == '\u2029' || c == utf8.RuneError {
				return false
			}
		}
	}
	return size < longestCall
}

// appendQuoted writes a plain argument as encoding/json does.
func appendQuoted(line []byte, arg string) []byte {
	escapes := [256]byte{'"': '"', '\\': '\\', '\t': 't', '\n': 'n'}
	line = append(line, '"')
	for _, c := range []byte(arg) {
		if escapes[c] != 0 {
			line = append(line, '\\')
			c = escapes[c]
		}
		line = append(line, c)
	}
	return append(line, '"')
}

func hasPrefix(s, prefix string) bool { return len(s) >= len(prefix) && s[:len(prefix)] == prefix }
func hasSuffix(s, suffix string) bool { return hasPrefix(s[max(len(s)-len(suffix), 0):], suffix) }

func index(s, part string) int {
	for i := range len(s) {
		if hasPrefix(s[i:], part) {
			return i
		}
	}
	return -1
}

package shortcut

import (
	"os"
	"strconv"
	"syscall"
)

// longestCall is well under the size at which tmux's client refuses a command line.
const longestCall = 16000

// socketOf returns the socket of a plain call, or "" for any other. A plain call has a command, only common
// flags and ASCII arguments, and neither it nor its environment names anything outside the folder of sockets.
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
		flag := args[0]
		switch args = args[1:]; flag {
		case "-u", "-2":
		case "-f":
			args = args[1:]
		case "-S":
			socket, args = args[0], args[1:]
		case "-L":
			label, args = args[0], args[1:]
		default:
			return ""
		}
	}
	if socket == "" && label == "" {
		socket, label = current, "default"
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
		for _, c := range []byte(arg) {
			if c > '~' || c < ' ' && c != '\t' && c != '\n' {
				return false
			}
		}
	}
	return size < longestCall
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

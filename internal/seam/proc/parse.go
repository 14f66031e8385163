package proc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ParseStat reads one line of Linux's /proc/PID/stat, as proc_pid_stat(5) lays
// it out. Start times count from boot, so boot tells one boot from the next.
func ParseStat(line, boot string) (Info, error) {
	// The name may itself hold spaces and brackets.
	open := strings.IndexByte(line, '(')
	end := strings.LastIndexByte(line, ')')
	const state, parent, session, threads, start = 0, 1, 3, 17, 19
	fields := strings.Fields(line[end+1:])
	if open < 0 || end < open || len(fields) <= start {
		return Info{}, fmt.Errorf("malformed process status %q", line)
	}
	// A process whose first thread has ended looks like a zombie while the others run on.
	if fields[state] == "X" || fields[state] == "Z" && fields[threads] == "1" {
		return Info{}, ErrGone
	}
	info := Info{ID: ID{Start: boot + "+" + fields[start]}, Name: line[open+1 : end]}
	var errs [3]error
	info.Pid, errs[0] = strconv.Atoi(strings.TrimSpace(line[:open]))
	info.Parent, errs[1] = strconv.Atoi(fields[parent])
	info.Session, errs[2] = strconv.Atoi(fields[session])
	return info, errors.Join(errs[:]...)
}

// parseProcArgs reads macOS's kern.procargs2: the argument count, the
// executable's path, padding, the arguments, and then the environment.
func parseProcArgs(data []byte) (argv, env []string, err error) {
	const countSize = 4
	if len(data) < countSize {
		return nil, nil, errors.New("kern.procargs2 is too short")
	}
	count := int(binary.NativeEndian.Uint32(data))
	_, rest, _ := bytes.Cut(data[countSize:], []byte{0})
	words := splitNul(bytes.TrimLeft(rest, "\x00"))
	if len(words) < count {
		return nil, nil, errors.New("kern.procargs2 is cut short")
	}
	for _, word := range words[count:] {
		if word == "" {
			break // the loader's own strings follow
		}
		env = append(env, word)
	}
	return words[:count], env, nil
}

func splitNul(data []byte) []string {
	if len(data) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(data), "\x00"), "\x00")
}

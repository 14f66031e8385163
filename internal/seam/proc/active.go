package proc

import (
	"bytes"
	"os"
	"strconv"
)

// Active reports whether a process is running or waiting for a disk, and not for input, a child or a timer.
// Only Linux tells.
func Active(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
	return bytes.HasPrefix(afterName, []byte(" R")) || bytes.HasPrefix(afterName, []byte(" D"))
}

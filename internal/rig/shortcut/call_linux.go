package shortcut

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"github.com/tmuxsim/tmuxsim/internal/seam/seqfile"
	"github.com/tmuxsim/tmuxsim/internal/tmux/wire"
)

func init() {
	root := os.Getenv(SandboxVariable)
	if root == "" || len(os.Args) == 0 || !hasSuffix("/"+os.Args[0], "/tmux") || os.Getenv(wire.ServerVariable) != "" {
		return
	}
	self, _ := os.Executable()
	sockets, err := os.Readlink(root + "/" + Permit)
	if err != nil || self != root+"/bin/tmux" {
		return
	}
	if fd, ok := connect(socketOf(os.Args[1:], os.Getenv, sockets), sockets); ok {
		converse(fd, root+"/"+Journal)
	}
}

// connect reaches a fake server that is already running.
func connect(socket, sockets string) (fd int, ok bool) {
	if socket == "" {
		return -1, false
	}
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return -1, false
	}
	if syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket}) == nil {
		peer, _ := syscall.Getpeername(fd)
		if address, ok := peer.(*syscall.SockaddrUnix); ok && hasPrefix(address.Name, wire.Brand(sockets)) {
			return fd, true
		}
	}
	syscall.Close(fd)
	return -1, false
}

// converse ends the process, unless the server asks for more than printing. Then the real client carries on.
func converse(fd int, journal string) {
	write(fd, wire.Message{Kind: wire.Hello, Hello: caller()}.Append(nil))
	var received []byte
	for {
		m, size, err := wire.Parse(received)
		switch {
		case err == nil && size == 0:
			received = slices.Grow(received, max(4096, len(received)))
			if n, _ := syscall.Read(fd, received[len(received):cap(received)]); n > 0 {
				received = received[:len(received)+n]
				continue
			}
		case m.Kind == wire.Stdout:
			write(syscall.Stdout, m.Data)
			received = received[size:]
			continue
		case m.Kind == wire.Stderr:
			write(syscall.Stderr, m.Data)
			received = received[size:]
			continue
		case m.Kind == wire.Exit && m.Text == "":
			if seqfile.Append(journal, func(seq int64) []byte { return journalLine(seq, time.Now(), os.Args[1:], m.N) }) == nil {
				syscall.Exit(m.N)
			}
		}
		wire.Underway = &wire.Call{FD: fd, Received: received}
		return
	}
}

func caller() *wire.Caller {
	dir, _ := os.Getwd()
	c := &wire.Caller{Pid: os.Getpid(), Dir: cmp.Or(dir, os.Getenv("HOME")), Args: os.Args[1:], Env: os.Environ()}
	var size struct{ rows, cols, _, _ uint16 }
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, 0, syscall.TIOCGWINSZ,
		uintptr(unsafe.Pointer(&size))); errno == 0 {
		name, _ := os.Readlink("/proc/self/fd/0")
		c.Terminal = name
		c.Cols = int(size.cols)
		c.Rows = int(size.rows)
	}
	return c
}

// write gives up silently on an error, as tmux's client does.
func write(fd int, data []byte) {
	for len(data) > 0 {
		n, err := syscall.Write(fd, data)
		if errors.Is(err, syscall.EAGAIN) { // somebody made it non-blocking
			time.Sleep(time.Millisecond)
		} else if err != nil && !errors.Is(err, syscall.EINTR) {
			return
		}
		data = data[max(n, 0):]
	}
}

// journalLine is what the journal would write for the call.
func journalLine(seq int64, now time.Time, args []string, status int) []byte {
	line := strconv.AppendInt(append(make([]byte, 0, 512), seqfile.Opening...), seq, 10)
	line = append(now.UTC().AppendFormat(append(line, `,"time":"`...), time.RFC3339Nano), `","kind":"tmux","argv":[`...)
	for i, arg := range args {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendQuoted(line, arg)
	}
	return append(strconv.AppendInt(append(line, `],"exit":`...), int64(status), 10), "}\n"...)
}

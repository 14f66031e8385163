package client

import (
	"errors"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

// ErrStranger is the error of a socket on which someone else listens.
var ErrStranger = errors.New("that socket belongs to a server that was not started here")

// Dial connects to a fake server that has tempDir in place of /tmp. Any other listener is sent nothing.
func Dial(socket, tempDir string) (fd int, err error) {
	if len(socket) >= len(syscall.RawSockaddrUnix{}.Path) {
		return -1, syscall.ENAMETOOLONG
	}
	if socket[0] == '@' { // to tmux that is a file, and no abstract address
		socket = "./" + socket
	}
	fd, err = syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return -1, err
	}
	syscall.CloseOnExec(fd)
	if err := connect(fd, socket, wire.Brand(tempDir)); err != nil {
		syscall.Close(fd)
		return -1, err
	}
	return fd, nil
}

func connect(fd int, socket, brand string) error {
	var err error = syscall.EINTR
	for errors.Is(err, syscall.EINTR) {
		err = syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket})
	}
	if err != nil {
		return err
	}
	peer, err := syscall.Getpeername(fd)
	if err != nil {
		return err
	}
	if bound, ok := peer.(*syscall.SockaddrUnix); !ok || bound.Name[:min(len(brand), len(bound.Name))] != brand {
		return ErrStranger
	}
	return nil
}

// Write writes all of a text. It gives up silently on an error, as tmux's client does.
func Write[T string | []byte](fd int, text T) {
	for data := []byte(text); len(data) > 0; {
		n, err := syscall.Write(fd, data)
		if err != nil && !mayRetry(err, fd, writing) {
			return
		}
		data = data[max(n, 0):]
	}
}

// read returns 0 at the end, or on an error.
func read(fd int, buf []byte) int {
	for {
		if n, err := syscall.Read(fd, buf); err == nil || !mayRetry(err, fd, reading) {
			return max(n, 0)
		}
	}
}

// A direction is what a descriptor is awaited for.
type direction int

const (
	reading direction = iota
	writing
)

// mayRetry reports whether an error is a passing one. If somebody made the descriptor non-blocking, it waits first.
func mayRetry(err error, fd int, d direction) bool {
	if errors.Is(err, syscall.EAGAIN) {
		await(fd, d)
		return true
	}
	return errors.Is(err, syscall.EINTR)
}

// await blocks until one of the three standard descriptors is ready. It uses select: macOS cannot poll a terminal.
func await(fd int, d direction) (ready bool) {
	var sets [2]syscall.FdSet
	sets[d].Bits[0] = 1 << fd
	return !errors.Is(selectOn(fd+1, &sets[reading], &sets[writing]), syscall.EINTR)
}

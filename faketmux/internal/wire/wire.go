// Package wire is what the fake tmux's client and server say to each other.
//
// It may import nothing that needs package unicode, for the reason that package early gives.
package wire

import (
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"syscall"
)

// A Kind is a type of message.
type Kind uint8

// From the client.
const (
	Hello    Kind = iota + 1 // the first message, with a Caller
	Offer                    // in place of Hello, from a process that has neither checked for faults nor will journal
	Input                    // Data came from standard input
	InputEnd                 // standard input has ended, or for the reason in Text, the client has
	Resize                   // the terminal is N by M
	Result                   // of Read or Write: Data, or the error N
	Resumed                  // after Suspend or Lock
)

// From the server.
const (
	Stdout   Kind = iota + 32 // print Data
	Stderr                    // print Data
	Read                      // read the file Text, or "-"
	Write                     // write Data to the file Text, appending if N is 1
	Stream                    // start sending Input
	Attach                    // put the terminal in raw mode
	Suspend                   // give the terminal back, and stop
	Lock                      // give the terminal to the shell command Text for a while
	Exec                      // become the shell Text, running the command Data
	Exit                      // end with the status N; Text is the reason, and M has the Exit flags
	Declined                  // the answer to an Offer that the server will not take: nothing was done
)

// The flags of an Exit.
const (
	HangUpParent   = 1 << iota // send SIGHUP to the parent process
	AwaitBlankLine             // end only once input has had a blank line
	Recorded                   // the server has journaled the call
)

// StatusUnsupported is the exit status of a call that the fake cannot answer as tmux would.
const StatusUnsupported = 70

// UnsupportedPrefix starts what is printed with StatusUnsupported.
const UnsupportedPrefix = "tmuxsim: unsupported: "

// Brand starts the name that a fake server binds its socket to, before it moves it into place. It stands for the
// folder that the server has in place of /tmp, and so for its sandbox. A client reads the name back from the
// connection, and knows any other server without sending it a byte.
func Brand(tempDir string) string {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(tempDir))
	return ".tmuxsim-" + strconv.FormatUint(sum.Sum64(), 36) + "-"
}

// ServerVariable is set in the environment of a process that is to be a server.
// Its value is a Handover.
const ServerVariable = "TMUXSIM_TMUX_SERVER"

// IsServer reports whether this process was started as a server.
func IsServer() bool { return os.Getenv(ServerVariable) != "" }

// Handover tells a new server the descriptors of its first client and of the
// start-up lock (or -1), its socket's permissions, and its socket's path.
const Handover = "%d %d %o %q"

// EnterScreen and LeaveScreen take an attached client's terminal over, and give it back.
const (
	EnterScreen = "\x1b[?1049h\x1b[H\x1b[2J\x1b[?2004h"
	LeaveScreen = "\x1b[m\x1b[?1l\x1b>\x1b[?25h\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l" +
		"\x1b[?1004l\x1b[?2004l\x1b[H\x1b[2J\x1b[?1049l"
)

// MaxSize bounds one message, and so a file or a buffer. Taking one in costs the server five times that.
const MaxSize = 128 << 20

// A Message is one thing said. Its Kind says what the other fields mean.
type Message struct {
	Kind   Kind
	N      int
	M      int
	Text   string
	Data   []byte
	Caller *Caller // of a Hello or an Offer
}

// A Caller describes a client's process.
type Caller struct {
	Pid      int
	Dir      string
	Terminal string   // the path of standard input's terminal, if it is one
	Cols     int      // of that terminal
	Rows     int      // likewise
	Args     []string // without argv[0]
	Env      []string
}

// Getenv looks a variable up in the client's environment.
func (c *Caller) Getenv(name string) string {
	for _, entry := range c.Env {
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:]
		}
	}
	return ""
}

// Errno is the N of a Result that reports an error.
func Errno(err error) int {
	if errno, ok := errors.AsType[syscall.Errno](err); ok || err == nil {
		return int(errno)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return int(syscall.ENOENT)
	}
	return int(syscall.EIO)
}

// A message is a mark, its kind, four numbers (N, M and two lengths), Text and Data.
const (
	mark       = 0xf7
	headerSize = 2 + 4*4
)

// ErrGarbled is the error of bytes that are not a message.
var ErrGarbled = errors.New("garbled message")

// Append adds the message's bytes to b.
func (m Message) Append(b []byte) []byte {
	if c := m.Caller; c != nil {
		text := strconv.AppendInt(make([]byte, 0, 4096), int64(c.Pid), 10)
		for _, field := range slices.Concat([]string{strconv.Itoa(len(c.Args)), c.Dir, c.Terminal}, c.Args, c.Env) {
			text = append(append(text, 0), field...)
		}
		m.N = c.Cols
		m.M = c.Rows
		m.Text = string(text)
	}
	b = append(b, mark, byte(m.Kind))
	for _, n := range [...]int{m.N, m.M, len(m.Text), len(m.Data)} {
		b = append(b, byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
	}
	return append(append(b, m.Text...), m.Data...)
}

// Parse takes one message from the front of b, or none if it is not all there. Data points into b.
func Parse(b []byte) (m Message, size int, err error) {
	if len(b) > 0 && b[0] != mark {
		return m, 0, ErrGarbled
	}
	if len(b) < headerSize {
		return m, 0, nil
	}
	number := func(i int) int {
		n := b[2+4*i:]
		return int(n[0]&0x7f)<<24 | int(n[1])<<16 | int(n[2])<<8 | int(n[3])
	}
	textSize, dataSize := number(2), number(3)
	if textSize > MaxSize || dataSize > MaxSize {
		return m, 0, ErrGarbled
	}
	size = headerSize + textSize + dataSize
	if len(b) < size {
		return m, 0, nil
	}
	body := b[headerSize:size]
	m = Message{Kind: Kind(b[1]), N: number(0), M: number(1), Text: string(body[:textSize]), Data: body[textSize:]}
	if m.Kind == Hello || m.Kind == Offer {
		m.Caller, err = parseCaller(m)
	}
	return m, size, err
}

func parseCaller(m Message) (*Caller, error) {
	const fixed = 4 // the pid, the number of arguments, the directory and the terminal
	var fields []string
	for start, i := 0, 0; i <= len(m.Text); i++ {
		if i == len(m.Text) || m.Text[i] == 0 {
			fields = append(fields, m.Text[start:i])
			start = i + 1
		}
	}
	if len(fields) < fixed {
		return nil, ErrGarbled
	}
	pid, _ := strconv.Atoi(fields[0])
	args, err := strconv.Atoi(fields[1])
	if err != nil || args < 0 || args > len(fields)-fixed {
		return nil, ErrGarbled
	}
	return &Caller{
		Pid:      pid,
		Dir:      fields[2],
		Terminal: fields[3],
		Cols:     m.N,
		Rows:     m.M,
		Args:     fields[fixed : fixed+args],
		Env:      fields[fixed+args:],
	}, nil
}

// WriteFile carries out a Write.
func WriteFile(path string, data []byte, appending bool) error {
	flags := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	if appending {
		flags ^= os.O_TRUNC | os.O_APPEND
	}
	f, err := os.OpenFile(path, flags, 0o644)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

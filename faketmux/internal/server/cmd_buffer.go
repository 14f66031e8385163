package server

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// maxScratch is the most room that is kept from one capture-pane for the next.
const maxScratch = 64 << 10

// A buffer is a paste buffer.
type buffer struct {
	version   lang.Version // which decides how its sample is escaped
	name      string
	data      []byte
	created   time.Time
	number    int  // by Server.tick, which orders buffers of one moment
	automatic bool // it was named by the server, and counts towards buffer-limit
}

func (b *buffer) sample() string {
	const width = 200
	text := b.version.Escape(string(b.data[:min(width, len(b.data))]), 0)
	if len(b.data) > width || len(text) > width {
		return text[:width] + "..."
	}
	return text
}

func (s *Server) bufferNamed(name string) *buffer {
	return pick(s.buffers, func(b *buffer) bool { return b.name == name })
}

// topBuffer is the one that is used when none is named.
func (s *Server) topBuffer() *buffer {
	return pick(s.buffers, func(b *buffer) bool { return b.automatic || s.has(quirk.NewestBuffer) })
}

func (s *Server) notifyBuffer(what, name string) {
	if !s.has(quirk.BufferRenameRefused) {
		s.post(event{name: "paste-buffer-" + what, buffer: name})
	}
}

func (s *Server) removeBuffer(b *buffer) {
	if b != nil {
		s.buffers = without(s.buffers, b)
		s.notifyBuffer("deleted", b.name)
	}
}

func (s *Server) pushBuffer(name string, data []byte, automatic bool) {
	s.removeBuffer(s.bufferNamed(name))
	b := &buffer{version: s.version, name: name, data: data, created: s.sys.Now(), number: s.tick(), automatic: automatic}
	s.buffers = slices.Insert(s.buffers, 0, b)
	s.notifyBuffer("changed", name)
}

// addBuffer stores data under a new name, in place of the oldest such if there are too many.
func (s *Server) addBuffer(prefix string, data []byte) {
	if len(data) == 0 {
		return
	}
	automatic := filter(s.buffers, func(b *buffer) bool { return b.automatic })
	for i := len(automatic) - 1; i >= s.serverOpts.Number("buffer-limit")-1; i-- {
		s.removeBuffer(automatic[i])
	}
	name := ""
	for ; name == "" || s.bufferNamed(name) != nil; s.nextBuffer++ {
		name = prefix + strconv.Itoa(s.nextBuffer)
	}
	s.pushBuffer(name, data, true)
}

// store puts data in the buffer that -b names, or a new one.
func (c *call) store(data []byte) error {
	switch name, named := c.Lookup('b'); {
	case len(data) == 0:
		return nil
	case !named:
		c.srv.addBuffer("buffer", data)
	case name == "":
		return errors.New("empty buffer name")
	default:
		clean, err := c.srv.cleanName(name, "buffer")
		if err != nil {
			return err
		}
		c.srv.pushBuffer(clean, data, false)
	}
	if c.Has('w') && c.tc != nil {
		c.tc.setClipboard(data)
	}
	return nil
}

// bufferToRead is the one that -b names, or the top one, which may be nil.
func (c *call) bufferToRead() (*buffer, error) {
	name, named := c.Lookup('b')
	if !named {
		return c.srv.topBuffer(), nil
	}
	if b := c.srv.bufferNamed(name); b != nil {
		return b, nil
	}
	return nil, errors.New("no buffer " + name)
}

// bufferToChange is the one to delete or rename.
func (c *call) bufferToChange() (*buffer, error) {
	b, err := c.bufferToRead()
	if err != nil && !c.has(quirk.BufferFallsBack) {
		return nil, errors.New("unknown buffer: " + c.Get('b'))
	} else if err != nil {
		b = c.srv.topBuffer()
	}
	if b == nil {
		return nil, errors.New("no buffer")
	}
	return b, nil
}

func deleteBuffer(c *call) error {
	b, err := c.bufferToChange()
	c.srv.removeBuffer(b)
	return err
}

func setBuffer(c *call) error {
	switch old := c.srv.bufferNamed(c.Get('b')); {
	case c.Has('n'):
		return c.renameBuffer(c.Get('n'))
	case len(c.Args) == 0:
		return errors.New("no data specified")
	case old != nil && c.Has('a') && len(old.data)+len(c.Arg(0)) > wire.MaxSize:
		return c.srv.fileError(old.name, syscall.EFBIG)
	case old != nil && c.Has('a') && c.Arg(0) != "":
		return c.store(append(old.data, c.Arg(0)...))
	}
	return c.store([]byte(c.Arg(0)))
}

func (c *call) renameBuffer(name string) error {
	b, err := c.bufferToChange()
	if err != nil {
		return err
	}
	name, err = c.srv.cleanName(name, "buffer")
	switch other := c.srv.bufferNamed(name); {
	case err != nil:
		return err
	case name == "":
		return errors.New("new name is empty")
	case other != nil && c.has(quirk.BufferRenameRefused):
		return errors.New("buffer " + name + " already exists")
	case other != b:
		c.srv.removeBuffer(other)
		c.srv.notifyBuffer("deleted", b.name)
		c.srv.notifyBuffer("changed", name)
		b.name = name
		b.automatic = false
	}
	return nil
}

func loadBuffer(c *call) error {
	resume := c.wait()
	c.useFile(wire.Message{Kind: wire.Read, Text: c.expand(c.Arg(0))}, func(data []byte, err error) {
		if err == nil {
			err = c.store(data)
		}
		resume(err)
	})
	return nil
}

func saveBuffer(c *call) error {
	b, err := c.bufferToRead()
	if err != nil {
		return err
	} else if b == nil {
		return errors.New("no buffers")
	}
	m := wire.Message{Kind: wire.Write, Text: "-", Data: b.data}
	switch client := c.client; {
	case c.Name == "save-buffer":
		m.Text = c.expand(c.Arg(0))
	case client == nil:
	case client.control && c.has(quirk.NoControlMessages):
		client.print(c.srv.version.Escape(string(b.data), 0))
		return nil
	case client.control:
		client.writeLine(client.sanitize(string(b.data)))
		return nil
	case client.session != nil:
		client.print(string(b.data))
		return nil
	}
	if c.Has('a') {
		m.N = 1
	}
	resume := c.wait()
	c.useFile(m, func(_ []byte, err error) { resume(err) })
	return nil
}

func pasteBuffer(c *call) error {
	p := c.target.p
	if p.proc == nil && !c.has(quirk.PasteCrashes) {
		return errPaneExited
	}
	b, err := c.bufferToRead()
	if b == nil {
		return err
	}
	if !p.inputOff {
		if p.proc == nil && !p.empty {
			panic(crash{})
		}
		separator := "\r"
		if c.Has('r') {
			separator = "\n"
		}
		data := b.data
		if !c.Has('S') && !c.has(quirk.RawPaste) {
			data = libc.VisSafe(data)
		}
		data = bytes.ReplaceAll(data, []byte("\n"), []byte(c.GetOr('s', separator)))
		if c.Has('p') && p.mode() == nil && p.screen.Mode().Has(screen.BracketedPaste) {
			data = slices.Concat([]byte("\x1b[200~"), data, []byte("\x1b[201~"))
		}
		p.write(data)
	}
	if c.Has('d') {
		c.srv.removeBuffer(b)
	}
	return nil
}

// row reads -S or -E, which is ignored if it is not a number.
func (c *call) row(flag byte, dash, fallback int) int {
	switch c.Get(flag) {
	case "":
		return fallback
	case "-":
		return dash
	}
	if n, err := libc.Number(c.count(flag), libc.IntMin, math.MaxInt16); err == nil {
		return n
	}
	return fallback
}

func capturePane(c *call) error {
	grid := c.target.p.screen
	if m := c.target.p.mode(); c.Has('M') && !c.Has('a') && m.scrolls() {
		grid = m.copy.Screen
	}
	var data []byte
	switch pending := c.Has('P') && !c.Has('H'); {
	case pending && c.Has('C'):
		data = appendOctal(nil, grid.Pending())
	case pending:
		data = slices.Clone(grid.Pending())
	case c.Has('a') && !c.Has('q') && !grid.Mode().Has(screen.Alternate):
		return errors.New("no alternate screen")
	default:
		data = grid.Capture(c.srv.scratch[:0], screen.CaptureOptions{
			Start:          c.row('S', screen.FirstRow, 0),
			End:            c.row('E', screen.LastRow, screen.LastRow),
			Escapes:        c.Has('e'),
			Octal:          c.Has('C'),
			Join:           c.Has('J'),
			TrailingSpaces: c.Has('N'),
			WrittenOnly:    c.Has('T'),
			Hidden:         c.Has('a'),
			Numbers:        c.Has('L'),
			Flags:          c.Has('F'),
			Links:          c.Has('H'),
		})
		if cap(data) <= maxScratch {
			c.srv.scratch = data
		}
	}
	switch {
	case !c.Has('p'):
		return c.store(slices.Clone(data))
	case c.client == nil || c.client.attached && !c.client.control:
		return errors.New("can't write to client")
	}
	write(c.client, bytes.TrimSuffix(data, []byte("\n")))
	c.client.write("\n")
	return nil
}

// appendOctal escapes control bytes and backslashes.
func appendOctal(b, data []byte) []byte {
	for _, x := range data {
		if x < ' ' || x == '\\' {
			b = append(b, '\\', '0'+x>>6, '0'+x>>3&7, '0'+x&7)
		} else {
			b = append(b, x)
		}
	}
	return b
}

func clearHistory(c *call) error {
	p := c.target.p
	p.leaveModes()
	p.tape.Output([]byte(asClearHistory))
	p.screen.ClearHistory()
	if c.Has('H') {
		p.screen.ForgetLinks()
	}
	return nil
}

package server

import (
	"errors"
	"testing"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/playback"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A bareSystem has programs on terminals, and nothing else.
type bareSystem struct{ *playback.Machine }

func (s bareSystem) Spawn(p Program, l PaneListener) (tty.Process, error) {
	return s.Start(p.Command, l)
}
func (bareSystem) Shell(Script, tty.Listener) (Job, error) { return nil, errors.ErrUnsupported }
func (bareSystem) WriteFile(string, []byte, bool) error    { return errors.ErrUnsupported }
func (bareSystem) Glob(string) ([]string, error)           { return nil, nil }
func (bareSystem) IsExecutable(string) bool                { return true }
func (bareSystem) Hostname() string                        { return "host" }
func (bareSystem) User(string) User                        { return User{} }

type deafConn struct{}

func (deafConn) Send(wire.Message)    {}
func (deafConn) Backlog() (int, bool) { return 0, true }
func (deafConn) Close()               {}

// FuzzTyping types anything at an attached client of any size, and draws after each key. It must not panic or hang.
func FuzzTyping(f *testing.F) {
	for _, typed := range []string{
		"a\x02%\x02\"\x02z\x02q1\x02[\x1b[A\x00\x05\x17\x02]\x02t \x02w\x1b[B\r",
		"\x02:popup\rx\x03\x02<j\r\x02,é\x17\r\x02&y\x02?q\x02d",
		"\x1b[<0;3;2M\x1b[<32;9;3M\x1b[<0;9;3m\x1b[<64;1;1M\x1b[<2;2;9M\x1b[200~x\x1b[201~\x1b[O\x1b[27;5;13~\x1bx",
		"\x02:set status 3; set pane-border-status top; resizew -x 90 -y 30\r\x02\x1b[1;2C\x02 \x02x",
	} {
		f.Add([]byte(typed), uint8(30), uint8(9), uint8(lang.Latest))
	}
	f.Fuzz(func(_ *testing.T, typed []byte, cols, rows, version uint8) {
		machine := &playback.Machine{}
		caller := &wire.Caller{
			Dir: "/", Terminal: "/dev/tty", Cols: int(cols % 50), Rows: int(rows % 16),
			Args: []string{"new", ";", "set", "mouse", "on"}, Env: []string{"TERM=xterm"},
		}
		s := New(Config{
			Version: lang.Version(version) % (lang.Latest + 1),
			System:  bareSystem{machine},
			Starter: caller,
			Exit:    func() {},
		})
		c := s.Connect(deafConn{})
		c.Receive(wire.Message{Kind: wire.Hello, Caller: caller})
		machine.Programs[0].Output([]byte("one two\r\n日本 (three)\x1b[?1002h"))
		for i := range min(len(typed), 500) {
			stop(&c.terminal.cancelFrame)
			c.Receive(wire.Message{Kind: wire.Input, Data: typed[i : i+1]})
		}
	})
}

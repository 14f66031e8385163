package sim

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

func wakeOrder(seed uint64) (order string) {
	s := NewScheduler(seed)
	var waits []func()
	for task := range 6 {
		waits = append(waits, s.Go(func() {
			for range 5 {
				s.Sleep(time.Hour)
				order += fmt.Sprint(task)
			}
		}))
	}
	s.After(time.Minute, func() { order += "cancelled" })()
	for _, wait := range waits {
		wait()
	}
	return order + " " + s.Now().Sub(epoch).String()
}

func TestTheSeedDecidesTies(t *testing.T) {
	assert.Regexp(t, `^\d{30} 5h0m0s$`, wakeOrder(1))
	assert.Equal(t, wakeOrder(1), wakeOrder(1))
	assert.NotEqual(t, wakeOrder(1), wakeOrder(2))
}

type transcript struct{ strings.Builder }

func (s *transcript) Output(p []byte)   { s.Write(p) }
func (s *transcript) Exited(e tty.Exit) { fmt.Fprintf(s, "<%v>", e.Signal) }

func TestLineModeHoldsEchoesAndCuts(t *testing.T) {
	m := NewMachine(1)
	read := ""
	shown := new(transcript)
	m.Exec = func(p *Process) { p.OnInput = func(data []byte) { read += string(data) } }
	terminal, err := m.Start(tty.Command{Argv: []string{"head"}}, shown)
	require.NoError(t, err)
	m.Sleep(time.Second)

	terminal.Write([]byte("ab"))
	m.Sleep(time.Second)
	assert.Empty(t, read)
	assert.Equal(t, "ab", shown.String())

	terminal.Write([]byte(strings.Repeat("x", 5000) + "\r"))
	m.Sleep(time.Second)
	assert.Equal(t, "ab"+strings.Repeat("x", 4093)+"\n", read)
}

func TestHangupSparesOnlyTheDetached(t *testing.T) {
	m := NewMachine(1)
	var plain, detached *Process
	m.Exec = func(p *Process) {
		plain = p.Fork(p.Argv, nil, false)
		detached = p.Fork(p.Argv, nil, true)
	}
	terminal, err := m.Start(tty.Command{Argv: []string{"sh"}}, new(transcript))
	require.NoError(t, err)
	m.Sleep(time.Second)
	terminal.Hangup()
	m.Sleep(time.Second)

	table, _ := m.Processes()
	assert.Equal(t, []proc.Info{detached.Info}, table)
	assert.Equal(t, 1, detached.Parent)
	m.Stranger(plain.Pid)
	assert.ErrorIs(t, m.Signal(plain.ID, syscall.SIGKILL), proc.ErrGone)
}

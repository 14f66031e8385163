package proc

import (
	"bufio"
	"encoding/binary"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseStat(t *testing.T) {
	const tail = " 7 42 40 0 -1 4194560 1 0 0 0 0 0 0 0 20 0 1 0 9876 1 1"
	info, err := ParseStat("42 (a) S (b) R"+tail, "boot")
	require.NoError(t, err)
	assert.Equal(t, Info{ID: ID{42, "boot+9876"}, Parent: 7, Session: 40, Name: "a) S (b"}, info)

	_, err = ParseStat("42 (a) Z"+tail, "boot")
	assert.ErrorIs(t, err, ErrGone)
	_, err = ParseStat("42 (a) S 7", "boot")
	assert.ErrorContains(t, err, "malformed")
}

func TestParseProcArgs(t *testing.T) {
	data := binary.NativeEndian.AppendUint32(nil, 3)
	data = append(data, "/bin/claude\x00\x00\x00claude\x00\x00A=argument\x00HOME=/h\x00K=v\x00\x00ptr_munge=1\x00"...)
	argv, env, err := parseProcArgs(data)
	require.NoError(t, err)
	assert.Equal(t, []string{"claude", "", "A=argument"}, argv)
	assert.Equal(t, []string{"HOME=/h", "K=v"}, env)

	_, _, err = parseProcArgs(data[:22])
	assert.Error(t, err)
}

func TestFamily(t *testing.T) {
	p := func(pid, parent, session int) Info { return Info{ID: ID{pid, "t"}, Parent: parent, Session: session} }
	root := p(10, 5, 10)
	child := p(11, 10, 10)
	orphan := p(12, 1, 10)
	detached := p(13, 11, 13)
	itsOrphan := p(9, 1, 13)
	table := []Info{p(1, 0, 1), p(5, 1, 5), itsOrphan, root, child, orphan, detached, p(20, 5, 20)}

	assert.Equal(t, []Info{root, child, detached}, Descendants(table, root.ID))
	assert.ElementsMatch(t, []Info{root, child, orphan, detached, itsOrphan}, Family(table, root.ID))
	assert.Equal(t, []Info{child, detached, itsOrphan}, Family(table, child.ID), "its session's leader is a stranger")
	assert.Empty(t, Family(table, ID{10, "another start"}), "a reused pid is a stranger")
}

func TestSignalChecksIdentity(t *testing.T) {
	cmd := exec.Command("/bin/sh", "-c", "echo started; read line")
	cmd.Env = []string{"MARK=proc-test"}
	_, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	require.True(t, bufio.NewScanner(out).Scan())

	var system OS
	info, err := system.Process(cmd.Process.Pid)
	require.NoError(t, err)
	assert.Equal(t, os.Getpid(), info.Parent)
	table, err := system.Processes()
	require.NoError(t, err)
	assert.Contains(t, system.Marked(table, "MARK=proc-test"), info.Pid)

	assert.ErrorIs(t, system.Signal(ID{info.Pid, "another start"}, syscall.SIGKILL), ErrGone)
	for _, pid := range []int{1, 0, -1} {
		assert.ErrorContains(t, system.Signal(ID{Pid: pid}, 0), "refusing")
	}
	require.NoError(t, system.Signal(info.ID, syscall.SIGTERM))
	assert.ErrorContains(t, cmd.Wait(), "terminated")
	alive, err := Alive(system, info.ID)
	require.NoError(t, err)
	assert.False(t, alive)
}

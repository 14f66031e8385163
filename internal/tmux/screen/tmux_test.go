package screen_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	xterm "golang.org/x/term"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// barrier follows all output. It ends any open string and asks a question that
// streams do not, so its answer shows that tmux has drawn everything before it.
const barrier = "\x1b\\\x1b\\\x1b[>q"

// captures are the ways in which the two screens are read.
var captures = []struct {
	flags   string
	options screen.CaptureOptions
}{
	{"-eJ -S -", screen.CaptureOptions{Start: screen.FirstRow, End: screen.LastRow, Escapes: true, Join: true}},
	{"-eNC -S -2 -E 3", screen.CaptureOptions{Start: -2, End: 3, Escapes: true, TrailingSpaces: true, Octal: true}},
	{"-q", screen.CaptureOptions{End: screen.LastRow}},
	{"-aqe", screen.CaptureOptions{End: screen.LastRow, Hidden: true, Escapes: true}},
}

var modeFormats = []struct {
	name string
	mode screen.Mode
}{
	{"alternate_on", screen.Alternate},
	{"cursor_flag", screen.CursorVisible},
	{"insert_flag", screen.Insert},
	{"wrap_flag", screen.Wrap},
	{"origin_flag", screen.Origin},
	{"keypad_cursor_flag", screen.AppCursor},
	{
		"keypad_flag",
		screen.AppKeypad,
	},
	{"mouse_standard_flag", screen.MouseStandard},
	{"mouse_button_flag", screen.MouseButton},
	{"mouse_all_flag", screen.MouseAll},
	{"mouse_utf8_flag", screen.MouseUTF8},
	{"mouse_sgr_flag", screen.MouseSGR},
}

const stateFormat = "cursor %v,%v region %v-%v history %v title %v modes "

// onScreen plays a stream on our screen, and describes the result as realTmux.play does.
func onScreen(version string, st stream) string {
	var replies []byte
	s := screen.New(screen.Options{
		Cols: st.cols, Rows: st.rows, HistoryLimit: st.history, Quirks: screen.QuirksOf(version),
		Reply: func(p []byte) { replies = append(replies, p...) },
	})
	s.SetTitle("none")
	for _, step := range st.merged() {
		if step.cols > 0 {
			s.Resize(step.cols, step.rows)
		} else {
			s.WriteString(step.output + barrier)
		}
	}
	var out []byte
	for _, c := range captures {
		out = append(bytes.TrimSuffix(s.Capture(append(out, "= "+c.flags+"\n"...), c.options), []byte("\n")), '\n')
		if c.options.Hidden && !s.Mode().Has(screen.Alternate) {
			out = append(out, '\n')
		}
	}
	x, y := s.Cursor()
	top, bottom := s.ScrollRegion()
	out = fmt.Appendf(out, stateFormat, x, y, top, bottom, s.HistorySize(), s.Title())
	for _, f := range modeFormats {
		out = append(out, map[bool]byte{false: '0', true: '1'}[s.Mode().Has(f.mode)])
	}
	return describe(version, append(out, '\n'), replies)
}

func describe(version string, screens, replies []byte) string {
	return string(screens) + "replies " + strings.ReplaceAll(string(replies), barrierReply(version), "")
}

func barrierReply(version string) string { return "\x1bP>|tmux " + version + "\x1b\\" }

// realTmux is a private server of one version.
type realTmux struct {
	t       testing.TB
	version string
	bin     string
	dir     string
}

func startTmux(t testing.TB, version string) *realTmux {
	bin := testenv.Tmux(t, version)
	dir, err := os.MkdirTemp("", "term")
	require.NoError(t, err)
	r := &realTmux{t, version, bin, dir}
	t.Cleanup(func() {
		_, _ = r.run("kill-server")
		_ = os.RemoveAll(dir)
	})
	return r
}

func (r *realTmux) run(args ...string) ([]byte, error) {
	cmd := exec.Command(r.bin, append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(r.dir, "socket")}, args...)...)
	cmd.Env = []string{"LC_ALL=C.UTF-8", "PATH=" + os.Getenv("PATH")}
	return cmd.Output()
}

// A realPane is a pane whose terminal the test itself prints to and reads from.
type realPane struct {
	*realTmux
	id      string
	hold    *os.File
	tty     *os.File
	replies []byte
}

// newPane runs cat on a named pipe. Opening the pipe waits until tmux has set
// the terminal up, and closing it ends the pane.
func (r *realTmux) newPane(cols, rows, history int) *realPane {
	pipe := filepath.Join(r.dir, "pipe")
	require.NoError(r.t, syscall.Mkfifo(pipe, 0o600))
	defer os.Remove(pipe)
	out, err := r.run(strings.Fields(fmt.Sprintf(
		"start-server ; set -s exit-empty off ; set -g history-limit %d ; "+
			"new-session -dP -F #{pane_id},#{pane_tty} cat %s ; resize-window -x %d -y %d ; select-pane -T none",
		history, pipe, cols, rows))...)
	require.NoError(r.t, err)
	id, device, _ := strings.Cut(strings.TrimSpace(string(out)), ",")
	p := &realPane{realTmux: r, id: id}
	p.hold, err = os.OpenFile(pipe, os.O_WRONLY, 0)
	require.NoError(r.t, err)
	p.tty, err = os.OpenFile(device, os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(r.t, err)
	conn, err := p.tty.SyscallConn()
	require.NoError(r.t, err)
	require.NoError(r.t, conn.Control(func(fd uintptr) { _, err = xterm.MakeRaw(int(fd)) }))
	require.NoError(r.t, err)
	return p
}

func (p *realPane) close() {
	p.tty.Close()
	p.hold.Close()
}

// print returns once tmux has drawn the output.
func (p *realPane) print(output string) error {
	_ = p.tty.SetDeadline(time.Now().Add(time.Minute))
	_, err := p.tty.WriteString(output + barrier)
	buf := make([]byte, 4096)
	for had := len(p.replies); err == nil && !bytes.HasSuffix(p.replies[had:], []byte(barrierReply(p.version))); {
		var n int
		n, err = p.tty.Read(buf)
		p.replies = append(p.replies, buf[:n]...)
	}
	return err
}

// play runs a stream in a new pane. It fails if the stream crashes tmux.
func (r *realTmux) play(st stream) (string, error) {
	p := r.newPane(st.cols, st.rows, st.history)
	defer p.close()
	for _, step := range st.merged() {
		var err error
		if step.cols > 0 {
			_, err = r.run("resize-window", "-t", p.id, "-x", fmt.Sprint(step.cols), "-y", fmt.Sprint(step.rows))
		} else {
			err = p.print(step.output)
		}
		if err != nil {
			return "", err
		}
	}
	var args []string
	for _, c := range captures {
		args = append(args, "display-message", "-p", "= "+c.flags, ";", "capture-pane", "-p", "-t", p.id)
		args = append(append(args, strings.Fields(c.flags)...), ";")
	}
	format := fmt.Sprintf(stateFormat, "#{cursor_x}", "#{cursor_y}", "#{scroll_region_upper}", "#{scroll_region_lower}",
		"#{history_size}", "#{pane_title}")
	for _, f := range modeFormats {
		format += "#{" + f.name + "}"
	}
	out, err := r.run(append(args, "display-message", "-p", "-t", p.id, format)...)
	return describe(r.version, out, p.replies), err
}

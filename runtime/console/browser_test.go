//go:build linux || darwin

package console_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web/webtest"
	"github.com/tmuxsim/tmuxsim/runtime/console"
)

func TestPageInChromium(t *testing.T) {
	script := webtest.InChromium(t, "session.js")
	service := newService(t, console.Config{})
	session := start(t, service, "main", shell(
		`seq 200; printf '\033]2;<b>title</b>\a\033[?2004h<img src=x><script>\n`+
			`\033[38;2;255;128;0morange\033[m \033[1;7mreverse\033[m\n日本\033[1m|\033[m\nabcd\033[1m|\033[m\n'; `+
			`stty raw -echo; printf 'ready\r\n'; exec cat -v`))
	size := script(t, serve(t, service, console.HandlerConfig{})+"/?token=t")
	assert.Equal(t, fmt.Sprintf("%d×%d\n", session.Info().Cols, session.Info().Rows), size)
}

// An xtermScreen is what tests/xterm.js prints.
type xtermScreen struct {
	Text   string
	Looks  [][][3]int // each cell's foreground, background and boldness
	Cursor [2]int
}

func describe(s *screen.Screen) xtermScreen {
	number := func(c screen.Color) int {
		if n, ok := c.Index(); ok {
			return int(n)
		} else if c == screen.Default {
			return -1
		}
		r, g, b := c.RGB()
		return int(r)<<16 | int(g)<<8 | int(b)
	}
	var d xtermScreen
	d.Cursor[0], d.Cursor[1] = s.Cursor()
	_, rows := s.Size()
	for y := range rows {
		var text string
		var looks [][3]int
		for _, c := range s.Row(y) {
			text += c.Text
			looks = append(looks, [3]int{number(c.Style.Fg), number(c.Style.Bg), int(c.Style.Attr & screen.Bold)})
		}
		d.Text = d.Text + strings.TrimRight(text, " ") + "\n"
		d.Looks = append(d.Looks, looks)
	}
	return d
}

func TestXtermShowsOurScreen(t *testing.T) {
	script := webtest.InNode(t, "xterm.js")
	const program = `stty -echo; read x; seq 500; printf '\033[?1049h\033[H\033[1;44m header 日本語 😀 \033[K\033[m` +
		`\033[3;9r\033[9H\033(0lqqk\033(B\n\033[38;2;1;2;3m\033[6n'
		for i in $(seq 300); do printf 'é\tline %d, which is long enough to wrap around the edge of the terminal\n' $i; done
		printf '\033[12;5H\033[91mfooter\033[2D'`
	for name, bufferSize := range map[string]int{"whole output": 0, "wrapped buffer": 1000} {
		t.Run(name, func(t *testing.T) {
			service := newService(t, console.Config{BufferSize: bufferSize})
			spec := shell(program)
			spec.Cols = 60
			spec.Rows = 12
			session := start(t, service, "main", spec)
			url := serve(t, service, console.HandlerConfig{}) + "/terminals/main?token=t"
			ours := join(t, url)
			go func() {
				if assert.Eventually(t, func() bool { return session.Info().Viewers == 2 }, time.Minute, time.Millisecond) {
					assert.NoError(t, ours.Type(t.Context(), "\r"))
				}
			}()
			early := script(t, "ws"+strings.TrimPrefix(url, "http"))
			late := script(t, "ws"+strings.TrimPrefix(url, "http"))
			require.NoError(t, ours.Until(deadline(t), ours.Exited))
			require.Contains(t, session.Screen(), "footer")

			for _, printed := range []string{early, late} {
				var got xtermScreen
				require.NoError(t, json.Unmarshal([]byte(printed), &got), printed)
				assert.Equal(t, describe(ours.Screen), got)
				assert.Equal(t, strings.Fields(session.Screen()), strings.Fields(got.Text))
			}
		})
	}
}

//go:build linux || darwin

package console_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/web/viewer"
	agentruntime "github.com/tmuxsim/tmuxsim/runtime"
	"github.com/tmuxsim/tmuxsim/runtime/console"
)

// serve mounts a bridge under a path, as a user's server would, and returns its URL.
func serve(t testing.TB, service *console.Service, c console.HandlerConfig) string {
	c.Token = "t"
	handler, err := console.NewHandler(service, c)
	require.NoError(t, err)
	server := httptest.NewServer(http.StripPrefix("/mounted", handler))
	t.Cleanup(server.Close)
	return server.URL + "/mounted"
}

func join(t testing.TB, url string) *viewer.Viewer {
	v, err := viewer.Dial(deadline(t), url, nil)
	require.NoError(t, err)
	t.Cleanup(v.Close)
	return v
}

func sees(t testing.TB, v *viewer.Viewer, text string) {
	require.NoError(t, v.Until(deadline(t), func() bool { return strings.Contains(v.Screen.Text(), text) }))
}

func TestNewHandlerRefuses(t *testing.T) {
	_, err := console.NewHandler(nil, console.HandlerConfig{})
	require.ErrorContains(t, err, "token")
	for _, origin := range []string{"*", "example.com", "https://*.example.com", "https://example.com/path"} {
		_, err := console.NewHandler(nil, console.HandlerConfig{Token: "t", AllowOrigins: []string{origin}})
		assert.ErrorContains(t, err, "write it as", origin)
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	service := newService(t, console.Config{})
	ctx := deadline(t)
	session := start(t, service, "main", shell("exec cat"))
	url := serve(t, service, console.HandlerConfig{})
	_, err := viewer.Dial(ctx, url+"/terminals/other?token=t", nil)
	assert.Equal(t, viewer.Refusal(http.StatusNotFound), err)

	v := join(t, url+"/terminals/main?token=t")
	for frame, want := range map[string]string{
		`ls`: "must be JSON",
		`{"type": "resize", "cols": 1e9, "rows": 1}`:  "must be JSON",
		`{"type": "resize", "cols": 1001, "rows": 1}`: "outside 1x1 to 1000x500",
		`{"type": "resize"}`:                          "size 0x0",
		`{"type": "dance"}`:                           "unknown message type",
	} {
		v.Errors = nil
		require.NoError(t, v.Send(ctx, frame))
		require.NoError(t, v.Until(ctx, func() bool { return v.Errors != nil }))
		assert.Contains(t, v.Errors[0], want)
	}
	_ = v.Type(ctx, strings.Repeat("x", 1<<20+1)) // the bridge may close before it is all sent
	assert.Equal(t, websocket.StatusMessageTooBig, websocket.CloseStatus(v.Until(ctx, v.Exited)))
	assert.Empty(t, session.Output())
}

func TestViewerLimit(t *testing.T) {
	service := newService(t, console.Config{})
	start(t, service, "main", shell("exec cat"))
	url := serve(t, service, console.HandlerConfig{}) + "/terminals/main?token=t"
	for range 64 {
		join(t, url)
	}
	_, err := viewer.Dial(deadline(t), url, nil)
	assert.Equal(t, viewer.Refusal(http.StatusServiceUnavailable), err)
}

func TestReadOnly(t *testing.T) {
	service := newService(t, console.Config{})
	ctx := deadline(t)
	session := start(t, service, "main", shell("exec cat"))
	for _, url := range []string{
		serve(t, service, console.HandlerConfig{}) + "/terminals/main?token=t&readonly=1",
		serve(t, service, console.HandlerConfig{}) + "/terminals/main?token=" + console.ReadOnlyToken("t"),
		serve(t, service, console.HandlerConfig{ReadOnly: true}) + "/terminals/main?token=t",
	} {
		v := join(t, url)
		require.NoError(t, v.Type(ctx, "refused"))
		require.NoError(t, v.Send(ctx, `{"type": "resize", "cols": 9, "rows": 9}`))
		require.NoError(t, v.Until(ctx, func() bool { return len(v.Errors) == 2 }))
	}
	_, err := session.Write([]byte("taken"))
	require.NoError(t, err)
	awaitScreen(t, session, "taken")
	assert.Equal(t, "taken", string(session.Output()))
	assert.Equal(t, 80, session.Info().Cols)
}

func TestLateViewerReplaysResizes(t *testing.T) {
	service := newService(t, console.Config{})
	session := start(t, service, "main", shell(`stty -echo; printf '\033[1;999Hright'; read x; printf '\033[5;999HX'`))
	awaitScreen(t, session, "ight")
	require.NoError(t, session.Resize(120, 10))
	_, err := session.Write([]byte("\r"))
	require.NoError(t, err)
	<-session.Done()

	v := join(t, serve(t, service, console.HandlerConfig{})+"/terminals/main?token=t")
	require.NoError(t, v.Until(deadline(t), v.Exited))
	assert.Equal(t, session.Screen(), v.Screen.Text())
}

func TestAgents(t *testing.T) {
	ctx := deadline(t)
	tmux := testenv.Tmux(t, "3.6a")
	agents, err := agentruntime.New(agentruntime.Config{Tmux: tmux, Private: true, StateDir: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, agents.Close(context.Background())) })
	_, err = agents.Spawn(ctx, "coder",
		agentruntime.Spec{Argv: []string{"sh", "-c", "echo hello; exec cat"}, Cols: 100, Rows: 30})
	require.NoError(t, err)
	t.Setenv("TMUX", agents.Socket()+",1,0")
	window := func() string {
		out, _ := exec.Command(tmux, "-S", agents.Socket(), "list-windows", "-a", "-f", "#{==:#S,coder}", "-F",
			"#{window_width}x#{window_height} #{session_attached}").Output()
		return strings.TrimSpace(string(out))
	}
	url := serve(t, newService(t, console.Config{}), console.HandlerConfig{Runtime: agents})

	assert.Contains(t, listing(t, url, "t"), `{"sessions":[],"agents":[{"name":"coder",`)
	_, err = viewer.Dial(ctx, url+"/terminals/@other?token=t", nil)
	assert.Equal(t, viewer.Refusal(http.StatusNotFound), err)

	watching := join(t, url+"/terminals/@coder?token=t&readonly=1")
	typing := join(t, url+"/terminals/@coder?token=t")
	sees(t, typing, "hello")
	require.NoError(t, typing.Type(ctx, "typed"))
	sees(t, watching, "hello\ntyped")
	assert.Equal(t, "100x30 0", window())

	require.NoError(t, typing.Send(ctx, `{"type": "resize", "cols": 90, "rows": 20}`))
	require.NoError(t, watching.Until(ctx, func() bool { cols, _ := watching.Screen.Size(); return cols == 90 }))
	assert.Equal(t, "90x20 0", window())

	require.NoError(t, typing.Type(ctx, "\r\x1b[200~"+strings.Repeat("é\r", 30)+"\x1b[201~end"))
	sees(t, watching, "end")
	assert.Equal(t, "h", watching.Screen.Row(-watching.Screen.HistorySize())[0].Text, "what scrolled off is history")
}

func TestAViewerReachesOnlyThePaneThatItNames(t *testing.T) {
	ctx := deadline(t)
	tmux := testenv.Tmux(t, "3.6a")
	agents, err := agentruntime.New(agentruntime.Config{Tmux: tmux, Private: true, StateDir: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, agents.Close(context.Background())) })
	team := map[string]*agentruntime.Agent{}
	for _, name := range []string{"a", "b"} {
		spec := agentruntime.Spec{Argv: []string{"sh", "-c", "echo I am " + name + "; exec cat"}, Team: "crew"}
		team[name], err = agents.Spawn(ctx, name, spec)
		require.NoError(t, err)
	}
	layout := func() string {
		const format = "#{window_active} #{pane_active} #{window_layout} #{session_attached}"
		out, err := exec.Command(tmux, "-S", agents.Socket(), "list-panes", "-a", "-F", format).Output()
		require.NoError(t, err)
		return string(out)
	}
	url := serve(t, newService(t, console.Config{}), console.HandlerConfig{Runtime: agents}) + "/terminals/@"

	var first, second *viewer.Viewer
	for _, stage := range []string{"in windows", "tiled"} {
		before := layout()
		first = join(t, url+"a?token=t")
		sees(t, first, "I am a")
		second = join(t, url+"b?token=t&readonly=1")
		sees(t, second, "I am b")
		if stage == "tiled" {
			require.NoError(t, first.Send(ctx, `{"type": "resize", "cols": 50, "rows": 20}`))
		}
		require.NoError(t, first.Type(ctx, "for a, "+stage+"\r"))
		sees(t, first, "for a, "+stage)
		assert.NotContains(t, first.Screen.Text(), "I am b")
		assert.Equal(t, before, layout())
		_, err = agents.Tile(ctx, "crew")
		require.NoError(t, err)
	}

	require.NoError(t, team["a"].Close(ctx))
	require.NoError(t, first.Type(ctx, "for a, closed\r"))
	require.NoError(t, first.Until(ctx, first.Exited))
	output, err := team["b"].Output(ctx, 0)
	require.NoError(t, err)
	assert.Equal(t, "I am b", output.Text)
}

var flood = flag.Int("flood", 20, "megabytes that TestStalledViewer prints")

func TestStalledViewer(t *testing.T) {
	service := newService(t, console.Config{})
	ctx := t.Context()
	session := start(t, service, "main", shell(fmt.Sprintf(
		`read x; yes 'one of very many lines that say much the same' | head -c %d; printf '\nthe end'; exit 3`,
		*flood<<20)))
	url := serve(t, service, console.HandlerConfig{PeerTimeout: time.Hour}) + "/terminals/main?token=t"
	stalled := join(t, url)
	reading := join(t, url)
	require.NoError(t, reading.Type(ctx, "\r"))

	for _, v := range []*viewer.Viewer{reading, stalled} {
		require.NoError(t, v.Until(ctx, v.Exited))
		assert.Equal(t, 3, *v.Status)
		assert.Equal(t, session.Screen(), v.Screen.Text())
		assert.Contains(t, v.Screen.Text(), "the end")
		t.Logf("a viewer got %d MB and %d resyncs", v.Bytes>>20, v.Resyncs)
	}
	assert.Positive(t, stalled.Resyncs)
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	assert.Less(t, stats.HeapAlloc, uint64(16<<20))
}

func TestManySessionsLeaveNothing(t *testing.T) {
	descriptors := func() int {
		open, err := os.ReadDir("/dev/fd")
		require.NoError(t, err)
		return len(open)
	}
	before := descriptors()
	running := goleak.IgnoreCurrent()
	t.Run("50 sessions of 4 viewers", func(t *testing.T) {
		service := newService(t, console.Config{})
		url := serve(t, service, console.HandlerConfig{})
		viewers := map[string][]*viewer.Viewer{}
		for i := range 50 {
			name := fmt.Sprint("s", i)
			start(t, service, name, shell(`read x; echo "got $x."; exec cat`))
			for range 4 {
				viewers[name] = append(viewers[name], join(t, url+"/terminals/"+name+"?token=t"))
			}
		}
		for name, four := range viewers {
			require.NoError(t, four[0].Type(t.Context(), name+"\r"))
			for _, v := range four {
				sees(t, v, "got "+name+".")
			}
		}
	})
	goleak.VerifyNone(t, running)
	assert.LessOrEqual(t, descriptors(), before)
}

// BenchmarkEcho times a key's round trip through a bare terminal, a bare WebSocket, and the bridge.
func BenchmarkEcho(b *testing.B) {
	spec := shell("stty raw -echo; printf r; exec cat")
	ctx := deadline(b)
	b.Run("pty", func(b *testing.B) {
		process, err := console.StartPTY(spec)
		require.NoError(b, err)
		defer process.Close()
		key := make([]byte, 1)
		_, err = process.Read(key)
		for b.Loop() && err == nil {
			_, err = process.Write(key)
			if err == nil {
				_, err = process.Read(key)
			}
		}
		require.NoError(b, err)
	})
	roundTrips := func(b *testing.B, v *viewer.Viewer) {
		var err error
		for b.Loop() && err == nil {
			had := v.Bytes
			err = v.Type(ctx, "k")
			if err == nil {
				err = v.Until(ctx, func() bool { return v.Bytes > had })
			}
		}
		require.NoError(b, err)
	}
	b.Run("websocket", func(b *testing.B) {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if ws, err := websocket.Accept(w, r, nil); err == nil {
				conn := websocket.NetConn(ctx, ws, websocket.MessageBinary)
				_, _ = io.Copy(conn, conn)
				_ = ws.CloseNow()
			}
		}))
		b.Cleanup(server.Close)
		roundTrips(b, join(b, server.URL))
	})
	b.Run("bridge", func(b *testing.B) {
		service := newService(b, console.Config{})
		start(b, service, "main", spec)
		v := join(b, serve(b, service, console.HandlerConfig{})+"/terminals/main?token=t")
		sees(b, v, "r")
		roundTrips(b, v)
	})
}

package process

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// serverArgument makes the test binary an MCP server.
const serverArgument = "be-an-mcp-server"

// board is a server whose one tool answers with its input and the variable OWN.
func board() *mcp.Server {
	type task struct {
		ID string `json:"id"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "board"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "close"},
		func(_ context.Context, _ *mcp.CallToolRequest, t task) (*mcp.CallToolResult, any, error) {
			text := &mcp.TextContent{Text: "closed " + t.ID + os.Getenv("OWN")}
			return &mcp.CallToolResult{Content: []mcp.Content{text}, IsError: t.ID == "bad"}, nil, nil
		})
	return server
}

func serveIfAsked() {
	if len(os.Args) == 2 && os.Args[1] == serverArgument {
		must(0, os.WriteFile("pid", []byte(strconv.Itoa(os.Getpid())), 0o600))
		_ = board().Run(context.Background(), &mcp.StdioTransport{})
		time.Sleep(patience) // as a careless server does, it outlives its input
	}
}

// scripted is an engine with settings that may hold spaces.
func scripted(t *testing.T, name string, settings []string, args ...string) *engine {
	p := command(t, name, args...)
	p.Env = append(p.Env, settingsVariable+"="+string(must(json.Marshal(settings))))
	return p
}

// gone waits for the end of the process whose id is in the file pid.
func (p *engine) gone() {
	pid := must(strconv.Atoi(strings.TrimSpace(p.read("pid"))))
	require.Eventually(p.t, func() bool {
		_, err := proc.OS{}.Process(pid)
		return err != nil
	}, patience, 2*time.Millisecond)
}

func TestEachEngineStartsItsOwnMCPServers(t *testing.T) {
	self := strconv.Quote(must(os.Executable()))
	entry := `{"command": ` + self + `, "args": ["` + serverArgument + `"], "env": {"OWN": "!"}}`
	servers := `{"mcpServers": {"board": ` + entry + `}}`
	for _, row := range []struct {
		command string
		file    string
		text    string
	}{
		{"claude --allowedTools mcp__board --mcp-config m.json -p hi", "m.json", servers},
		{"claude --dangerously-skip-permissions -p hi", ".mcp.json", servers},
		{"gemini --skip-trust --yolo -p hi", ".gemini/settings.json", servers},
		{"qwen --yolo -p hi", ".qwen/settings.json", servers},
		{
			"codex exec --yolo -c mcp_servers.board.env.OWN=! hi", ".codex/config.toml",
			"[mcp_servers.board]\ncommand = " + self + "\nargs = ['" + serverArgument + "']",
		},
		{
			"opencode run hi", "opencode.json",
			`{"mcp": {"board": {"command": [` + self + `, "` + serverArgument + `"], "environment": {"OWN": "!"}}}}`,
		},
	} {
		t.Run(row.command, func(t *testing.T) {
			words := strings.Fields(row.command)
			p := scripted(t, words[0], []string{`mcp=board.close {"id":"7"}`, "reply=It ${output}"}, words[1:]...)
			p.write(row.file, row.text)
			assert.Equal(t, "It closed 7!\n", string(must(p.Output())))
			p.gone()
		})
	}
}

func TestMCPOverHTTPAndItsErrors(t *testing.T) {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return board() }, nil)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer abc", r.Header.Get("Authorization"))
		handler.ServeHTTP(w, r)
	}))
	defer server.Close()
	config := `{"mcpServers": {
		"board": {"type": "http", "url": "` + server.URL + `", "headers": {"Authorization": "Bearer ${TOKEN:-abc}"}},
		"absent": {"command": "no-such-program"},
		"dying": {"command": "sh", "args": ["-c", "echo no licence >&2"]}}}`
	want := [][2]string{
		{`board.close {"id":"7"}`, "closed 7"},
		{`board.close {"id":"bad"}`, "closed bad"},
		{"board.clsoe", `has no tool "clsoe" (did you mean "close"?)`},
		{"baord.close", `has no MCP server "baord" (did you mean "board"?)`},
		{"absent.close", "no-such-program"},
		{"dying.close", "no licence"},
	}
	var settings []string
	for _, call := range want {
		settings = append(settings, "mcp="+call[0])
	}
	p := scripted(t, "claude", settings, "--mcp-config", config, "--dangerously-skip-permissions", "-p", "hi")
	require.NoError(t, p.Run())
	calls := p.events(journal.Called)
	require.Len(t, calls, len(want))
	for i, call := range calls {
		assert.Contains(t, call.Output, want[i][1])
		assert.Equal(t, min(i, 1), *call.Status, call.Name)
	}
}

func TestAFloodOfOutputCostsLittleMemory(t *testing.T) {
	p := scripted(t, "claude", []string{"run=head -c 300000000 /dev/zero; exit 4", `run=echo "${#output}"`},
		"--dangerously-skip-permissions", "-p", "hi")
	require.NoError(t, p.Run())
	ran := p.events(journal.Ran)
	require.Len(t, ran, 2)
	assert.Equal(t, 4, *ran[0].Status)
	assert.True(t, strings.HasSuffix(ran[0].Output, "[299897600 more bytes]"))
	if runtime.GOOS == "linux" { // which counts in kilobytes
		assert.Less(t, p.ProcessState.SysUsage().(*syscall.Rusage).Maxrss, int64(150<<10))
	}
}

func TestACommandEndsWithItsTurnOrItsEngine(t *testing.T) {
	for name, end := range map[string]func(*engine){
		"Escape":  func(p *engine) { p.send("\x1b").expect("Interrupted") },
		"SIGHUP":  func(p *engine) { require.NoError(t, p.Process.Signal(syscall.SIGHUP)) },
		"SIGTERM": func(p *engine) { require.NoError(t, p.Process.Signal(syscall.SIGTERM)) },
	} {
		t.Run(name, func(t *testing.T) {
			p := scripted(t, "claude", []string{"gates=none", "run=trap '' TERM; sleep 999 & echo $! >pid; wait"},
				"--dangerously-skip-permissions", "hi").onTerminal().expect("interrupt")
			require.Eventually(t, func() bool { return p.read("pid") != "" }, patience, 2*time.Millisecond)
			end(p)
			p.gone()
		})
	}
}

func TestRevisionsOfASharedFileLoseNoneOfEachOther(t *testing.T) {
	const engines, each = 4, 25
	file := filepath.Join(t.TempDir(), "store", "count")
	add := driver.Write{Path: file, Mode: driver.Revise, Revised: func(old []byte) []byte { return append(old, 'x') }}
	var writers sync.WaitGroup
	for range engines {
		writers.Go(func() {
			for range each {
				assert.NoError(t, new(system).change(add))
			}
		})
	}
	writers.Wait()
	assert.Len(t, must(os.ReadFile(file)), engines*each)
}

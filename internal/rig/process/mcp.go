package process

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

const (
	// connectLimit is how long a server has to start and to list its tools, as with the real engines.
	connectLimit = 30 * time.Second
	// discoverLimit is how long it has to answer the newest handshake, which an older one may pass over in silence.
	discoverLimit = 3 * time.Second
)

// servers are an engine's MCP sessions, by the servers' names.
type servers struct{ sessions sync.Map }

// connect starts or reaches a server, and lists its tools. The server lasts as long as life, and running waits for it.
func (s *servers) connect(life context.Context, server *driver.Server, running *sync.WaitGroup) driver.Result {
	var complaints head
	transport, ended, err := openTransport(life, server, running, &complaints)
	if err != nil {
		return driver.Result{Err: err}
	}
	ctx, cancel := context.WithCancelCause(life)
	limit := time.AfterFunc(connectLimit, func() { cancel(fmt.Errorf("no answer in %v", connectLimit)) })
	defer limit.Stop()
	tools, err := s.handshake(ctx, server, transport, running)
	if err != nil {
		if cause := context.Cause(ctx); cause != nil {
			err = cause
		}
		select { // a broken pipe can be noticed before a dying server's last words are read
		case <-ended:
		case <-time.After(endGrace):
		}
		if said := strings.TrimSpace(complaints.String()); said != "" {
			err = fmt.Errorf("%w; it said: %.1000s", err, said)
		}
		cancel(err)
	}
	return driver.Result{Tools: tools, Err: err}
}

func (s *servers) handshake(
	ctx context.Context, server *driver.Server, transport mcp.Transport, running *sync.WaitGroup,
) (tools []string, err error) {
	client := mcp.NewClient(&mcp.Implementation{Name: server.Client, Version: server.Version}, nil)
	client.AddSendingMiddleware(limitDiscovery)
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: server.Revision})
	if err != nil {
		return nil, err
	}
	running.Go(func() {
		<-ctx.Done()
		closeSoon(session)
	})
	if earlier, restarted := s.sessions.Swap(server.Name, session); restarted {
		running.Go(func() { closeSoon(earlier.(*mcp.ClientSession)) })
	}
	if server.ListsAll { // a server need have neither, and may pass over the requests in silence
		soon, cancel := context.WithTimeout(ctx, discoverLimit)
		defer cancel()
		_, _ = session.ListPrompts(soon, nil)
		_, _ = session.ListResources(soon, nil)
	}
	tools = []string{}
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool.Name)
	}
	return tools, nil
}

// closeSoon says goodbye to a server, and does not let one that will not answer hold up the engine's exit.
func closeSoon(session io.Closer) {
	closed := make(chan error, 1)
	go func() { closed <- session.Close() }()
	select {
	case <-closed:
	case <-time.After(endGrace):
	}
}

func limitDiscovery(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "server/discover" {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, discoverLimit)
			defer cancel()
		}
		return next(ctx, method, request)
	}
}

// openTransport also returns a channel that is closed once the server has no process.
func openTransport(
	life context.Context, server *driver.Server, running *sync.WaitGroup, stderr io.Writer,
) (mcp.Transport, <-chan struct{}, error) {
	ended := make(chan struct{})
	if server.URL != "" {
		close(ended)
		client := &http.Client{Transport: headers(server.Headers)}
		if server.SSE {
			return &mcp.SSEClientTransport{Endpoint: server.URL, HTTPClient: client}, ended, nil
		}
		return &mcp.StreamableClientTransport{Endpoint: server.URL, HTTPClient: client}, ended, nil
	}
	cmd, err := prepare(server.Argv, server.Env, server.Dir)
	if err != nil {
		return nil, nil, err
	}
	answers, stdout := io.Pipe()
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	cmd.SysProcAttr = ownGroup()
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	running.Go(func() {
		defer context.AfterFunc(life, func() { _ = answers.Close() })() // or its last words could block it
		supervise(life, cmd)
		close(ended)
		stdout.CloseWithError(fmt.Errorf("its process ended (%v)", cmd.ProcessState))
	})
	return &mcp.IOTransport{Reader: answers, Writer: requests}, ended, nil
}

// headers adds a server's own headers to each request.
type headers map[string]string

func (h headers) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, value)
	}
	return http.DefaultTransport.RoundTrip(request)
}

func (s *servers) call(ctx context.Context, c *driver.ToolCall) driver.Result {
	session, _ := s.sessions.Load(c.Server) // the machine calls only a server that is connected
	result, err := session.(*mcp.ClientSession).CallTool(ctx, &mcp.CallToolParams{Name: c.Tool, Arguments: c.Input})
	if err != nil {
		return driver.Result{Err: err}
	}
	var texts []string
	for _, content := range result.Content {
		if text, isText := content.(*mcp.TextContent); isText {
			texts = append(texts, text.Text)
		}
	}
	if texts == nil && result.StructuredContent != nil {
		structured, _ := json.Marshal(result.StructuredContent) // it came as JSON
		texts = []string{string(structured)}
	}
	var output head
	_, _ = io.WriteString(&output, strings.Join(texts, "\n")) // a head takes everything
	r := driver.Result{Output: output.String()}
	if result.IsError {
		r.Status = 1
	}
	return r
}

package driver

import (
	"encoding/json"
	"time"
)

// A Job is work that takes time. The machine goes on meanwhile, and is given the Result. One of its tasks is set.
type Job struct {
	ID      int
	Command *Command
	Connect *Server
	Call    *ToolCall
}

// A Command is a program to run.
type Command struct {
	Purpose  string // for messages, such as "the hook Stop"
	Argv     []string
	Env      []string
	Dir      string
	Stdin    []byte
	Timeout  time.Duration // zero is none
	Merged   bool          // standard error goes to Output
	Detached bool          // the job is done once it has started, and it may outlive the engine
}

// A Server is an MCP server to connect to: a program on its standard streams, or else a URL.
type Server struct {
	Name    string
	Argv    []string
	Env     []string
	Dir     string
	URL     string
	SSE     bool // the URL speaks the older transport, and not streamable HTTP
	Headers map[string]string

	Client  string // the name that the engine gives itself
	Version string // the engine's
	// Revision is the protocol revision to ask for. If it is empty, the newest is discovered.
	Revision string
	// ListsAll says that the engine asks for the server's prompts and resources before its tools.
	ListsAll bool
}

// A ToolCall calls a tool of a connected Server.
type ToolCall struct {
	Server string
	Tool   string
	Input  json.RawMessage
}

// A Result is how a Job ended.
type Result struct {
	ID     int      // the job's
	Output string   // what a command printed, or a tool's text. The driver cuts a long one short
	Stderr string   // of a command
	Status int      // a command's exit status, or 1 for a tool's error
	Tools  []string // a server's. If it is nil, they are not known
	Err    error    // why the job could not be done at all
}

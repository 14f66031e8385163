package probe

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// ServerCommand is the hidden tmuxsim command that calls Serve.
const ServerCommand = "probe-server"

// Serve is an MCP server with one tool, which logs every message that it gets.
// It shares no code with the fakes' client, and speaks only the handshake that every engine knows.
func Serve(in io.Reader, out io.Writer, log string) error {
	file, err := os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(io.TeeReader(in, file))
	for lines.Scan() {
		var message object
		if json.Unmarshal(lines.Bytes(), &message) != nil || message["id"] == nil || message["method"] == nil {
			continue
		}
		answer := object{"jsonrpc": "2.0", "id": message["id"]}
		if result := respond(message); result != nil {
			answer["result"] = result
		} else {
			answer["error"] = object{"code": -32601, "message": "no such method"}
		}
		if err := json.NewEncoder(out).Encode(answer); err != nil {
			return err
		}
	}
	return lines.Err()
}

func respond(request object) object {
	switch request["method"] {
	case "initialize":
		return object{
			"protocolVersion": at(request, "params.protocolVersion"),
			"capabilities":    object{"tools": object{}},
			"serverInfo":      object{"name": "board", "version": "1"},
		}
	case "tools/list":
		schema := object{"type": "object", "properties": object{"id": object{"type": "string"}}}
		return object{"tools": []object{{"name": "close", "description": "Close a task.", "inputSchema": schema}}}
	case "tools/call":
		id := at(request, "params.arguments.id")
		return object{"content": []object{{"type": "text", "text": fmt.Sprint("closed ", id)}}, "isError": id == "bad"}
	}
	return nil
}

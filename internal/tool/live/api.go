package live

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// largestRequest is far more than the longest prompt, repeated in a long conversation.
const largestRequest = 256 << 20

// ServeHTTP is the model API. It speaks Anthropic Messages, OpenAI Responses and Chat, and Gemini.
func (m *model) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	word := req.URL.Path[strings.LastIndexAny(req.URL.Path, "/:")+1:]
	var r request
	err := json.NewDecoder(io.LimitReader(req.Body, largestRequest)).Decode(&r)
	switch {
	case err == nil && word == "generateContent": // Gemini's own questions to the model, such as for a summary
		fmt.Fprint(w, encode(geminiChunk(object{"text": asideAnswer}, "STOP")))
	case err == nil && dialects[word] != nil:
		m.answer(req.Context(), &r, &response{w: w, word: word, dialect: dialects[word](&r, m.nextID())})
	default:
		http.NotFound(w, req)
	}
}

// A response is the stream that answers one request.
type response struct {
	w       http.ResponseWriter
	word    string // the last of its URL
	dialect dialect
	begun   bool // it is too late for an error
}

func (r *response) send(events []object) {
	if !r.begun {
		r.begun = true
		r.w.Header().Set("Content-Type", "text/event-stream")
		r.send(r.dialect.begin())
	}
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(r.w, "event: %s\n", name)
		}
		fmt.Fprintf(r.w, "data: %s\n\n", encode(event))
	}
	_ = http.NewResponseController(r.w).Flush() // the engine may have gone
}

func (r *response) say(text string) { r.send(r.dialect.text(text)) }

// call ends the response with a tool call.
func (r *response) call(c *toolCall) {
	r.send(r.dialect.call(c))
	r.end(true)
}

func (r *response) end(called bool) {
	r.send(r.dialect.end(called))
	if r.word == "completions" {
		fmt.Fprint(r.w, "data: [DONE]\n\n")
	}
}

// fail answers with an HTTP error, or else with a usage limit.
func (r *response) fail(status int, limit bool) {
	kind := "invalid_request_error"
	message := "the request failed"
	switch {
	case limit:
		status = http.StatusTooManyRequests
		kind = "usage_limit_reached"
	case status == http.StatusUnauthorized:
		kind = "authentication_error"
		message = "Invalid API key" // OpenCode shows nothing but the message
	case status == http.StatusTooManyRequests:
		kind = "rate_limit_error"
	case status >= http.StatusInternalServerError:
		kind = "api_error"
	}
	failure := object{"type": kind, "message": message}
	if r.word == "streamGenerateContent" {
		failure["code"] = status
	}
	r.w.Header().Set("Content-Type", "application/json")
	r.w.WriteHeader(status)
	fmt.Fprint(r.w, encode(object{"type": "error", "error": failure}))
}

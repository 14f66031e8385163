package live

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// largestRequest is far more than the longest prompt, repeated in a long conversation.
const largestRequest = 256 << 20

// An api plays the model for one engine. It speaks Anthropic Messages, OpenAI
// Responses and Chat, and Gemini, and answers as the scenario scripted the fake.
type api struct {
	script func(prompt string) fakeengines.Turn
	note   func(journal.Event)
	marker string // the file that an approved command makes

	mutex    sync.Mutex
	serial   int
	seen     map[[sha256.Size]byte]bool
	turn     fakeengines.Turn
	failedAt time.Time // of the first scripted failure
	retrying bool      // the last request failed, so the same one again is no new prompt
}

func newAPI(script func(string) fakeengines.Turn, note func(journal.Event), marker string) *api {
	return &api{script: script, note: note, marker: marker, seen: map[[sha256.Size]byte]bool{}}
}

func (a *api) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	word := req.URL.Path[strings.LastIndexAny(req.URL.Path, "/:")+1:]
	var r request
	if dialects[word] == nil || json.NewDecoder(io.LimitReader(req.Body, largestRequest)).Decode(&r) != nil {
		http.NotFound(w, req)
		return
	}
	turn, reply := a.take(&r)
	if turn.Hang {
		<-req.Context().Done()
	}
	if !wait(req.Context(), turn.For) {
		return
	}
	if turn.Limit != "" || turn.Error != 0 {
		fail(w, turn, word)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	shown, end := dialects[word](&r, reply)
	send(w, shown)
	if wait(req.Context(), turn.Stream) {
		send(w, end)
		if word == "completions" {
			fmt.Fprint(w, "data: [DONE]\n\n")
		}
	}
}

// take journals what is new in a request, and decides how to answer it.
func (a *api) take(r *request) (fakeengines.Turn, answer) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.serial++
	reply := answer{id: strconv.Itoa(a.serial), text: "Done."}
	prompts, isTurn := r.prompts()
	if !isTurn {
		return fakeengines.Turn{}, reply
	}
	if os.Remove(a.marker) == nil {
		a.note(journal.Event{Kind: journal.Approved, Text: a.turn.Approval})
	}
	if len(prompts) == 0 { // the result of a tool call
		reply.text = a.turn.Reply
		return fakeengines.Turn{Stream: a.turn.Stream}, reply
	}
	// An abandoned request leaves its prompt in the next one, so only the last can be a true repeat.
	for i, p := range prompts {
		if !a.seen[p.id] || i == len(prompts)-1 && !a.retrying {
			a.note(journal.Event{Kind: journal.Submitted, Text: p.text})
		}
		a.seen[p.id] = true
	}
	a.turn = a.script(prompts[len(prompts)-1].text)
	if a.failedAt.IsZero() && (a.turn.Limit != "" || a.turn.Error != 0) {
		a.failedAt = time.Now()
	}
	if a.turn.Recover > 0 && time.Since(a.failedAt) > a.turn.Recover {
		a.turn.Limit = ""
		a.turn.Error = 0
	}
	a.retrying = a.turn.Limit != "" || a.turn.Error != 0
	reply.text = a.turn.Reply
	if a.turn.Approval != "" {
		// A real engine runs what is approved, so the scenario's command goes in a comment.
		reply.command = "touch " + host.Quote(a.marker) + " # " + strings.Join(strings.Fields(a.turn.Approval), " ")
	}
	return a.turn, reply
}

func wait(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

func send(w http.ResponseWriter, events []object) {
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
	_ = http.NewResponseController(w).Flush() // the engine may have gone
}

func fail(w http.ResponseWriter, turn fakeengines.Turn, dialect string) {
	status := turn.Error
	kind := "invalid_request_error"
	message := "the request failed"
	switch {
	case turn.Limit != "":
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
	if dialect == "streamGenerateContent" {
		failure["code"] = status
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprint(w, encode(object{"type": "error", "error": failure}))
}

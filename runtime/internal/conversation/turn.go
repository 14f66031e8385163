package conversation

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// An Ending is how a turn ended.
type Ending string

// The endings.
const (
	Completed   Ending = "completed"
	Denied      Ending = "denied"
	Failed      Ending = "failed"
	Interrupted Ending = "interrupted"
	Rejected    Ending = "rejected"
)

// A Call is a tool call that has no result yet.
type Call struct {
	ID    string
	Tool  string
	Input json.RawMessage

	position int64
}

// A Turn is what a record says of one prompt.
type Turn struct {
	// Conversation is the id that the prompt's row names, if it does.
	Conversation string
	// Position is where the prompt's row is.
	Position int64
	// At is when that row was written, or zero if it does not say.
	At     time.Time
	Queued bool // the engine holds the prompt for later
	Taken  bool // the prompt has its row
	Worked bool // the model has said or called something

	Ending Ending
	// Sure says that a row marks the end. Otherwise Ending holds only if the engine has stopped.
	Sure  bool
	Text  string // the last answer
	Error string

	Pending    []Call
	Background bool // it has replied, and waits for a subagent to speak again
	Damaged    bool // a row could not be read or says too little, so Text and Ending may be wrong
	Superseded bool // a later turn has begun

	refused bool   // the last thing that happened to a call was a refusal
	message string // the id of the message that Text is from
	resume  int64
}

// Resume returns a position from which a Follower with no prompt to look for comes to the same Turn.
func (t *Turn) Resume() int64 {
	if len(t.Pending) > 0 {
		return t.Pending[0].position
	}
	return t.resume
}

// A kind is what a row means.
type kind int

const (
	began    kind = iota + 1 // a new turn, which ends the one before
	prompted                 // text is a prompt, which may also join a running turn
	queued                   // text waits for its turn
	woke                     // the engine begins a turn by itself, as when a subagent has finished
	said                     // text is the model's, in the message id
	called                   // the tool call id
	returned                 // it has its result
	refused                  // a person did not allow it
	paused                   // the reply is out, and a subagent works on
	stopped                  // ending and text say why; the engine may yet go on
	ended                    // the turn is over; without an ending, as the rows before say
	ceased                   // the turn is over, and the row would be the same had it failed
	damaged                  // the row cannot be read
	restart                  // what was emitted so far no longer holds
)

// An event is one row, or a part of one.
type event struct {
	kind         kind
	position     int64
	at           time.Time
	conversation string
	id           string
	text         string
	tool         string
	input        json.RawMessage
	ending       Ending
	rejected     string // the prompt that a hook turned away, if the row has it
	interim      bool   // what was said ends nothing, since a row of its own will
}

// A Want says which turn a Follower is to follow.
type Want struct {
	// From is where to start reading.
	From int64
	// IsPrompt knows the turn's prompt. With nil, the turn is the one that is under way at From.
	IsPrompt func(text string) bool
	// Since rules out a prompt that is known to be older.
	Since time.Time
	// Latest moves on to each later turn whose prompt fits.
	Latest bool
}

// A Follower reads each row of a turn once, however often it is asked.
type Follower struct {
	log  log
	want Want
	turn Turn
}

// Follow returns a Follower that has read nothing yet.
func Follow(s *Source, files host.Files, ref Ref, want Want) *Follower {
	f := &Follower{log: s.open(files, ref), want: want}
	f.apply(event{kind: restart})
	return f
}

// FollowLast follows whichever turn is a conversation's last, from no earlier than from.
// It reads only the end, and further back only while that says nothing of a turn.
func FollowLast(s *Source, files host.Files, ref Ref, from int64) *Follower {
	const longestReach = 512
	for reach := 1; ; reach *= 8 {
		tail, _ := s.open(files, ref).tail(reach) // the follower reports the same error
		f := Follow(s, files, ref, Want{From: max(from, tail), Latest: true, IsPrompt: func(string) bool { return true }})
		f.turn.Taken = tail > from
		if t, _ := f.Update(); tail <= from || t.Worked || t.Position > tail || reach >= longestReach {
			return f
		}
	}
}

// Update reads what is new.
func (f *Follower) Update() (Turn, error) {
	if f.turn.Superseded && !f.want.Latest {
		return f.turn, nil
	}
	err := f.log.read(f.want.From, func(e event) bool {
		f.apply(e)
		return !f.turn.Superseded || f.want.Latest
	})
	return f.turn, err
}

func (f *Follower) apply(e event) {
	t := &f.turn
	fits := func(prompt string) bool {
		return f.want.IsPrompt != nil && (e.at.IsZero() || !e.at.Before(f.want.Since)) && f.want.IsPrompt(prompt)
	}
	looking := !t.Taken || t.Superseded
	switch {
	case e.kind == restart:
		*t = Turn{Taken: f.want.IsPrompt == nil, Position: f.want.From, resume: f.want.From}
	case e.kind == prompted && looking && fits(e.text):
		*t = Turn{Taken: true, Conversation: e.conversation, Position: e.position, At: e.at, resume: e.position}
	case e.ending == Rejected && looking && (e.rejected == "" || fits(e.rejected)):
		*t = Turn{Taken: true, Position: e.position, At: e.at, Ending: Rejected, Sure: true, Error: e.text}
	case e.kind == queued && !t.Taken:
		t.Queued = t.Queued || fits(e.text)
	case !looking && (t.Conversation == "" || e.conversation == t.Conversation):
		t.advance(e)
	}
}

// advance applies a row to the turn that it belongs to.
func (t *Turn) advance(e event) {
	switch e.kind {
	case began, woke:
		t.meetNext(e)
	case said:
		if e.id == "" || e.id != t.message {
			t.Text = ""
			t.resume = e.position
		}
		t.work()
		t.message = e.id
		t.Text += e.text
		if !e.interim {
			t.Ending = Completed
		}
	case called:
		t.work()
		t.Text = ""
		t.resume = e.position
		t.settle(e.id)
		t.Pending = append(t.Pending, Call{ID: e.id, Tool: e.tool, Input: e.input, position: e.position})
	case returned:
		t.settle(e.id)
	case refused:
		t.settle(e.id)
		t.refused = true
		t.Ending = Denied
	case paused:
		t.Background = true
		t.Ending = ""
	case stopped, ended:
		t.end(e)
	case ceased:
		t.end(event{kind: ended})
		t.Damaged = true
	case damaged:
		t.Damaged = true
	}
}

// meetNext ends a turn at the start of another, unless it is still waiting for its subagent.
func (t *Turn) meetNext(e event) {
	if t.Background || e.kind == woke && !t.Sure {
		return
	}
	if t.Ending == "" {
		t.Ending = Interrupted
	}
	t.Sure = true
	t.Superseded = true
	t.Pending = nil
}

// work notes that the model goes on, whatever seemed to have ended the turn.
func (t *Turn) work() {
	t.Worked = true
	t.Background = false
	t.refused = false
	t.Ending = ""
	t.Sure = false
	t.Error = ""
}

func (t *Turn) settle(id string) {
	t.Pending = slices.DeleteFunc(slices.Clone(t.Pending), func(c Call) bool { return c.ID == id })
}

func (t *Turn) end(e event) {
	switch {
	case e.ending == Interrupted && t.refused:
		t.Ending = Denied
	case e.ending == Completed && t.Ending == Denied:
	case e.ending == Completed:
		t.Ending = Completed
		if e.text != "" {
			t.Text = e.text
		}
	case e.ending != "":
		t.Ending = e.ending
		t.Error = e.text
	case t.Ending == "":
		t.Ending = Completed
	}
	t.Sure = t.Sure || e.kind == ended
	t.Background = false
	t.Pending = nil
}

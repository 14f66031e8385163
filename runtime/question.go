package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// submitLabel sends a question's ticked boxes, whatever the engine calls that.
const submitLabel = "Submit"

// readQuestion fills in a question from its screen.
func (s *Status) readQuestion(r profile.Reading) {
	ask := r.Dialog.Ask
	s.Question = Question{Text: r.Question, Multiple: r.Menu.Boxes}
	s.Options = slices.Clone(r.Menu.Options)
	own := true // of the model; the engine's options come last
	for i, option := range s.Options {
		if slices.Contains(r.Menu.Ticked, i) {
			s.Question.Ticked = append(s.Question.Ticked, option)
		}
		own = own && !ask.Free.Match(option) && (!r.Menu.Boxes || !ask.Submit.Match(option))
		if own {
			s.Question.Options = append(s.Question.Options, option)
		}
	}
	if (r.Menu.Boxes || s.Options == nil && ask.Review.Match(r.Text)) && !slices.Contains(s.Options, submitLabel) {
		s.Options = append(s.Options, submitLabel)
	}
}

// asked is the input of the tool by which a model asks, which is alike in every engine.
type asked struct {
	Questions []struct {
		Question string
		Options  []struct{ Label string }
	}
}

// readPending gives a dialog the exact words that the record has. A screen wraps, cuts and scrolls them.
func (l *look) readPending(calls []conversation.Call) {
	if state := l.status.State; len(calls) == 0 || state == Busy || state.isIdle() || state == Exited {
		return
	}
	shown := fingerprint(profile.Plain(l.capture))
	for _, call := range calls {
		if l.takeQuestion(call, shown) {
			return
		}
	}
	if l.status.State == Approval {
		l.takeRequest(calls, shown)
	}
}

// takeQuestion reports whether the call is the question on the screen, and if so takes its words.
func (l *look) takeQuestion(call conversation.Call, shown string) bool {
	var input asked
	_ = json.Unmarshal(call.Input, &input) // then it is another tool's
	for _, q := range slices.Backward(input.Questions) {
		text := fingerprint(q.Question)
		if l.status.State != Asking && text != "" && strings.Contains(shown, text) {
			if r, ok := l.profile.AsQuestion(l.screen()); ok {
				l.reading = r
				l.status.read(r)
				l.patience = 0
			}
		}
		onScreen := fingerprint(l.reading.Question)
		isSame := onScreen != "" && (strings.HasSuffix(onScreen, text) || strings.HasSuffix(text, onScreen))
		if l.status.State != Asking || !isSame {
			continue
		}
		question := Question{Text: q.Question, Multiple: l.status.Question.Multiple}
		for i, option := range q.Options {
			question.Options = append(question.Options, option.Label)
			if slices.Contains(l.reading.Menu.Ticked, i) {
				question.Ticked = append(question.Ticked, option.Label)
			}
		}
		visible := len(l.reading.Menu.Options)
		added := l.status.Options[min(len(q.Options), visible):]
		l.status.Options = slices.Concat(question.Options, added)
		l.status.Question = question
		return true
	}
	return false
}

// AnswerAll ticks these boxes of the question that is showing, and sends them.
func (a *Agent) AnswerAll(ctx context.Context, labels ...string) error {
	return a.atDialog(ctx, "answer", func(o *op, l *look) error {
		if !l.status.Question.Multiple {
			return o.failed(ErrInvalid, "there is no question that takes several answers; the agent is %v", l.status)
		}
		var places []int
		for _, label := range labels {
			at, err := findOption(l.status.Options, label)
			if err != nil {
				return o.failedBy(ErrInvalid, err)
			}
			if !isSubmit(l, at) {
				places = append(places, at)
			}
		}
		for _, at := range places {
			if slices.Contains(o.last.reading.Menu.Ticked, at) {
				continue
			}
			if err := o.tick(at); err != nil {
				return err
			}
		}
		return o.submitBoxes()
	})
}

func isSubmit(l *look, at int) bool {
	option := l.status.Options[at]
	return at >= len(l.status.Question.Options) && (option == submitLabel || l.reading.Dialog.Ask.Submit.Match(option))
}

func (o *op) answerQuestion(label string) error {
	l := o.last
	if l.reading.Dialog == nil {
		return o.failed(ErrDraft, "someone is typing an answer")
	}
	at, err := findOption(l.status.Options, label)
	switch {
	case err != nil:
		return o.failedBy(ErrInvalid, err)
	case l.reading.Menu.Options == nil && l.reading.Dialog.Ask.Review.Match(l.reading.Text):
		return o.passReview()
	case l.reading.Menu.Options == nil:
		return o.failed(ErrInvalid, "the question has no options: give a free answer")
	case l.status.Question.Multiple && isSubmit(l, at):
		return o.submitBoxes()
	case l.status.Question.Multiple:
		return o.tick(at)
	}
	return o.sendAnswer(choice{target: func(profile.Menu) int { return at }, key: "Enter"})
}

func (o *op) tick(at int) error {
	ask := o.last.reading.Dialog.Ask
	c := choice{target: func(profile.Menu) int { return at }, key: cmp.Or(ask.TickKey, "Enter")}
	menu := o.last.reading.Menu
	was := slices.Contains(menu.Ticked, at)
	if ask.TickByNumber {
		c = choice{key: strconv.Itoa(at + 1)}
	} else if menu.Keys != nil {
		ticked := slices.DeleteFunc(slices.Clone(menu.Ticked), func(place int) bool { return place == at })
		if !was {
			ticked = append(ticked, at)
		}
		c = choice{spelling: new(menu.Spell(ticked...))}
	}
	if err := o.confirmChoice(o.last, c); err != nil {
		return err
	}
	return o.seeEffect("for the box to change", func(l *look) bool {
		return l.reading.Menu.Options != nil && slices.Contains(l.reading.Menu.Ticked, at) != was
	})
}

func (o *op) submitBoxes() error {
	ask := o.last.reading.Dialog.Ask
	if ask.SubmitKey != "" {
		return o.sendAnswer(choice{key: ask.SubmitKey})
	}
	return o.sendAnswer(labelled(ask.Submit.Match, ""))
}

// sendAnswer confirms a choice, and then the page that reviews all answers, if that comes next.
func (o *op) sendAnswer(c choice) error {
	if err := o.confirmChoice(o.last, c); err != nil {
		return err
	}
	asked := o.last
	err := o.seeEffect("for the question to close", func(l *look) bool {
		moved := l.status.State != Asking || l.reading.Question != asked.reading.Question ||
			len(l.status.Question.Options) > 0 && !slices.Equal(l.status.Question.Options, asked.status.Question.Options)
		return moved && l.status.State != Unseen && l.settled()
	})
	r := o.last.reading
	if err == nil && o.last.status.State == Asking && r.Dialog != nil && r.Dialog.Ask.Review.Match(r.Text) {
		return o.passReview()
	}
	return err
}

func (o *op) passReview() error {
	c := choice{key: "Enter"}
	if menu := o.last.reading.Menu; menu.Keys != nil {
		c.spelling = new(menu.Spell(0))
	}
	if err := o.confirmChoice(o.last, c); err != nil {
		return err
	}
	return o.seeDialogClose(o.last)
}

// AnswerText gives the question that is showing an answer that is none of its options.
func (a *Agent) AnswerText(ctx context.Context, text string) error {
	return a.atDialog(ctx, "answer", func(o *op, l *look) error {
		text, err := Message{Text: text}.clean()
		switch {
		case err != nil:
			return o.failedBy(ErrInvalid, err)
		case l.status.State != Asking || l.reading.Dialog == nil:
			return o.failed(ErrInvalid, "there is no question to answer; the agent is %v", l.status)
		case !l.reading.Dialog.Ask.Free.Given(), l.reading.Menu.Boxes && l.reading.Dialog.Ask.TickByNumber:
			return o.failed(ErrInvalid, "the profile %s does not say how to give a free answer", l.profile.Name)
		}
		ask := l.reading.Dialog.Ask
		// A question with no options is only a field.
		if l.reading.Menu.Options != nil {
			free := choice{target: labelled(ask.Free.Match, "").target, key: ask.OpenKey}
			if err := o.confirmChoice(l, free); err != nil {
				return err
			}
		}
		if err := o.typeAnswer(text, ask.OpenKey != ""); err != nil {
			return err
		}
		return o.sendTyped(l.status.Question.Multiple && ask.SubmitKey != "Enter")
	})
}

// typeAnswer pastes into the field that has just been selected or opened, and sees the text there.
func (o *op) typeAnswer(text string, opened bool) error {
	before := o.last
	if opened {
		if err := o.seeEffect("for the field to open", func(l *look) bool { return !l.sameScreen(before) }); err != nil {
			return err
		}
	}
	const tail = 20
	end := fingerprint(text)
	end = end[max(len(end)-tail, 0):]
	count := func(l *look) int { return strings.Count(fingerprint(profile.Plain(l.capture)), end) }
	err := o.until("for the field to take the text", func(l *look) (bool, error) {
		if l.status.State != Asking {
			return false, o.failed(ErrInvalid, "the question closed before it was answered")
		}
		before = l
		err := o.paste(text, false)
		if errors.Is(err, errMoved) {
			return false, nil
		}
		return true, err
	})
	if err != nil {
		return err
	}
	return o.seeEffect("for the answer to show", func(l *look) bool {
		shows := count(l) != count(before) || l.profile.Paste.Chip.Match(l.capture) && l.capture != before.capture
		return shows && l.stillFor() >= l.profile.Paste.Settle
	})
}

// sendTyped confirms a free answer. Among boxes, typing or Enter only ticks it.
func (o *op) sendTyped(amongBoxes bool) error {
	if !amongBoxes {
		return o.sendAnswer(choice{key: "Enter"})
	}
	typed := o.last
	if menu := typed.reading.Menu; !slices.Contains(menu.Ticked, menu.Selected) || typed.reading.Dialog.Ask.OpenKey != "" {
		if err := o.confirmChoice(typed, choice{key: "Enter"}); err != nil {
			return err
		}
		if err := o.seeEffect("for the box to change", func(l *look) bool { return !l.sameScreen(typed) }); err != nil {
			return err
		}
	}
	if o.last.status.State != Asking || o.last.reading.Question != typed.reading.Question {
		return nil // it has sent them along
	}
	return o.submitBoxes()
}

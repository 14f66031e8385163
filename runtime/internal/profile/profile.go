// Package profile describes how to launch an engine, and reads its state from its screen.
package profile

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

// A Profile is one YAML file. docs/profiles.md explains each key.
type Profile struct {
	// Extends names a built-in profile that gives whatever this one leaves out.
	Extends    string     `yaml:"extends"`
	Name       string     `yaml:"name"`
	Tested     []string   `yaml:"tested"`   // the engine's releases that it was run against
	Programs   []string   `yaml:"programs"` // the names that the executable may have
	Launch     Launch     `yaml:"launch"`
	Record     Record     `yaml:"record"`
	Inputs     []Input    `yaml:"inputs"`
	Transcript Transcript `yaml:"transcript"`
	States     []Rule     `yaml:"states"`  // the first that matches wins
	Endings    []Ending   `yaml:"endings"` // likewise
	Menu       MenuStyle  `yaml:"menu"`
	Dialogs    []Dialog   `yaml:"dialogs"`
	Otherwise  Class      `yaml:"otherwise"` // the state of a screen with nothing recognised
	Paste      Paste      `yaml:"paste"`
	Keys       Keys       `yaml:"keys"`
	// Guess says that the profile knows nothing of the program's screens.
	Guess bool `yaml:"guess"`
}

// Classes lists the states that the profile names, such as gate:trust.
func (p *Profile) Classes() []string {
	classes := []string{Class{State: Gate, Name: UnknownGate}.String()}
	if p.Otherwise.State != "" {
		classes = append(classes, p.Otherwise.String())
	}
	for _, rule := range p.States {
		classes = append(classes, rule.Is.String())
	}
	for _, dialog := range p.Dialogs {
		classes = append(classes, dialog.Is.String())
	}
	return classes
}

// Launch holds command lines. {name}, {uuid}, {id} and {prompt} are filled in.
type Launch struct {
	Command []string `yaml:"command"`
	Resume  []string `yaml:"resume"`   // carries the conversation {uuid} on
	OneShot []string `yaml:"one-shot"` // with no {prompt} in it, the prompt is its standard input

	SessionArgs     []string `yaml:"session-args"`     // make a caller's own command resume {uuid}
	ResumeArgs      []string `yaml:"resume-args"`      // resume whichever conversation the engine picks
	OwnArgs         []string `yaml:"own-args"`         // go first in a caller's own command
	SkipPermissions []string `yaml:"skip-permissions"` // are added to any command, when asked for
	// OneShotNeverAsks says that a one-shot launch takes no SkipPermissions, and needs none.
	OneShotNeverAsks bool `yaml:"one-shot-never-asks"`
}

// Record says where the engine writes down its conversations.
type Record struct {
	Source string `yaml:"source"` // one of conversation.Names
	// Switches matches the engine's commands that go to another conversation, if the source cannot see that.
	Switches Pattern `yaml:"switches"`
}

// An Input is one layout of the box that the user types in.
type Input struct {
	Top         Pattern `yaml:"top"`         // the row above the text
	Marker      Pattern `yaml:"marker"`      // starts the first row of text
	Indent      Pattern `yaml:"indent"`      // starts the other rows
	Edge        Pattern `yaml:"edge"`        // ends each row
	Bottom      Pattern `yaml:"bottom"`      // without it, the input is a prompt on the last line
	Until       Pattern `yaml:"until"`       // with no bottom, lets a draft run over any rows but these
	Above       Pattern `yaml:"above"`       // the last rows above it, where the marker alone says too little
	LabelRows   int     `yaml:"label-rows"`  // inside the bottom, that are not text
	Placeholder Pattern `yaml:"placeholder"` // the hint's words, for a screen with no colours
	// Unframed says that the input has no border, and any rows under it. The cursor and a blank row end it.
	Unframed bool `yaml:"unframed"`
	// BareRows says that the input has no marker and no top, and how many rows a draft with blank ones may have.
	BareRows int `yaml:"bare-rows"`
	// Clip ignores what stands to the right of the bottom row's match.
	Clip bool `yaml:"clip"`
	// HoldsCursor says that the box is live only while the cursor is in it.
	HoldsCursor bool `yaml:"holds-cursor"`
	// Guards go before the profile's own, for the release that has this layout.
	Guards []Guard `yaml:"guards"`
}

// Transcript tells the entries above the input apart by their first rows.
type Transcript struct {
	Entry  Pattern `yaml:"entry"`  // any entry
	Prompt Pattern `yaml:"prompt"` // the echo of a prompt
	Reply  Pattern `yaml:"reply"`  // an answer
	// MarksInterruptions says that each one leaves an entry. So a prompt that is still in the input is no sign of one.
	MarksInterruptions bool `yaml:"marks-interruptions"`
}

// A Rule gives a state when all of its patterns match.
type Rule struct {
	Is     Class   `yaml:"is"`
	Title  Pattern `yaml:"title"`  // the pane's
	Footer Pattern `yaml:"footer"` // the rows under the input
	Entry  Pattern `yaml:"entry"`  // the last entry above it
	Above  Pattern `yaml:"above"`  // the last few rows above it, whatever entries they belong to
	Border Pattern `yaml:"border"` // the input's top row
	Styled Pattern `yaml:"styled"` // only the dim or coloured text of that entry
	Marker Pattern `yaml:"marker"` // the input's
	// Faded needs the marker to be dim or grey.
	Faded bool `yaml:"faded"`
	// UntilUp drops the rule once the engine's record shows that its start-up is over.
	UntilUp bool `yaml:"until-up"`
}

// An Ending knows a turn that did not complete, by what it leaves above an idle input.
type Ending struct {
	Is    string  `yaml:"is"`    // failed, interrupted, rejected or denied
	Entry Pattern `yaml:"entry"` // as in a Rule
	Above Pattern `yaml:"above"` // as in a Rule
}

// MenuStyle says how the selected option of a dialog is shown.
type MenuStyle struct {
	Marker Pattern `yaml:"marker"` // matches up to the selected option's label
	Spaced bool    `yaml:"spaced"` // blank rows part the options
	// Row captures options that stand side by side, where only colour marks the selection.
	Row   Pattern   `yaml:"row"`
	Typed TypedMenu `yaml:"typed"`
}

// A Dialog is a gate, an approval, a question or any other screen that takes the keys.
type Dialog struct {
	Is     Class   `yaml:"is"`
	Option Pattern `yaml:"option"` // one of its labels; without it, only a question has a menu
	Text   Pattern `yaml:"text"`   // its words
	Hint   Pattern `yaml:"hint"`   // its last rows
	// AboveInput says that the input box stays drawn under the dialog.
	AboveInput bool `yaml:"above-input"`
	// AfterDecline says that it is a second page of a refusal, which its Key carries out.
	AfterDecline bool `yaml:"after-decline"`
	// DeafFor is how long it drops keys after it is painted.
	DeafFor time.Duration `yaml:"deaf-for"`

	Accept        Pattern `yaml:"accept"`         // the label that means yes
	Decline       Pattern `yaml:"decline"`        // the label that means no
	DeclineKey    string  `yaml:"decline-key"`    // confirms that label, if Enter does not
	AlwaysDecline bool    `yaml:"always-decline"` // it is declined unasked
	Key           string  `yaml:"key"`            // accepts a dialog with no menu

	// Request finds what is asked in its rows, by the groups named tool and input, or question.
	Request []Pattern `yaml:"request"`
	Ask     Ask       `yaml:"ask"`
}

// Ask says how the model's question is answered.
type Ask struct {
	// Marker is as in a MenuStyle, for options with no numbers. Box then starts a label that can be ticked.
	Marker Pattern `yaml:"marker"`
	Box    Pattern `yaml:"box"`

	Free    Pattern `yaml:"free"`     // the option that takes any text
	OpenKey string  `yaml:"open-key"` // is pressed there before the text
	TickKey string  `yaml:"tick-key"` // ticks a box; the default is Enter
	// TickByNumber says that an option's number ticks its box, wherever the selection is.
	TickByNumber bool    `yaml:"tick-by-number"`
	Submit       Pattern `yaml:"submit"` // the option that sends the ticked boxes
	// SubmitKey sends them, where no option does.
	SubmitKey string `yaml:"submit-key"`
	// Review matches the words of the last page, which only asks for Enter.
	Review Pattern `yaml:"review"`
}

// Paste says how text gets into the input.
type Paste struct {
	// Bracketed says that the program asks for bracketed paste, and so can take several lines.
	Bracketed bool          `yaml:"bracketed"`
	Chip      Pattern       `yaml:"chip"`       // stands in for a long paste
	AfterChip string        `yaml:"after-chip"` // a key to press once the chip shows
	Settle    time.Duration `yaml:"settle"`     // Enter is not safe until this long after it shows
	// MostLines is how many lines one paste may have, for an engine that makes an attachment of a longer one.
	MostLines int `yaml:"most-lines"`
	// Attaches says that a paste which is a file's path becomes an attachment.
	Attaches bool `yaml:"attaches"`
	// Guards is nil if the profile says nothing of them, and empty if none are needed.
	Guards []Guard `yaml:"guards"`
}

// A Guard keeps text that the engine would act on as plain text.
type Guard struct {
	Match  Pattern `yaml:"match"`
	Prefix string  `yaml:"prefix"` // is pasted before the text
	Suffix string  `yaml:"suffix"` // is pasted after it
	// Space is typed after the text, unless a chip hides its end.
	Space bool `yaml:"space"`
}

// Keys are tmux key names.
type Keys struct {
	Queue     string   `yaml:"queue"`     // submits behind a running turn
	Clear     []string `yaml:"clear"`     // removes at least a line of a draft, and is harmless without one
	Interrupt []string `yaml:"interrupt"` // stops a running turn
	// ForceInterrupt is for a turn that Interrupt has twice failed to stop.
	ForceInterrupt []string `yaml:"force-interrupt"`
}

// Parse reads a profile. Errors call it name. Builtin finds the profile that it extends, if it does.
func Parse(name string, data []byte, builtin func(string) (*Profile, error)) (*Profile, error) {
	p := new(Profile)
	if err := yamlfile.Decode(name, data, p); err != nil {
		return nil, err
	}
	if p.Extends != "" {
		base, err := builtin(p.Extends)
		if err != nil {
			return nil, fmt.Errorf("%s: extends: %w", name, err)
		}
		p.inherit(base)
	}
	if len(p.Programs) == 0 && len(p.Launch.Command) > 0 {
		p.Programs = p.Launch.Command[:1]
	}
	if p.Keys.Clear == nil {
		p.Keys.Clear = []string{"C-e", "C-u", "BSpace", "DC"}
	}
	if p.Keys.Interrupt == nil {
		p.Keys.Interrupt = []string{"Escape"}
	}
	if p.Otherwise.State == "" {
		p.Otherwise.State = Starting
	}
	return p, nil
}

// inherit takes from base each key that the profile leaves out. Where the first that matches wins,
// the profile's own entries go before base's.
func (p *Profile) inherit(base *Profile) {
	p.Inputs = slices.Concat(p.Inputs, base.Inputs)
	p.States = slices.Concat(p.States, base.States)
	p.Endings = slices.Concat(p.Endings, base.Endings)
	p.Dialogs = slices.Concat(p.Dialogs, base.Dialogs)
	if base.Paste.Guards != nil {
		p.Paste.Guards = append(append([]Guard{}, p.Paste.Guards...), base.Paste.Guards...)
	}
	fillZeros(reflect.ValueOf(p).Elem(), reflect.ValueOf(base).Elem())
}

// fillZeros copies each field that is zero in a struct from another, key by key.
func fillZeros(into, from reflect.Value) {
	for i := range into.NumField() {
		field := into.Field(i)
		isSection := field.Kind() == reflect.Struct && field.Type().Field(0).Tag.Get("yaml") != ""
		if isSection {
			fillZeros(field, from.Field(i))
		} else if field.IsZero() {
			field.Set(from.Field(i))
		}
	}
}

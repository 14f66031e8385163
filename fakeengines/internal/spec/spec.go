// Package spec is the file format of a fake engine. The `help` tags are its
// reference: the JSON Schema is made from them.
package spec

import (
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/cmdline"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
)

type (
	// A Template is text with styles and variables.
	Template = layout.Template
	// A Cond is a condition on variables.
	Cond = layout.Cond
)

// A Spec describes one version of one engine.
type Spec struct {
	Name        string                `help:"The program's name."`
	Version     string                `help:"Its version, as {version} prints it."`
	Extends     string                `help:"A built-in fake to start from. Maps merge, keys go first, lists replace."`
	ProcessName string                `yaml:"process-name" help:"The name that the process shows, if not the program's."`
	Args        cmdline.Args          `help:"The command line."`
	Facts       map[string][]Source   `help:"Variables read from flags, the environment and files. The first value wins."`
	Styles      map[string]string     `help:"Names for styles, to use as <name>."`
	Terminal    Terminal              `help:"How it sets up the terminal."`
	Start       Start                 `help:"What happens before the gates."`
	Menu        Menu                  `help:"How dialogs draw and move their options."`
	Gates       []Dialog              `help:"Start-up dialogs, in order."`
	Dialogs     map[string]Dialog     `help:"Other dialogs. A call opens approval, mcp-approval or ask."`
	Input       Input                 `help:"The input box."`
	Overrides   []Rule                `help:"Key rules that are tried before keys."`
	Keys        []Rule                `help:"What keys do in the input box. The first rule that fits is used."`
	Turn        Turn                  `help:"How a prompt is answered."`
	Protocol    Protocol              `help:"The real engine whose hooks, settings, record and JSON output it has."`
	Hooks       Hooks                 `help:"Where users configure hooks."`
	At          map[Moment][]Reaction `help:"What it does at each moment of its life. Every reaction that fits is used."`
	Screens     map[string]Template   `help:"Templates by name, to include as {>name}. The engine draws main."`

	inherited []string // the variables of what it extends, which inherited screens still use
}

// A Source is one way for a fact to get its value.
type Source struct {
	When    Cond       `help:"Use this source only if this holds. Alone, it gives yes."`
	Value   Template   `help:"The value; or, with key or matches, the text to look in."`
	File    Template   `help:"A file to look in. Alone, it gives yes if the file exists."`
	Up      Climb      `help:"Try again with {folder} set to each parent of the directory."`
	Has     Template   `help:"Look only at the last line that holds this text."`
	Key     []Template `help:"A path into JSON or TOML."`
	TOML    bool       `help:"The text is TOML. A file named *.toml always is."`
	Matches Pattern    `help:"Gives the first group of the last match, or yes."`
	Invalid bool       `help:"Gives the syntax error in the text, if it has one."`
}

// Terminal is how the engine uses its terminal.
type Terminal struct {
	Alternate      *Cond    `help:"Use the alternate screen when this holds; always holds for yes."`
	BracketedPaste bool     `yaml:"bracketed-paste" help:"Ask for pastes to be bracketed."`
	Cursor         bool     `help:"Show the cursor in the input box."`
	Modes          []int    `help:"Other private modes to set, such as 1004."`
	Mouse          []int    `help:"Mouse modes to set on the alternate screen."`
	Queries        string   `help:"Bytes to print at the start. Replies are ignored."`
	Title          Template `help:"The window title. While it is empty the title is left alone."`
	KeepsTitle     bool     `yaml:"keeps-title" help:"Do not clear the title on exit."`
}

// Start is the time before the first gate.
type Start struct {
	Delay      time.Duration `help:"How long the screen stays blank and the terminal in line mode."`
	Flush      bool          `help:"Throw away what was typed before the first paint."`
	PipeWait   time.Duration `yaml:"pipe-wait" help:"A one-shot run's wait for silent input. Zero is for ever."`
	For        time.Duration `help:"How long the screen named starting is shown."`
	TakesInput bool          `yaml:"takes-input" help:"That screen has an input box, whose Enter waits for the gates."`
}

// A Menu is the look and the keys of a dialog's options.
type Menu struct {
	Row    Template `help:"One option, from {n}, {option}, {detail}, {pad} and {selected}."`
	Wrap   bool     `help:"The selection wraps around at the ends."`
	Digits Digits   `help:"What an option's number does."`
	Up     []Key    `help:"Keys that move the selection back."`
	Down   []Key    `help:"Keys that move it on."`
}

// A Dialog takes over the screen and the keys until it is answered.
type Dialog struct {
	Name    string        `help:"A gate's name, for gates= and the journal."`
	When    Cond          `help:"Open this gate only if this holds. gates= overrides it."`
	State   string        `help:"The true state while it is open. The default is gate:NAME."`
	DeafFor time.Duration `yaml:"deaf-for" help:"How long keys are lost after it is painted."`
	Screen  Template      `help:"The whole screen. {>menu} lists the options, and {menu} puts them on one line."`
	Menu    *Menu         `help:"Replaces the engine's menu."`
	Options []Option      `help:"The choices. Enter takes the selected one."`
	Keys    []Rule        `help:"What other keys do."`
}

// An Option is one choice in a dialog. Choosing it closes the dialog.
type Option struct {
	Label    string   `help:"Its name in the journal and, unless show is given, on the screen."`
	Show     Template `help:"How the label is drawn."`
	Detail   Template `help:"More text, for the menu's row."`
	Selected *Cond    `help:"It starts selected when this holds. Otherwise the first does."`
	Keys     []Key    `help:"Keys that choose it at once."`
	Typed    bool     `help:"While it is selected it takes text, which Enter makes the choice."`
	Action   `yaml:",inline"`
}

// Input is the input box.
type Input struct {
	Placeholder      Template      `help:"Shown while it is empty."`
	PlaceholderStyle Style         `yaml:"placeholder-style" help:"The style of the placeholder and of a suggestion."`
	CaretStyle       Style         `yaml:"caret-style" help:"The style of a cursor that the engine draws itself."`
	EndMark          string        `yaml:"end-mark" help:"Text drawn after such a cursor at the end of a draft."`
	ChipStyle        Style         `yaml:"chip-style" help:"The style of a collapsed paste."`
	Tab              string        `help:"What a pasted tab becomes."`
	DoubleCRLF       bool          `yaml:"double-crlf" help:"A pasted CRLF becomes two line breaks."`
	Trim             Trim          `help:"Where white space is removed from a prompt."`
	Normalize        bool          `help:"Compose accents (NFC) and remove invisible characters."`
	Collapse         Collapse      `help:"When a paste is shown as a chip."`
	Scrolls          *int          `help:"The screen box keeps its last rows: half of all less this many, or 3."`
	PastedPath       Template      `yaml:"pasted-path" help:"What a paste becomes if it is the path, {text}, of a file."`
	PasteRead        int           `yaml:"paste-read" help:"A read of more characters is a paste, even without brackets."`
	AfterPaste       time.Duration `yaml:"after-paste" help:"How long {pasted} holds after a paste."`
	Burst            Burst         `help:"When {burst} holds."`
}

// Collapse is the rule by which a large paste is hidden behind a chip.
type Collapse struct {
	Over      int      `help:"More characters than this."`
	OverLines int      `yaml:"over-lines" help:"More lines than this."`
	Unless    *Cond    `help:"Never, while this holds."`
	As        Template `help:"The chip, from {n}, {chars}, {lines} and {breaks}."`
	Trim      Trim     `help:"Where white space is removed from its text."`
	Untrimmed bool     `help:"Its text is put back after the prompt was trimmed, and loses only a final line break."`
	Then      string   `help:"Text that is added after the chip."`
}

// Burst is the rule by which fast typing is taken for a paste.
type Burst struct {
	Chars   int           `help:"How many characters make a burst."`
	Gap     time.Duration `help:"The longest pause between them."`
	For     time.Duration `help:"How long it lasts after the last one."`
	PerChar time.Duration `yaml:"per-char" help:"How much longer for each character, up to two seconds."`
}

// Turn is how prompts are answered, unless a scenario scripts it.
type Turn struct {
	For     time.Duration `help:"How long a turn takes."`
	Reply   string        `help:"The answer."`
	Busy    BusyInput     `help:"What becomes of a prompt sent during a turn."`
	Retries []int         `help:"The HTTP errors that it retries, staying busy."`
}

// Hooks locates users' hooks, which are JSON of the form hooks.EVENT[].{matcher, hooks[].command}.
type Hooks struct {
	From []Template          `help:"Files that may hold hooks. Text that starts with { is read as it is."`
	Env  map[string]Template `help:"Variables that a hook gets."`
}

// A Rule is an action that a key sets off.
type Rule struct {
	Key     []Key   `help:"The keys: names such as Enter and C-c, one character, Text for any typing, or Paste."`
	When    Cond    `help:"Only if this holds."`
	Matches Pattern `help:"Only if the draft matches. Of a long draft, the two ends are tried."`
	Choose  string  `help:"Answer the open dialog with this label, which need not be an option's."`
	Action  `yaml:",inline"`
}

// A Reaction is an action at a moment.
type Reaction struct {
	When   Cond          `help:"Only if this holds."`
	After  time.Duration `help:"Wait this long first, and do nothing if another turn begins meanwhile."`
	Action `yaml:",inline"`
}

// An Action is a list of effects, which happen in this order.
type Action struct {
	Set   map[string]Template `help:"Variables to set, all from the values as they were."`
	Save  []Save              `help:"Files to write."`
	Hook  *Hook               `help:"Users' hooks to run."`
	Run   *Run                `help:"A user's program to start, without waiting for it."`
	Say   Template            `help:"Rows to add to the transcript."`
	Do    []Verb              `help:"Things that the interpreter knows how to do."`
	Open  DialogName          `help:"A dialog to open."`
	Print Template            `help:"Text to print once the screen has been given back."`
	Exit  *int                `help:"End with this status."`
}

// Save writes a file.
type Save struct {
	File   Template   `help:"Its path."`
	Key    []Template `help:"Set only this key, in a JSON file or one named *.toml."`
	Append bool       `help:"Add to the file's end."`
	Text   Template   `help:"What to write."`
}

// A Hook runs the commands that users configured for an event. One that refuses sets {refusal}.
type Hook struct {
	Event string   `help:"The event's name."`
	Match Template `help:"What each matcher is compared with."`
	Input Template `help:"The commands' standard input."`
}

// Run runs a program that the user configured.
type Run struct {
	Argv Template `help:"A JSON list of words. Nothing runs if it is empty."`
	Last Template `help:"One more argument."`
}

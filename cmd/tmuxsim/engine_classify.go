package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/runtime"
)

type classifyFlags struct {
	title   string
	cursor  string // as X,Y
	size    string // as WxH
	json    bool
	explain bool
}

func newClassify() *cobra.Command {
	var f classifyFlags
	cmd := &cobra.Command{
		Use:   "classify ENGINE FILE",
		Short: "Print the state that the runtime reads from a captured screen",
		Long: "ENGINE is a built-in profile, or a profile's file.\n" +
			"FILE holds the output of `tmux capture-pane -p -e`; - is standard input.",
		Example: `  tmux capture-pane -p -e -t %3 | tmuxsim engine classify claude - --explain
  tmuxsim engine classify codex screen.ansi --title demo --cursor 2,20 --size 80x24`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return f.run(args[0], args[1]) },
	}
	cmd.Flags().StringVar(&f.title, "title", "", "the pane's title")
	cmd.Flags().StringVar(&f.cursor, "cursor", "", "the cursor's column and row from 0, as `X,Y`")
	cmd.Flags().StringVar(&f.size, "size", "", "the pane's size, as `WxH`; rows above the last H are history")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON, with a dialog's options, any draft and a turn's bad ending")
	cmd.Flags().BoolVar(&f.explain, "explain", false, "also say which keys of the profile and which rows decided")
	return cmd
}

func (f *classifyFlags) run(engine, file string) error {
	screen, err := f.screen(file)
	if err != nil {
		return usageError(err)
	}
	profile, err := loadProfile(engine)
	if err != nil {
		return usageError(err)
	}
	status := profile.Classify(screen)
	var reasons []string
	if f.explain {
		reasons = profile.Explain(screen)
	}
	if !f.json {
		fmt.Fprintln(stdout, strings.Join(append([]string{status.String()}, reasons...), "\n  "))
		return nil
	}
	result := map[string]any{
		"class":    status.String(),
		"state":    status.State,
		"options":  status.Options,
		"selected": status.Selected,
		"draft":    status.Draft,
	}
	if status.Turn.Ending != "" {
		result["turn"] = verbs.Turn(status.Turn)
	}
	if status.State == runtime.Asking {
		result["question"] = verbs.Question(status.Question)
	}
	if f.explain {
		result["explain"] = reasons
	}
	return printJSON(result)
}

func (f *classifyFlags) screen(file string) (screen runtime.Screen, err error) {
	screen = runtime.Screen{Title: f.title, HasCursor: f.cursor != ""}
	if _, err := fmt.Sscanf(f.cursor+"\n", "%d,%d\n", &screen.CursorX, &screen.CursorY); f.cursor != "" && err != nil {
		return screen, fmt.Errorf("bad --cursor %q: want X,Y", f.cursor)
	}
	var height int
	if _, err := fmt.Sscanf(strings.ToLower(f.size)+"\n", "%dx%d\n", &screen.Cols, &height); f.size != "" && err != nil {
		return screen, fmt.Errorf("bad --size %q: want WxH", f.size)
	}
	screen.Capture, err = readCapture(file, height)
	return screen, err
}

func loadProfile(engine string) (*runtime.Profile, error) {
	if !yamlfile.IsName(engine) {
		return runtime.BuiltinProfile(engine)
	}
	data, err := textfile.Read(engine, yamlfile.MaxSize)
	if err != nil {
		return nil, err
	}
	return runtime.ParseProfile(engine, data)
}

func readCapture(file string, height int) (string, error) {
	const largest = 16 << 20
	var source io.Reader = os.Stdin
	if file != "-" {
		f, err := os.Open(file)
		if err != nil {
			return "", err
		}
		defer f.Close()
		source = f
	}
	data, err := textfile.ReadFrom(file, source, largest)
	rows := strings.SplitAfter(strings.TrimSuffix(string(data), "\n"), "\n")
	if height > 0 {
		rows = rows[max(len(rows)-height, 0):]
	}
	return strings.Join(rows, ""), err
}

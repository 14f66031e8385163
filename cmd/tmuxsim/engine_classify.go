package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/runtime"
)

func newClassify() *cobra.Command {
	var screen runtime.Screen
	var cursor, size string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "classify ENGINE FILE",
		Short: "Print the state that the runtime reads from a captured screen",
		Long:  "ENGINE is a built-in profile, or a profile's file. FILE holds the output of `tmux capture-pane -p -e`; - is standard input.",
		Example: `  tmux capture-pane -p -e -t %3 | tmuxsim engine classify claude -
  tmuxsim engine classify codex screen.ansi --title demo --cursor 2,20 --size 80x24`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			var height int
			if _, err := fmt.Sscanf(cursor+"\n", "%d,%d\n", &screen.CursorX, &screen.CursorY); cursor != "" && err != nil {
				return usageError(fmt.Errorf("bad --cursor %q: want X,Y", cursor))
			}
			if _, err := fmt.Sscanf(strings.ToLower(size)+"\n", "%dx%d\n", &screen.Cols, &height); size != "" && err != nil {
				return usageError(fmt.Errorf("bad --size %q: want WxH", size))
			}
			profile, err := loadProfile(args[0])
			if err == nil {
				screen.Capture, err = readCapture(args[1], height)
			}
			screen.HasCursor = cursor != ""
			if err != nil {
				return usageError(err)
			}
			status := profile.Classify(screen)
			if asJSON {
				return printJSON(map[string]any{
					"class":    status.String(),
					"state":    status.State,
					"options":  status.Options,
					"selected": status.Selected,
					"draft":    status.Draft,
				})
			}
			fmt.Fprintln(stdout, status)
			return nil
		},
	}
	cmd.Flags().StringVar(&screen.Title, "title", "", "the pane's title")
	cmd.Flags().StringVar(&cursor, "cursor", "", "the cursor's column and row from 0, as `X,Y`")
	cmd.Flags().StringVar(&size, "size", "", "the pane's size, as `WxH`; rows above the last H are history")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with a dialog's options and any draft")
	return cmd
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

package check

import "github.com/tmuxsim/tmuxsim/internal/journal"

func inLastWindow([]journal.Event, journal.Event) bool { return false }

// Package version knows which release of tmuxsim is running.
package version

import "runtime/debug"

const module = "github.com/tmuxsim/tmuxsim"

// String returns the module's version as Go recorded it in the program, or "devel".
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
}

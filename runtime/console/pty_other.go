//go:build !linux && !darwin

package console

import (
	"errors"
	"fmt"
)

// StartPTY is the default Spawner. It works on Linux and macOS alone.
func StartPTY(Spec) (Process, error) {
	return nil, fmt.Errorf("no pseudo-terminals on this system, so set Config.Spawner: %w", errors.ErrUnsupported)
}

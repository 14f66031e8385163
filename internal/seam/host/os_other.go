//go:build !linux && !darwin

package host

import (
	"errors"
	"io/fs"
)

func ownedByCaller(fs.FileInfo) bool { return true }

func openIfFree(string) (heldFile, error) { return nil, errors.ErrUnsupported }

func (osHost) LineMode(string) bool { return false }

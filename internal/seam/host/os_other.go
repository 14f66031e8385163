//go:build !linux && !darwin

package host

import "io/fs"

func ownedByCaller(fs.FileInfo) bool { return true }

func (osHost) LineMode(string) bool { return false }

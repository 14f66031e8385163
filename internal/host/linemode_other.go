//go:build !linux && !darwin

package host

func (osHost) LineMode(string) bool { return false }

//go:build !linux

package sandbox

func brandDescendants() uint64 { return 0 }
func brandOf(int) uint64       { return 0 }

//go:build !linux

package sandbox

func brand(int) uint64   { return 0 }
func brandOf(int) uint64 { return 0 }

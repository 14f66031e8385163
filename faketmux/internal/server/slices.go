package server

import "slices"

// without returns a list less one element, in place.
func without[T comparable](list []T, unwanted T) []T {
	return slices.DeleteFunc(list, func(x T) bool { return x == unwanted })
}

// around returns the element so many places after another, going round the ends.
func around[T comparable](list []T, from T, places int) T {
	n := len(list)
	return list[((slices.Index(list, from)+places%n)%n+n)%n]
}

// first returns a list's first element, or nothing.
func first[T any](list []T) (x T) {
	if len(list) > 0 {
		x = list[0]
	}
	return x
}

// pick returns the first element that passes a test, or nothing.
func pick[T any](list []T, test func(T) bool) (x T) {
	if i := slices.IndexFunc(list, test); i >= 0 {
		x = list[i]
	}
	return x
}

// filter returns the elements that pass a test, in a new list.
func filter[T any](list []T, test func(T) bool) (passed []T) {
	for _, x := range list {
		if test(x) {
			passed = append(passed, x)
		}
	}
	return passed
}

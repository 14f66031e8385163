// Package rules has no code. Its tests hold the whole module to its architecture.
package rules

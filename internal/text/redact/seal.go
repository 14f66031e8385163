package redact

import (
	"crypto/sha256"
	"encoding/binary"
)

// A Seal recognises a secret without holding it, so it may be stored.
type Seal struct {
	Salt   string `json:"salt"`
	Length int    `json:"length"` // in bytes, without the value's spaces and line ends
	// Hint is one byte of a rolling sum. It spares all but one in 256 places in a text their digest.
	Hint   byte   `json:"hint"`
	Digest uint64 `json:"digest,string"`
}

// SealAll returns a seal for each value that is long enough to be hidden everywhere.
func SealAll(salt string, values []string) (seals []Seal) {
	for _, value := range values {
		shown, _ := withoutGaps([]byte(value))
		if len(shown) >= Shortest {
			seals = append(seals, Seal{Salt: salt, Length: len(shown), Hint: sum(shown), Digest: digest(salt, shown)})
		}
	}
	return seals
}

func sum(data []byte) (total byte) {
	for _, b := range data {
		total += b
	}
	return total
}

func digest(salt string, value []byte) uint64 {
	whole := sha256.Sum256(append([]byte(salt), value...))
	return binary.BigEndian.Uint64(whole[:])
}

func findSealed(shown []byte, seals []Seal) (spans []span) {
	for _, seal := range seals {
		if seal.Length > len(shown) {
			continue
		}
		hint := sum(shown[:seal.Length-1])
		for start := 0; start+seal.Length <= len(shown); start++ {
			end := start + seal.Length
			hint += shown[end-1]
			if hint == seal.Hint && digest(seal.Salt, shown[start:end]) == seal.Digest {
				spans = append(spans, span{start: start, end: end})
			}
			hint -= shown[start]
		}
	}
	return spans
}

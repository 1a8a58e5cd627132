// Package dnsname knows how Route 53 spells names.
package dnsname

import (
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

var octalEscape = regexp.MustCompile(`\\[0-3][0-7][0-7]`)

// Unescape turns each escape such as \052 into its byte.
func Unescape(text string) string {
	return octalEscape.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[1:], 8, 8) // The pattern lets in nothing else.
		return string([]byte{byte(code)})
	})
}

// Canonical returns a name in lower case and without its last dot. All is escaped but letters, digits and -_*.
func Canonical(name string) string {
	labels := strings.Split(strings.TrimSuffix(name, "."), ".")
	for index, label := range labels {
		var spelt []byte
		for _, char := range []byte(Unescape(label)) {
			switch {
			case char >= 'A' && char <= 'Z':
				spelt = append(spelt, char-'A'+'a')
			case char >= 'a' && char <= 'z', char >= '0' && char <= '9', char == '-', char == '_', char == '*':
				spelt = append(spelt, char)
			default:
				spelt = fmt.Appendf(spelt, `\%03o`, char)
			}
		}
		labels[index] = string(spelt)
	}
	return strings.Join(labels, ".")
}

// Same reports whether two names are one to Route 53.
func Same(a, b string) bool { return Canonical(a) == Canonical(b) }

// SameAddress reports whether two texts are one IP address.
func SameAddress(a, b string) bool {
	first, err := netip.ParseAddr(a)
	second, _ := netip.ParseAddr(b)
	return a == b || err == nil && first == second
}

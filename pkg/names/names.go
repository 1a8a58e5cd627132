// Package names turns the names in AWS API models into Go, JSON and snake case.
//
// It works on whole words, so the "Id" of "KmsKeyId" is an initialism and that
// of "Identifier" is not. Anything but an ASCII letter or digit separates words.
package names

import (
	"go/doc"
	"go/token"
	"strings"

	"github.com/gobuffalo/flect"
)

// Go returns an exported Go identifier: "KmsKeyId" gives "KMSKeyID", and
// "NOT_FOUND" gives "NotFound". A name with no leading letter gains an "X".
func Go(awsName string) string {
	name := awsName
	if name == strings.ToUpper(name) && strings.ContainsFunc(name, isSeparator) {
		name = strings.ToLower(name)
	}
	// Joining can form new words ("ec_2"). Spelling only ever raises letters,
	// so this settles.
	for previous := ""; name != previous; {
		previous = name
		words := split(name)
		for i, word := range words {
			words[i] = spell(word)
		}
		name = strings.Join(words, "")
	}
	if name == "" || isDigit(name[0]) {
		return "X" + name
	}
	return name
}

// Words returns the words of Go(awsName): "KmsKeyId" gives "KMS", "Key", "ID".
func Words(awsName string) []string {
	return split(Go(awsName))
}

// JSON returns the field name as ACK's CRDs spell it: "VpcSecurityGroupIds"
// gives "vpcSecurityGroupIDs". A name and its Go form give the same result.
func JSON(awsName string) string {
	words := Words(awsName)
	name := strings.Join(words, "")
	if oddNames[name] || oddFirstWords[strings.TrimSuffix(words[0], "s")] {
		return strings.ToLower(name[:1]) + name[1:]
	}
	return lowerCamel(words)
}

// Unexported returns a lower-camel Go identifier. One that would be a keyword,
// or hide a predeclared name, gains "Value": "Type" gives "typeValue".
func Unexported(awsName string) string {
	name := lowerCamel(Words(awsName))
	if token.IsKeyword(name) || doc.IsPredeclared(name) {
		return name + "Value"
	}
	return name
}

// Snake returns the words in lower case, joined by underscores.
func Snake(awsName string) string {
	return strings.ToLower(strings.Join(Words(awsName), "_"))
}

// Plural returns a kind's CRD plural, by the rule that controller-tools uses.
func Plural(kind string) string {
	singular := strings.ToLower(Go(kind))
	// flect knows the word only by itself, and takes it for a plural at the end of another.
	if strings.HasSuffix(singular, "alias") {
		return singular + "es"
	}
	if plural := flect.Pluralize(singular); plural == strings.ToLower(plural) {
		return plural
	}
	// flect garbles some words that it knows as acronyms: "ids" gives "idsIDSes".
	return strings.TrimSuffix(singular, "s") + "s"
}

func lowerCamel(words []string) string {
	return strings.ToLower(words[0]) + strings.Join(words[1:], "")
}

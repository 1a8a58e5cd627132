package parts

import "regexp"

var urlPassword = regexp.MustCompile(`(://[^\s:/@"]*:)[^\s/"]*@`)

// MaskPasswords puts **** for the password of each URL in a text.
func MaskPasswords(text string) string { return urlPassword.ReplaceAllString(text, "$1****@") }

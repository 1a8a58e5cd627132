package profile

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	corev1 "k8s.io/api/core/v1"
)

func TestABadConfigNamesItsFault(t *testing.T) {
	const start = "profiles: {a: {imageID: i, instanceType: t, "
	const disks = start + "namespaces: [], blockDeviceMappings: ["
	for text, want := range map[string]string{
		"":                             "is empty",
		"profiles:\n\ta: {}":           "not tabs",
		"profiles:\n  a: {}\n  a: {}":  `line 3: mapping key "a" already defined`,
		start + "namespaces: [*]}}":    "needs quotes",
		start + "namespaces: builds}}": "line 1: cannot unmarshal",
		disks + "{}]}}":                "needs a deviceName",
		disks + "{deviceName: a, ebs: {deleteOnTermination: no}}]}}": "cannot be false",
		"profiles: {}\n---\nprofiles: {}":                            "more than one",
		"{profiles: {}, defaultProfile: a}":                          "not among",
		start + "}}":                                                 "namespaces is required",
		start + "namespace: [a]}}":                                   "namespace not found",
		start + "namespaces: ['[']}}":                                "syntax error",
		start + "namespaces: [], userData: IyE=}}":                   "not base64",
		start + "namespaces: [], overrides: {userData: ['*']}}}":     `overrides has "userData"`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAFileIsReadAsEditorsSaveIt(t *testing.T) {
	const plain = `---
profiles:
  a: &base
    namespaces: [a]
    imageID: i
    instanceType: t
    tags: {account: 012345, backup: no}
    userData: |
      #!/bin/sh
      true
  b: {<<: *base}
---
# The end.
`
	windows := "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n")
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(windows)))
	for name, object := range map[string]*corev1.ConfigMap{
		"plain":        {Data: map[string]string{Key: plain}},
		"BOM and CRLF": {Data: map[string]string{Key: windows}},
		"UTF-16":       {BinaryData: map[string][]byte{Key: wide}},
	} {
		text, _ := Text(object)
		config, err := Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if b := config.Profiles["b"]; b.UserData != "#!/bin/sh\ntrue\n" || b.Tags["account"]+b.Tags["backup"] != "012345no" {
			t.Errorf("%s: %+v", name, b)
		}
	}
	_, err := Text(&corev1.ConfigMap{Data: map[string]string{"profiles.yml": plain}})
	if err == nil || !strings.Contains(err.Error(), `"profiles.yml"`) {
		t.Errorf("a misnamed key gives %v", err)
	}
}

package textfile_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/textfile"
)

func compressed(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	if _, err := writer.Write([]byte(text)); err != nil || writer.Close() != nil {
		t.Fatal("cannot compress")
	}
	return out.String()
}

func TestRead(t *testing.T) {
	const tooLarge = "larger than the limit of 1 MiB"
	full, packed := strings.Repeat("a", 1<<20), compressed(t, "é\n")
	for _, c := range []struct{ name, stored, want, wantErr string }{
		{"plain", "é\n", "é\n", ""},
		{"empty", "", "", ""},
		{"byte order mark", "\ufeffé\n", "é\n", ""},
		{"UTF-16", "\xff\xfe\xe9\x00\n\x00", "é\n", ""},
		{"gzip", packed, "é\n", ""},
		{"gzip with a byte order mark", compressed(t, "\ufeffé\n"), "é\n", ""},
		{"at the limit", compressed(t, full), full, ""},
		{"past the limit", full + "a", "", tooLarge},
		{"past the limit once decompressed", compressed(t, full+"a"), "", tooLarge},
		{"much gzip and no text", strings.Repeat(compressed(t, ""), 1<<16), "", tooLarge},
		{"gzip cut short", packed[:len(packed)-3], "", "unexpected EOF"},
		{"gzip damaged", packed[:len(packed)-8] + "12345678", "", "invalid checksum"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "file")
			if err := os.WriteFile(path, []byte(c.stored), 0o644); err != nil {
				t.Fatal(err)
			}
			got, err := textfile.Read(path, 1)
			if c.wantErr == "" && (err != nil || string(got) != c.want) {
				t.Errorf("got %.20q, %v", got, err)
			}
			if c.wantErr != "" && (err == nil || !strings.HasPrefix(err.Error(), path) || !strings.HasSuffix(err.Error(), c.wantErr)) {
				t.Errorf("got %v, want %s", err, c.wantErr)
			}
		})
	}
}

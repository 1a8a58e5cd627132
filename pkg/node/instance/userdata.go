package instance

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

// The settings appear at once under their name, since an agent may be waiting for them.
const writeSettings = `#!/bin/sh
set -e
mkdir -p /etc/ackord
(umask 077 && cat >/etc/ackord/agent.json.new) <<'END'
%s
END
mv /etc/ackord/agent.json.new /etc/ackord/agent.json
`

// The profile's script is a file of its own, so it may have any interpreter.
const runScript = `(umask 077 && cat >/etc/ackord/user-data) <<'%[1]s'
%[2]s
%[1]s
chmod 700 /etc/ackord/user-data
exec /etc/ackord/user-data
`

const withCloudConfig = `Content-Type: multipart/mixed; boundary="%[1]s"
MIME-Version: 1.0

--%[1]s
Content-Type: text/x-shellscript

%[2]s
--%[1]s
Content-Type: text/cloud-config; charset="utf-8"

%[3]s
--%[1]s--
`

// UserData writes the agent's settings, and then runs the profile's own user data.
// It is a plain script wherever it can be, since macOS images take no MIME.
func UserData(bootstrap protocol.Bootstrap, own string) ([]byte, error) {
	settings, err := json.Marshal(bootstrap)
	if err != nil {
		return nil, err
	}
	script := fmt.Appendf(nil, writeSettings, settings)
	// No text holds its own hash.
	delimiter := fmt.Sprintf("END%.12x", sha256.Sum256([]byte(own)))
	switch {
	case own == "":
		return script, nil
	case strings.HasPrefix(own, "#!"):
		return fmt.Appendf(script, runScript, delimiter, own), nil
	}
	return fmt.Appendf(nil, withCloudConfig, delimiter, script, own), nil
}

//go:build awsinclude

package pins

import _ "github.com/aws/aws-sdk-go/models/apis"

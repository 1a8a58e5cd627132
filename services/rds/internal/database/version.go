// Package database holds the rules that several kinds of RDS share.
package database

import "github.com/ackord/ackord/services/internal/engineversion"

// VersionSatisfies reports whether the observed engine version will do for the desired one.
var VersionSatisfies = engineversion.Satisfies

// AllowMajorUpgrade returns the flag to send with a version, if one is sent. It refuses a downgrade.
func AllowMajorUpgrade(sent, observed *string) (*bool, error) {
	if err := engineversion.RefuseDowngrade(sent, observed); err != nil || sent == nil || observed == nil {
		return nil, err
	}
	return new(!engineversion.SameMajor(*sent, *observed)), nil
}

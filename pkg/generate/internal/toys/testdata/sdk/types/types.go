package types

import (
	"time"

	"github.com/aws/aws-sdk-go-v2/service/toys/document"
)

// Named like the kind API, and like the types that go with it.
type Api struct{ Protocol *string }

type ApiSpec struct{ Body *string }

type ApiStatus struct{ Deployment DeploymentStatus }

type ApiList struct{ Items []Api }

type CacheSecurityGroup struct {
	CacheSecurityGroupArn     *string
	DBInstanceIdentifier      *string
	Identifier                *string
	KmsKeyId                  *string
	MaxIdleConnectionsPercent int32
	RoleArns                  []string
	Status                    *string
	VpcSecurityGroups         []Membership
}

type Membership struct{ VpcSecurityGroupId *string }

type Tag struct{ Key, Value *string }

type Label struct{ TagKey, TagValue *string }

// Holds a value of every type.
type Contents struct {
	Blob             []byte
	Blobs            [][]byte
	Choice           Choice
	Choices          []Choice
	ChoicesByName    map[string]Choice
	Color            Color
	ColorsByName     map[string][]Color
	Count            int32
	Document         document.Interface
	Documents        []document.Interface
	DocumentsByName  map[string]document.Interface
	Double           *float64
	Empty            *Empty
	Flag             bool
	Float            *float32
	Grid             [][]Range
	Long             *int64
	Nested           map[string]map[string]string
	Ranges           []Range
	RangesByName     map[string]Range
	RangeListsByName map[string][]Range
	SparseRanges     []*Range
	SparseStrings    map[string]*string
	Strings          []string
	StringsByName    map[string][]string
	Time             *time.Time
	Times            []time.Time
	TimesByName      map[string]time.Time
}

type Empty struct{}

// Named like a Go keyword, as are its members.
type Range struct {
	DeepCopy  *string
	Default   *string
	Go        *bool
	Interface *string
	Map       map[string]string
}

// Holds itself, directly and through other shapes.
type Statement struct {
	And   *AndStatement
	Match *string
	Not   *Statement
}

type AndStatement struct{ Statements []Statement }

// A union.
type Choice interface{ isChoice() }

type ChoiceMemberAll struct{ Value []Choice }

type ChoiceMemberBlob struct{ Value []byte }

type ChoiceMemberColor struct{ Value Color }

type ChoiceMemberCount struct{ Value int32 }

type ChoiceMemberRange struct{ Value Range }

type ChoiceMemberText struct{ Value string }

type ChoiceMemberTime struct{ Value time.Time }

func (*ChoiceMemberAll) isChoice()   {}
func (*ChoiceMemberBlob) isChoice()  {}
func (*ChoiceMemberColor) isChoice() {}
func (*ChoiceMemberCount) isChoice() {}
func (*ChoiceMemberRange) isChoice() {}
func (*ChoiceMemberText) isChoice()  {}
func (*ChoiceMemberTime) isChoice()  {}

type Grant struct{ GrantArn *string }

type Net struct {
	CidrBlock   *string
	Dns         *Switch
	NetId       *string
	Routes      []Route
	State       NetState
	StateReason *string
	Tags        []Tag
}

type Switch struct{ Value *bool }

type Route struct {
	Destination *string
	GatewayId   *string
	Origin      *string
}

type Filter struct {
	Name   *string
	Values []string
}

type TagSpecification struct {
	ResourceType ResourceType
	Tags         []Tag
}

package database

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/rdsapi"
)

// Storage is a volume's settings, or a change to them.
type Storage struct {
	Type                   *string
	Size, IOPS, Throughput *int32
}

// baseline is the least that a gp3 volume has. If it is fixed, RDS refuses to be told even that.
type baseline struct {
	iops, throughput int32
	fixed            bool
}

// gp3Baseline rises with the size at which RDS starts to stripe an engine's volumes.
func gp3Baseline(engine *string, size *int32) baseline {
	striped := int32(400)
	switch {
	case IsEngine(engine, "sqlserver", "custom-sqlserver"):
		return baseline{iops: 3000, throughput: 125}
	case IsEngine(engine, "oracle", "custom-oracle"):
		striped = 200
	}
	if aws.ToInt32(size) < striped {
		return baseline{iops: 3000, throughput: 125, fixed: true}
	}
	return baseline{iops: 12000, throughput: 500}
}

// raise returns what to send for a value. One above a fixed baseline is left for RDS to refuse.
func (b baseline) raise(value *int32, least int32) *int32 {
	switch {
	case value == nil, *value > least:
		return value
	case b.fixed:
		return nil
	}
	return &least
}

// HasNoIOPS reports whether a type of storage has no rate to choose.
func HasNoIOPS(storageType *string) bool { return convert.OneOf(storageType, "gp2", "standard") }

// Or fills what s leaves out from other.
func (s Storage) Or(other Storage) Storage {
	return Storage{
		Type: cmp.Or(s.Type, other.Type), Size: cmp.Or(s.Size, other.Size),
		IOPS: cmp.Or(s.IOPS, other.IOPS), Throughput: cmp.Or(s.Throughput, other.Throughput),
	}
}

// AsAsked returns what a volume has, with spec's rates in place of a gp3 baseline that exceeds them.
func (s Storage) AsAsked(engine *string, want Storage) Storage {
	if !rdsapi.Is(s.Type, "gp3") {
		return s
	}
	least := gp3Baseline(engine, s.Size)
	if want.IOPS != nil && *want.IOPS <= least.iops && rdsapi.Is(s.IOPS, least.iops) {
		s.IOPS = want.IOPS
	}
	if want.Throughput != nil && *want.Throughput <= least.throughput && rdsapi.Is(s.Throughput, least.throughput) {
		s.Throughput = want.Throughput
	}
	return s
}

// ToCreate returns the settings as a create takes them.
func (s Storage) ToCreate(engine *string) Storage {
	s.IOPS, s.Throughput = rdsapi.Unless(s.IOPS, 0), rdsapi.Unless(s.Throughput, 0)
	if rdsapi.Is(s.Type, "gp3") {
		least := gp3Baseline(engine, s.Size)
		s.IOPS, s.Throughput = least.raise(s.IOPS, least.iops), least.raise(s.Throughput, least.throughput)
	}
	return s
}

// ToModify returns a change with what RDS wants beside it: the size, and the IOPS wherever they can be chosen.
func (s Storage) ToModify(engine *string, want, have Storage) Storage {
	if s == (Storage{}) {
		return s
	}
	if s.Type != nil {
		s.IOPS = cmp.Or(s.IOPS, want.IOPS)
	}
	target := s.Or(have)
	// Not spec's size, which autoscaling may have passed.
	s.Size = target.Size
	switch least := gp3Baseline(engine, s.Size); {
	case rdsapi.Is(target.Type, "gp3"):
		if !least.fixed {
			s.IOPS = cmp.Or(target.IOPS, &least.iops)
		}
		s.IOPS, s.Throughput = least.raise(s.IOPS, least.iops), least.raise(s.Throughput, least.throughput)
	case convert.OneOf(target.Type, "io1", "io2"):
		s.IOPS = target.IOPS
	case HasNoIOPS(s.Type) && convert.OneOf(have.Type, "io1", "io2"):
		s.IOPS = aws.Int32(0)
	}
	return s
}

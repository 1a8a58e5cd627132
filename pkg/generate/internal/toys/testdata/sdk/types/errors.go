package types

type NotFoundException struct{}

func (*NotFoundException) ErrorCode() string { return "NotFoundException" }

type CacheSecurityGroupNotFoundFault struct{}

func (*CacheSecurityGroupNotFoundFault) ErrorCode() string { return "CacheSecurityGroupNotFoundFault" }

type KeyNotFoundFault struct{}

func (*KeyNotFoundFault) ErrorCode() string { return "KeyNotFoundFault" }

type BinDoesNotExist struct{}

func (*BinDoesNotExist) ErrorCode() string { return "BinDoesNotExist" }

type NoSuchBinPolicy struct{}

func (*NoSuchBinPolicy) ErrorCode() string { return "NoSuchBinPolicy" }

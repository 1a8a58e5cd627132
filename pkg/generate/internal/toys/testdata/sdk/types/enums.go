package types

type DeploymentStatus string

func (DeploymentStatus) Values() []DeploymentStatus {
	return []DeploymentStatus{"PENDING", "ACTIVE", "CREATE_FAILED", "DELETING"}
}

type NetState string

func (NetState) Values() []NetState {
	return []NetState{"pending", "available", "full", "broken", "deleted"}
}

type ResourceType string

func (ResourceType) Values() []ResourceType { return []ResourceType{"net", "other-thing"} }

type Color string

func (Color) Values() []Color { return []Color{"red", "green"} }

package config

// IAM holds what the IAM policies need and no API model says. Operations are patterns in which *
// stands for any text. An action with no prefix is the service's own.
type IAM struct {
	// The prefix of the service's actions, if it is not the signing name.
	Prefix string `yaml:"prefix"`
	// Operations by the action that allows them. An operation that is not listed needs the action of its own name.
	Actions map[string][]string `yaml:"actions"`
	// The ARNs to which the service's own actions are confined.
	Resources []string `yaml:"resources"`
	// The service principals to which roles may be passed.
	PassRoleTo []string `yaml:"passRoleTo"`
	// The service principals whose service-linked roles may be created.
	LinkedRoles []string `yaml:"linkedRoles"`
	// What AWS checks besides an operation's own actions, by the name of the statement.
	Grants map[string]Grant `yaml:"grants"`
	// Operations that the owned policy does not limit by the owner tag.
	Unlimited []string `yaml:"unlimited"`
	// For an operation that involves several resources: the ends of the ARNs of those that need the owner tag.
	Subjects map[string][]string `yaml:"subjects"`
	// A condition key that is set only while a create tags its resource.
	CreateKey string `yaml:"createKey"`
}

// Grant is a statement that some operations depend on.
type Grant struct {
	// The operations that need it.
	For []string `yaml:"for"`
	// The actions that it allows.
	Actions []string `yaml:"actions"`
	// ARNs. With none, it covers every resource.
	Resources []string `yaml:"resources"`
	// Patterns by condition key, for StringLike.
	When map[string][]string `yaml:"when"`
}

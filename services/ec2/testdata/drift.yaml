DHCPOptions: the call that gives a VPC other options names only those

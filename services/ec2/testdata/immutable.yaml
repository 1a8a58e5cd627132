CapacityReservation:
  spec.startDate: A change needs a quote, whose terms a person must accept.
ElasticIPAddress:
  spec.address: These operations attach the address to something, and do not change it.
Instance:
  spec.blockDeviceMappings: It describes the launch. That operation changes only deleteOnTermination, and the rest belongs to the volumes.
LaunchTemplate:
  spec.name: The operation takes the name to find the template by.
SecurityGroup:
  spec.name: These operations take the name to find the group by.
  spec.vpcID: The operation shares the group with a further VPC, and its own stays.
Subnet:
  spec.cidrBlock: The operation adds only IPv6 blocks.
  spec.ipv6IPAMPoolID: &firstBlock It says how to pick the first block. The operation adds another, and AWS reports only what it picked.
  spec.ipv6NetmaskLength: *firstBlock
VPC:
  spec.ipv4IPAMPoolID: *firstBlock
  spec.ipv4NetmaskLength: *firstBlock
  spec.ipv6CIDRBlock: *firstBlock
  spec.ipv6CIDRBlockNetworkBorderGroup: *firstBlock
  spec.ipv6IPAMPoolID: *firstBlock
  spec.ipv6NetmaskLength: *firstBlock
  spec.ipv6Pool: *firstBlock

Service:
  spec.vpcLatticeConfigurations[].targetGroupARN elbv2/TargetGroup: it takes a target group of VPC Lattice
TaskDefinition:
  spec.volumes[].fsxWindowsFileServerVolumeConfiguration.fileSystemID efs/FileSystem: it takes a file system of FSx

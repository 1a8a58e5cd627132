RecordSet:
  replies:
    GetHostedZone: {HostedZone: {Name: example.com.}}

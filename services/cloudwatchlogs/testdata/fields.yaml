LogGroup:
  status: {dataProtectionStatus: ACTIVATED}

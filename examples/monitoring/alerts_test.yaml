# promtool test rules alerts_test.yaml
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'ack_objects{job="sqs", kind="Queue", ready="false", reason="CreateUnconfirmed"}', values: 1x90}
      - {series: 'ack_objects{job="sqs", kind="Queue", ready="false", reason="Paused"}', values: 1x90}
      - {series: 'ack_objects{job="sqs", kind="Queue", ready="false", reason="Creating"}', values: 1x20 0x70}
      - {series: 'ack_objects{job="sqs", kind="Queue", ready="true", reason="Synced"}', values: 9x90}
      - {series: 'ack_outbound_api_requests_total{job="sqs", service="sqs"}', values: 0+10x90}
      - {series: 'ack_outbound_api_requests_error_total{job="sqs", service="sqs", status_code="503"}', values: 0+3x90}
      - {series: 'ack_outbound_api_requests_throttled_total{job="sqs", service="sqs"}', values: 0+2x90}
      - {series: 'ack_drift_repairs_total{job="sqs", kind="Queue"}', values: 0+1x90}
      - {series: 'ack_drift_feed_up{job="sqs", service="sqs", account="1", region="a"}', values: 0x90}
      - {series: 'ack_drift_feed_up{job="ecr", service="ecr", account="1", region="a"}', values: 0x10 1x80}
      - {series: 'ack_outbound_api_requests_total{job="ecr", service="ecr"}', values: 0+10x90}
      - {series: 'ack_outbound_api_requests_error_total{job="ecr", service="ecr", status_code="400"}', values: 0+9x90}
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 5m
        exp_samples: []
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="AckordAWSFailing", job="sqs"}', value: 1}
          - {labels: '{alertname="AckordCreateUnconfirmed", job="sqs"}', value: 1}
          - {labels: '{alertname="AckordDriftFeedDown", job="sqs"}', value: 1}
          - {labels: '{alertname="AckordObjectsNotReady", job="sqs"}', value: 1}
          - {labels: '{alertname="AckordRepeatedDrift", job="sqs"}', value: 1}
          - {labels: '{alertname="AckordThrottled", job="sqs"}', value: 1}

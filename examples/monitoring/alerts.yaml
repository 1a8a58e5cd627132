# A Prometheus rule file. For the Prometheus Operator, it is the spec of a PrometheusRule.
groups:
  - name: ackord
    rules:
      - alert: AckordObjectsNotReady
        expr: sum by (job, kind, reason) (ack_objects{ready="false", reason!~"Paused|Preview"}) > 0
        # A database or a cluster can take half an hour to create.
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Objects of the kind {{ $labels.kind }} have not been Ready for an hour, with the reason {{ $labels.reason }}."
      - alert: AckordCreateUnconfirmed
        expr: sum by (job, kind) (ack_objects{reason="CreateUnconfirmed"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The outcome of a create of a {{ $labels.kind }} is unknown. The object's status says how to go on."
      - alert: AckordAWSFailing
        # Other 4xx replies are routine: a read that finds nothing is one.
        expr: |
          sum by (job, service) (rate(ack_outbound_api_requests_error_total{status_code=~"0|401|403|5.."}[15m]))
            / sum by (job, service) (rate(ack_outbound_api_requests_total[15m])) > 0.2
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Over a fifth of the requests to {{ $labels.service }} are forbidden, fail on AWS's side or get no reply."
      - alert: AckordThrottled
        expr: |
          sum by (job, service) (rate(ack_outbound_api_requests_throttled_total[15m]))
            / sum by (job, service) (rate(ack_outbound_api_requests_total[15m])) > 0.1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "AWS throttles over a tenth of the requests to {{ $labels.service }}. Lower --aws-api-throttle."
      - alert: AckordRepeatedDrift
        expr: sum by (job, kind) (increase(ack_drift_repairs_total[1h])) > 10
        labels: {severity: info}
        annotations:
          summary: "Something else keeps changing resources of the kind {{ $labels.kind }}. The DriftRepaired Events name the fields."
      - alert: AckordDriftFeedDown
        expr: min by (job, service, account, region) (ack_drift_feed_up) == 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "No events arrive for {{ $labels.service }} in {{ $labels.account }} {{ $labels.region }}, so objects are polled. The log says why."

# Prometheus alerts for a scrape job named "hintsite". The clients fail open, so chat users would notice none of these.
groups:
  - name: hintsite
    rules:
      - alert: HintsiteUnavailable
        expr: up{job="hintsite"} == 0 or hintsite_database_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped, or its database takes no writes."

      # 404 and 409 are ordinary answers, such as to a preference that conflicts with another.
      - alert: HintsiteCallsFail
        expr: |
          sum by (job, instance) (rate(hintsite_errors_total{status!~"404|409"}[5m]))
            / sum by (job, instance) (rate(hintsite_request_seconds_count{route!="prometheus"}[5m]))
            > 0.05
        for: 6m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.instance }} are refused or fail."

      - alert: HintsiteSlow
        expr: |
          1 - sum by (job, instance) (rate(hintsite_request_seconds_bucket{route=~"turns|hints/check", le="0.5"}[5m]))
            / sum by (job, instance) (rate(hintsite_request_seconds_count{route=~"turns|hints/check"}[5m]))
            > 0.02
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of the messages to {{ $labels.instance }} take over 0.5 s, when the clients give up."

      - alert: HintsiteStoppedAWording
        expr: max by (job) (hintsite_wordings_stopped) > 0
        labels:
          severity: info
        annotations:
          summary: "The guard has stopped a text that annoys users. The home page says which, and why."

rule_files: [../../../../docs/alerts.yml]

tests:
  - name: A healthy server, an idle one and another job raise nothing
    interval: 1m
    input_series:
      - { series: 'up{job="hintsite", instance="a"}', values: 1x30 }
      - { series: 'up{job="other", instance="a"}', values: 0x30 }
      - { series: 'hintsite_database_up{job="hintsite", instance="a"}', values: 1x30 }
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="a", route="turns"}', values: 0+1000x30 }
      - { series: 'hintsite_request_seconds_bucket{job="hintsite", instance="a", route="turns", le="0.5"}', values: 0+990x30 }
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="a", route="preferences/import"}', values: 0+500x30 }
      - { series: 'hintsite_request_seconds_bucket{job="hintsite", instance="a", route="preferences/import", le="0.5"}', values: 0x30 }
      - { series: 'hintsite_errors_total{job="hintsite", instance="a", status="503"}', values: 0+10x30 }
      - { series: 'hintsite_errors_total{job="hintsite", instance="a", status="404"}', values: 0+300x30 }
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="idle", route="turns"}', values: 0x30 }
      - { series: 'hintsite_request_seconds_bucket{job="hintsite", instance="idle", route="turns", le="0.5"}', values: 0x30 }
      - { series: 'hintsite_errors_total{job="hintsite", instance="idle", status="503"}', values: 0x30 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

  - name: A lost server or database fires after two minutes, and a restart does not
    interval: 1m
    input_series:
      - { series: 'up{job="hintsite", instance="gone"}', values: 1 0x9 }
      - { series: 'up{job="hintsite", instance="restarted"}', values: 1 0 1x8 }
      - { series: 'up{job="hintsite", instance="cut off"}', values: 1x10 }
      - { series: 'hintsite_database_up{job="hintsite", instance="cut off"}', values: 1 0x4 1x4 }
    alert_rule_test:
      - { alertname: HintsiteUnavailable, eval_time: 2m, exp_alerts: [] }
      - alertname: HintsiteUnavailable
        eval_time: 4m
        exp_alerts:
          - &gone
            exp_labels: { job: hintsite, instance: gone, severity: critical }
            exp_annotations: { summary: "gone cannot be scraped, or its database takes no writes." }
          - exp_labels: { job: hintsite, instance: cut off, severity: critical }
            exp_annotations: { summary: "cut off cannot be scraped, or its database takes no writes." }
      - { alertname: HintsiteUnavailable, eval_time: 8m, exp_alerts: [*gone] }

  - name: A revoked key fires though scrapes outnumber its calls, and a short burst of errors does not
    interval: 1m
    input_series:
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="a", route="turns"}', values: 0+1x30 }
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="a", route="prometheus"}', values: 0+60x30 }
      - { series: 'hintsite_errors_total{job="hintsite", instance="a", status="401"}', values: 0+1x30 }
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="burst", route="turns"}', values: 0+100x30 }
      - { series: 'hintsite_errors_total{job="hintsite", instance="burst", status="503"}', values: 0x10 100x19 }
    alert_rule_test:
      - alertname: HintsiteCallsFail
        eval_time: 15m
        exp_alerts: &revoked
          - exp_labels: { job: hintsite, instance: a, severity: critical }
            exp_annotations: { summary: 100% of the calls to a are refused or fail. }
      - { alertname: HintsiteCallsFail, eval_time: 17m, exp_alerts: *revoked }

  - name: Messages that outlast the clients' patience fire
    interval: 1m
    input_series:
      - { series: 'hintsite_request_seconds_count{job="hintsite", instance="a", route="turns"}', values: 0+100x30 }
      - { series: 'hintsite_request_seconds_bucket{job="hintsite", instance="a", route="turns", le="0.5"}', values: 0+80x30 }
    alert_rule_test:
      - { alertname: HintsiteSlow, eval_time: 5m, exp_alerts: [] }
      - alertname: HintsiteSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: hintsite, instance: a, severity: warning }
            exp_annotations: { summary: "20% of the messages to a take over 0.5 s, when the clients give up." }

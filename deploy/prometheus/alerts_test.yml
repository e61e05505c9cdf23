# promtool test rules alerts_test.yml. Instance a is in trouble, and b is not.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: one instance goes, and later the other
    interval: 1m
    input_series:
      - { series: 'up{job="sliderace", instance="a"}', values: 1 0x15 }
      - { series: 'up{job="sliderace", instance="b"}', values: 1x9 0x6 }
    alert_rule_test:
      - { eval_time: 2m, alertname: SlideraceInstanceDown, exp_alerts: [] }
      - eval_time: 5m
        alertname: SlideraceInstanceDown
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, job: sliderace }
            exp_annotations:
              summary: "a does not answer. Its racers move to the others."
      - { eval_time: 5m, alertname: SlideraceDown, exp_alerts: [] }
      - eval_time: 12m
        alertname: SlideraceDown
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "No instance answers. Nobody can race."

  - name: the store goes away under an idle instance, and comes back full
    interval: 1m
    input_series:
      - { series: 'sliderace_store_state{instance="a", state="failing"}', values: 1x4 0x5 }
      - { series: 'sliderace_store_state{instance="a", state="full"}', values: 0x4 1x5 }
      - { series: 'sliderace_store_state{instance="b", state="ready"}', values: 1x10 }
      - { series: 'sliderace_store_state{instance="b", state="failing"}', values: 0 0 1 0x7 }
    alert_rule_test:
      - { eval_time: 2m, alertname: SlideraceStoreFull, exp_alerts: [] }
      - eval_time: 2m
        alertname: SlideraceStoreFailing
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, state: failing }
            exp_annotations:
              summary: "a cannot reach Redis or write to its disk. Its log says why."
      - eval_time: 8m
        alertname: SlideraceStoreFull
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, state: full }
            exp_annotations:
              summary: "a takes no new rooms. Raise Redis's maxmemory or --max-data-mb, or delete rooms."

  - name: the log keeps failing, as against a blip
    interval: 1m
    input_series:
      - { series: 'sliderace_log_errors_total{instance="a"}', values: 0+5x10 }
      - { series: 'sliderace_log_errors_total{instance="b"}', values: 0 0 0 0 3x6 }
    alert_rule_test:
      - { eval_time: 2m, alertname: SlideraceLogFailing, exp_alerts: [] }
      - eval_time: 5m
        alertname: SlideraceLogFailing
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations:
              summary: "a cannot use Redis or its disk. Its log says why."

  - name: the log is slow
    interval: 1m
    input_series:
      - { series: 'sliderace_log_duration_seconds_bucket{instance="a", le="0.25"}', values: 0+50x15 }
      - { series: 'sliderace_log_duration_seconds_bucket{instance="a", le="1"}', values: 0+100x15 }
      - { series: 'sliderace_log_duration_seconds_bucket{instance="a", le="+Inf"}', values: 0+100x15 }
      - { series: 'sliderace_log_duration_seconds_bucket{instance="b", le="0.25"}', values: 0+100x15 }
      - { series: 'sliderace_log_duration_seconds_bucket{instance="b", le="1"}', values: 0+100x15 }
      - { series: 'sliderace_log_duration_seconds_bucket{instance="b", le="+Inf"}', values: 0+100x15 }
    alert_rule_test:
      - { eval_time: 3m, alertname: SlideraceLogSlow, exp_alerts: [] }
      - eval_time: 10m
        alertname: SlideraceLogSlow
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: "Rooms on a wait over 250 ms for Redis or the disk."

  - name: moves are late
    interval: 1m
    input_series:
      - { series: 'sliderace_fanout_delay_seconds_bucket{instance="a", le="0.25"}', values: 0+50x15 }
      - { series: 'sliderace_fanout_delay_seconds_bucket{instance="a", le="1"}', values: 0+100x15 }
      - { series: 'sliderace_fanout_delay_seconds_bucket{instance="a", le="+Inf"}', values: 0+100x15 }
      - { series: 'sliderace_fanout_delay_seconds_bucket{instance="b", le="0.25"}', values: 0+100x15 }
      - { series: 'sliderace_fanout_delay_seconds_bucket{instance="b", le="1"}', values: 0+100x15 }
      - { series: 'sliderace_fanout_delay_seconds_bucket{instance="b", le="+Inf"}', values: 0+100x15 }
    alert_rule_test:
      - { eval_time: 3m, alertname: SlideraceMovesLate, exp_alerts: [] }
      - eval_time: 10m
        alertname: SlideraceMovesLate
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: "Moves take over 250 ms to leave a. Add CPU or instances."

  - name: one panic
    interval: 1m
    input_series:
      - { series: 'sliderace_panics_total{instance="a"}', values: 0 0 1x20 }
      - { series: 'sliderace_panics_total{instance="b"}', values: 0x22 }
    alert_rule_test:
      - eval_time: 3m
        alertname: SlideracePanicked
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: "A bug ended a connection or a room on a. Its log has the stack."
      - { eval_time: 20m, alertname: SlideracePanicked, exp_alerts: [] }

  - name: open files
    interval: 1m
    input_series:
      - { series: 'process_open_fds{job="sliderace", instance="a"}', values: 900x10 }
      - { series: 'process_max_fds{job="sliderace", instance="a"}', values: 1000x10 }
      - { series: 'process_open_fds{job="sliderace", instance="b"}', values: 700x10 }
      - { series: 'process_max_fds{job="sliderace", instance="b"}', values: 1000x10 }
    alert_rule_test:
      - { eval_time: 3m, alertname: SlideraceFilesRunningOut, exp_alerts: [] }
      - eval_time: 6m
        alertname: SlideraceFilesRunningOut
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, job: sliderace }
            exp_annotations:
              summary: "a is near its limit on open files, and will refuse connections."

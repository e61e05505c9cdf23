groups:
  - name: sliderace
    rules:
      - alert: SlideraceDown
        expr: absent(up{job="sliderace"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "No instance answers. Nobody can race."

      - alert: SlideraceInstanceDown
        expr: up{job="sliderace"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer. Its racers move to the others."

      - alert: SlideraceStoreFailing
        expr: sliderace_store_state{state="failing"} == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis or write to its disk. Its log says why."

      - alert: SlideraceStoreFull
        expr: sliderace_store_state{state="full"} == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} takes no new rooms. Raise Redis's maxmemory or --max-data-mb, or delete rooms."

      - alert: SlideraceLogFailing
        expr: increase(sliderace_log_errors_total[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis or its disk. Its log says why."

      - alert: SlideraceLogSlow
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(sliderace_log_duration_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Rooms on {{ $labels.instance }} wait over 250 ms for Redis or the disk."

      - alert: SlideraceMovesLate
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(sliderace_fanout_delay_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Moves take over 250 ms to leave {{ $labels.instance }}. Add CPU or instances."

      - alert: SlideracePanicked
        expr: increase(sliderace_panics_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "A bug ended a connection or a room on {{ $labels.instance }}. Its log has the stack."

      - alert: SlideraceFilesRunningOut
        expr: process_open_fds{job="sliderace"} / process_max_fds{job="sliderace"} > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit on open files, and will refuse connections."

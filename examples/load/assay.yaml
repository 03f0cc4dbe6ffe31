services:
  files:
    run: python3 -m http.server --bind 127.0.0.1 "$PORT"
    ready: http://127.0.0.1:${PORT}/

checks:
  files.latency:
    gate: load
    service: files
    url: http://127.0.0.1:${PORT}/pages.csv
    rate: 50
    duration: 1s
    p99: 2s

  files.mix:
    gate: load
    service: files
    url: http://127.0.0.1:${PORT}
    headers: {Authorization: "Bearer ${TOKEN:-none}"}
    csv: pages.csv
    requests:
      page: {weight: 9, path: "/{{page}}", expect-body: "{{holds}}"}
      missing: {path: /nowhere, expect-status: 404}
    ramp: [20, 80]
    duration: 1s

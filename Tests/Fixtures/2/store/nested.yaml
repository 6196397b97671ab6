view:
  scale: 1.1
accounts:
  - id: "00000000-0000-4000-8000-000000000001"
    name: Work
    mode: careful
    tags:
      - x
  - id: "00000000-0000-4000-8000-000000000002"
    name: "null"
    days: 30
    mode: fast
    tags: []
login:
  user: u
  port: 1080
route:
  manual:
    host: h
    port: 8
logins:
  a.b:
    user: v
    port: 1
modes:
  - careful
  - fast
idle: 1h30m
since: "1979-05-27T07:32:00Z"
home: https://a.example/

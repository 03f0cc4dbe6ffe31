# Fails, as WireMock's admin API does not keep to its own model.
services:
  wiremock:
    before: mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy -Dartifact=org.wiremock:wiremock-standalone:3.13.2 -DoutputDirectory=target
    run: java -XX:TieredStopAtLevel=1 -jar target/wiremock-standalone-3.13.2.jar --bind-address 127.0.0.1 --port "$PORT" --root-dir target
    ready: http://127.0.0.1:${PORT}/__admin/health
    ready-timeout: 2m

checks:
  wiremock.admin:
    gate: contract
    service: wiremock
    spec: http://127.0.0.1:${PORT}/__admin/docs/swagger
    # Only those that read. Others shut the server down, or make it call out.
    operations:
      - GET /__admin/*
      - findStubMappingsByMetadata
      - countRequestsByCriteria
      - findRequestsByCriteria

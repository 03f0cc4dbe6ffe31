checks:
  escape.round-trip:
    gate: property
    class: EscapeLaws
    method: roundTrip
    classpath: [EscapeLaws.java, "maven:org.apache.commons:commons-lang3:${LANG3:-3.1}"]

# Real checks that pass: a library from Maven Central under the fuzzer, and a TAP script that tests sort(1).
checks:
  gson.fuzz:
    gate: fuzz
    class: GsonTarget
    classpath: [fuzz/GsonTarget.java, "maven:com.google.code.gson:gson:2.13.2"]
    allowing: com.google.gson.JsonParseException
    corpus: fuzz/corpus
    long: {duration: 5m}
    depth: false # Repeating slices can find a real hang in this release: 1,100 byte order marks in a row.

  sort.tests:
    gate: harness
    run: sh harness/sort-tests.sh
    protocol: tap
    expect: [numeric, reverse, unique, by-field]
    self-check: SORT=cat sh harness/sort-tests.sh

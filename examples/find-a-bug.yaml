# Finds a real bug in an old release: some text makes json-smart 2.3 throw NumberFormatException
# where it promises ParseException. To see the fixed release pass the first saved input:
#
#   ./assay replay FINDING --file examples/find-a-bug.yaml --check json-smart.fixed
checks:
  json-smart.fuzz: &target
    gate: fuzz
    class: JsonSmartTarget
    classpath: [fuzz/JsonSmartTarget.java, "maven:net.minidev:json-smart:2.3"]
    corpus: fuzz/corpus
    runs: 200000

  json-smart.fixed:
    <<: *target
    classpath: [fuzz/JsonSmartTarget.java, "maven:net.minidev:json-smart:2.5.2"]
    opt-in: true

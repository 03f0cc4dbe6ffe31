# OSHI's memory figures against /proc. Linux only.
checks:
  oshi.memory:
    gate: crosscheck
    before: mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies
    reading: java -cp 'target/dependency/*' Memory.java
    reference: ./read-proc.sh
    fields:
      total: exact
      page_size: exact
      commit_limit: exact
      available: {bracket: 256MiB}
    gaps: on an idle machine, available is too near the other figures to be told from them

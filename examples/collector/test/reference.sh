#!/bin/sh
# The collector's figures, read by other means.
awk '
  { value[$1] = $2 }
  END {
    printf "{\"memory_bytes\": %.0f, \"boot_time\": %s, \"forks\": %s, \"context_switches\": %s}\n",
      value["MemTotal:"] * 1024, value["btime"], value["processes"], value["ctxt"]
  }' /proc/meminfo /proc/stat

#!/bin/sh
# The same figures, straight from the kernel.
awk -v page="$(getconf PAGESIZE)" '
  { bytes[$1] = $2 * 1024 }
  END {
    printf "{\"total\": %.0f, \"available\": %.0f, \"page_size\": %d, \"commit_limit\": %.0f}\n",
      bytes["MemTotal:"], bytes["MemAvailable:"], page, bytes["CommitLimit:"]
  }' /proc/meminfo

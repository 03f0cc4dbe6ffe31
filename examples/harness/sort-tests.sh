#!/bin/sh
# Tests sort(1), in TAP. With SORT=cat it tests a sort that does nothing, which must fail.
count=0
status=0

check() {
  name=$1 input=$2 expected=$3
  shift 3
  count=$((count + 1))
  actual=$(echo "$input" | tr ' ' '\n' | LC_ALL=C "${SORT:-sort}" "$@" 2>&1 | paste -s -d ' ' -)
  if [ "$actual" = "$expected" ]; then
    echo "ok $count - $name"
  else
    echo "not ok $count - $name"
    echo "# expected '$expected', got '$actual'"
    status=1
  fi
}

echo "TAP version 14"
check numeric '10 9 -1' '-1 9 10' -n
check reverse 'a c b' 'c b a' -r
check unique 'b a b' 'a b' -u
check by-field 'a:2 b:1' 'b:1 a:2' -t : -k 2
echo "1..$count"
exit $status

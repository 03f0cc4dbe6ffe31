# Sourced by the scripts that run Assay as a user would. It gives them a scratch folder too.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect STATUS PATTERN COMMAND...: the command must exit so, and print a line that matches.
expect() {
  local wanted=$1 pattern=$2 status=0
  shift 2
  echo "+ $*"
  "$@" >"$scratch/output" 2>&1 || status=$?
  if [ "$status" != "$wanted" ] || ! grep -E -m 1 "$pattern" "$scratch/output"; then
    cat "$scratch/output"
    echo "Expected status $wanted and a line that matches '$pattern'; the status was $status." >&2
    exit 1
  fi
}

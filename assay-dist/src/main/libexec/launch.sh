# shellcheck shell=sh
# Read by the archive's launcher and by the checkout's. It is not run, since a second shell would slow each start.

if [ -n "${JAVA_HOME:-}" ]; then java=$JAVA_HOME/bin/java; else java=java; fi
if ! command -v "$java" >/dev/null; then
  echo "assay: Java 17 or later is needed, on the PATH or in JAVA_HOME." >&2
  exit 2
fi

# launch CLASSPATH ARGUMENT...
launch() {
  jars=$1
  shift

  # In the C locale, Java cannot open a file whose name is not ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) if [ -n "${LC_ALL:-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
  esac

  terminal=false
  if [ -t 1 ] && [ "${TERM:-dumb}" != dumb ]; then terminal=true; fi

  # A JVM refuses two collectors.
  collector=-XX:+UseSerialGC
  case "${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${ASSAY_JAVA_OPTS:-}" in *-XX:+Use*GC*) collector= ;; esac

  # shellcheck disable=SC2086 # ASSAY_JAVA_OPTS holds several options.
  exec "$java" $collector -Xms32m -Xmn16m -XX:-UsePerfData --enable-native-access=ALL-UNNAMED \
    -Dassay.terminal=$terminal ${ASSAY_JAVA_OPTS:-} -cp "$jars" dev.assay.cli.internal.Main "$@"
}

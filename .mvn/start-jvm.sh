# shellcheck shell=sh disable=SC2154
# Becomes the JVM, with the caller's arguments. Sourced last by ./capstile and by the archive's
# bin/capstile, which set:
#
#   launcher  their own path, for `init` to print
#   java      the program to run
#   jar       capstile.jar
#   warm      the folder that warm-up.sh made for that pair, which need not exist

# The JVM encodes file names and arguments as the locale says, and MCP clients often pass none.
# The servers behind the gate spell names in UTF-8, and the gate must see the same files.
[ "$(locale charmap 2>&1)" = UTF-8 ] || export LC_ALL=C.UTF-8

# Only `serve` is busy for long enough to repay C2, several collecting threads and huge pages. It
# keeps little, so a small young generation serves it best. Going through a whole ledger repays C2,
# which alone uses the processor's SHA instructions.
compiler=-XX:TieredStopAtLevel=1 collector=-XX:+UseSerialGC pages='' tuning=''
case " $* " in
*" serve "*)
  compiler='' collector='-XX:+UseParallelGC -XX:MaxNewSize=64m'
  # A call runs through thousands of methods and no hot loop. C2 is through them much sooner if it
  # inlines less.
  tuning='-XX:FreqInlineSize=130 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=12'
  # On a small machine C2 would have one thread, which the calls leave too little time.
  [ "$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)" -ge 8 ] || tuning="$tuning -XX:CICompilerCount=3"
  if grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
    pages=-XX:+UseTransparentHugePages
  fi
  ;;
*" report "* | *" suggest "* | *" replay "*) compiler='' ;;
*" audit"*" verify "* | *" audit"*" checkpoint "* | *" audit"*" export "* | *" audit"*" prune "*) compiler='' ;;
esac
# The cache also remembers how its own run compiled each method. That run had no C2, so following it
# would keep the busiest methods from ever getting there.
[ -n "$compiler" ] || compiler='-XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining'
# The JVM refuses to start with two collectors or two caches, so the user's choice replaces ours.
chosen="${CAPSTILE_JAVA_OPTS-} ${JDK_JAVA_OPTIONS-} ${JAVA_TOOL_OPTIONS-}"
case $chosen in
*-XX:+UseSerialGC* | *-XX:+UseG1GC* | *-XX:+UseParallelGC* | *-XX:+UseZGC* | *-XX:+UseShenandoahGC*)
  collector=''
  ;;
esac

set -- "-Dcapstile.launcher=$launcher" -jar "$jar" "$@"
if [ -f "$warm/classes.aot" ]; then
  set -- "-Dorg.sqlite.lib.path=$warm" "$@"
  case $chosen in
  *-XX:AOT* | *-Xshare:* | *Archive* | *Shared*) ;;
  # The JVM passes over a cache that does not fit, which costs only time.
  *) set -- "-XX:AOTCache=$warm/classes.aot" '-Xlog:aot*=off,cds*=off:stderr' "$@" ;;
  esac
fi

# SQLite loads a native library, and CEL's protobuf uses Unsafe; each would draw a warning.
set -f
# shellcheck disable=SC2086 # options are split at spaces on purpose
exec "$java" \
  -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr \
  --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
  $compiler $tuning $collector $pages ${CAPSTILE_JAVA_OPTS-} "$@"

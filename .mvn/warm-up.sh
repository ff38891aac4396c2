#!/bin/sh
# Does once, for the build in folder $1, the work that each start would otherwise repeat. It leaves
# in the new folder $2 SQLite's native library, and the JVM's cache of loaded and linked classes.
# The cache fits the JVM that the launcher $3 starts, which is the checkout's by default.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
program=$1
launcher=${3:-$checkout/capstile}
mkdir "$2"
cd "$2"

for driver in "$program"/lib/sqlite-jdbc-*.jar; do
  native=org/sqlite/native/$("$JAVA_HOME/bin/java" -cp "$driver" org.sqlite.util.OSInfo)
  "$JAVA_HOME/bin/jar" -xf "$driver" "$native"
  mv "$native"/* .
  rm -r org
done

# The cache holds what one run loads, so this run is a session with a bit of everything.
mkdir session
cp "$checkout"/.mvn/warm-up/* session
unset JDK_JAVA_OPTIONS JAVA_TOOL_OPTIONS
# Adapters are machine code for this processor, and the cache may be used on another.
options='-XX:AOTCacheOutput=classes.aot -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching'
# After the session, the same process answers the events of session/hook-events.jsonl.
options="$options -Dcapstile.warmUp=session"
CAPSTILE_JAR=$program/capstile.jar CAPSTILE_JAVA_OPTS=$options LAUNCHER=$launcher \
  "$launcher" mcp --agent trainee -c session/gate.yaml <session/requests.jsonl
rm -r session

# shellcheck shell=sh
# Finds a JDK that can build and run Capstile. Sourced by the project's scripts.
# It reads each candidate's `release` file and starts no JVM, so it costs milliseconds.

JDK_NEEDED=25

# Exports the folder $1 as JAVA_HOME if it holds a JDK that is new enough, and sets jdk_version.
use_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='=' read -r jdk_key jdk_version || [ -n "$jdk_key" ]; do
    [ "$jdk_key" = JAVA_VERSION ] || continue
    jdk_version=${jdk_version#\"}
    jdk_version=${jdk_version%\"*}
    [ "${jdk_version%%[!0-9]*}" -ge "$JDK_NEEDED" ] 2>/dev/null || return 1
    export JAVA_HOME="$1"
    return 0
  done <"$1/release"
  return 1
}

# Exports JAVA_HOME, preferring the user's own choice. Fails in silence if there is no such JDK.
find_jdk() {
  [ -n "${JAVA_HOME-}" ] && use_jdk "$JAVA_HOME" && return 0
  if jdk_java=$(command -v java) && jdk_java=$(readlink -f "$jdk_java"); then
    use_jdk "${jdk_java%/bin/java}" && return 0
  fi
  for jdk_home in \
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* /opt/*jdk*/lib/jvm \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec \
    "${SDKMAN_DIR:-${HOME-}/.sdkman}"/candidates/java/* \
    "${HOME-}"/.jdks/* "${HOME-}"/.gradle/jdks/* \
    "${HOME-}"/.asdf/installs/java/* "${HOME-}"/.local/share/mise/installs/java/*; do
    use_jdk "$jdk_home" && return 0
  done
  return 1
}

# As find_jdk, but ends the script with advice if there is none.
require_jdk() {
  find_jdk && return 0
  cat >&2 <<ADVICE
Capstile needs JDK $JDK_NEEDED or newer, and none was found. Install one, for example:
  Debian, Ubuntu   sudo apt install openjdk-$JDK_NEEDED-jdk-headless
  Fedora           sudo dnf install java-$JDK_NEEDED-openjdk-devel
  macOS            brew install openjdk@$JDK_NEEDED
  any system       unpack one from https://adoptium.net into ~/.jdks
If you have one in an unusual place, set JAVA_HOME to it. Your default java can stay as it is.
ADVICE
  exit 1
}

# The name of the folder, beside a jar, for what warm-up.sh prepares for exactly the JDK found.
warm_folder() {
  echo "warm-${JAVA_HOME##*/}-$jdk_version"
}

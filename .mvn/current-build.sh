#!/bin/sh
# Prints the path of a capstile.jar built from the sources as they are now, building it if need be.
# Beside the jar it leaves the folder named $1, with what warm-up.sh makes for a quick start.
#
# A build is made in a private folder and then renamed to .launcher/FINGERPRINT, where it never
# changes. So a running gateway keeps its jars, and a build that is cut short leaves nothing that
# could be run. The lock only saves work: two builds at once would both be right.
set -eu
CDPATH='' cd -- "${0%/*}/.."
warm=$1
builds=$PWD/.launcher
lock=$builds/lock
counter=''

# Sums names and contents, so it notices deleted files and is not fooled by clocks.
fingerprint() {
  set -- pom.xml ./*/pom.xml
  for sources in */src/main; do
    case $sources in bench/* | e2e/* | examples/*) ;; *) set -- "$@" "$sources" ;; esac
  done
  find "$@" -type f ! -name '.*.sw?' ! -name '*~' -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -
}

# Whether process $1 is a live run of this script. Where there is a ps, it rules out a zombie and
# another program that has since been given the same id.
is_builder() {
  kill -0 "$1" 2>/dev/null || return 1
  command_line=$(ps -ww -o args= -p "$1" 2>/dev/null) || return 0
  case $command_line in *current-build.sh*) ;; *) return 1 ;; esac
}

# The lock is a link to its holder's id, since making a link is atomic.
take_lock() {
  trap clean_up EXIT
  trap 'exit 1' HUP INT TERM
  start_counting
  if ! mkdir -p "$builds" || [ ! -w "$builds" ]; then
    echo "capstile: a build is needed, but $builds cannot be written" >&2
    exit 1
  fi
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || holder=
    if [ -z "$holder" ] || { [ "$holder" != $$ ] && is_builder "$holder"; }; then
      sleep 0.2 # short beside a build, which takes seconds
    else
      rm -f "$lock"
    fi
  done
}

# Counts the seconds on a terminal, until stop_counting or the end of this script.
start_counting() {
  [ -t 2 ] || return 0
  (
    seconds=0
    while sleep 1 && kill -0 $$ 2>/dev/null; do
      seconds=$((seconds + 1))
      printf '%s s\r' "$seconds"
    done
  ) >&2 &
  counter=$!
}

stop_counting() {
  [ -n "$counter" ] || return 0
  kill "$counter" 2>/dev/null || true
  counter=''
  printf '\033[K' >&2
}

clean_up() {
  stop_counting
  rm -rf "$builds/scratch-$$"
  [ "$(readlink "$lock")" != $$ ] || rm -f "$lock"
}

build() {
  echo "capstile: building (the first build also downloads Maven and the libraries)" >&2
  scratch=$builds/scratch-$$
  rm -rf "$scratch"
  # The wrapper keeps Maven under HOME, which a bare environment lacks.
  HOME=${HOME:-$(eval "echo ~$(id -un)")} ./mvnw -B -q -Pquick,launcher -pl app -am package \
    -Dlauncher.directory="$scratch" >&2 || {
    echo "capstile: the build failed" >&2
    exit 1
  }
  # If a file was edited meanwhile, this build may hold either version, so it is dropped.
  if [ "$(fingerprint)" = "$1" ] && [ ! -d "$builds/$1" ]; then
    mv "$scratch/program" "$builds/$1"
    prune "$1" || true
  fi
}

# A failure leaves an empty folder, so that it is not tried again at each start.
warm_up() {
  echo "capstile: preparing for quick starts" >&2
  scratch=$builds/scratch-$$
  mkdir -p "$scratch"
  sh .mvn/warm-up.sh "$1" "$scratch/$warm" >"$scratch/log" 2>&1 || {
    cat "$scratch/log" >&2
    echo "capstile: that failed, so this build will start more slowly" >&2
    rm -rf "${scratch:?}/$warm"
    mkdir "$scratch/$warm"
  }
  mv "$scratch/$warm" "$1/"
}

# Removes what killed builders left, and each build but $1 that no process is running.
prune() {
  for old in "$builds"/scratch-*; do
    is_builder "${old##*-}" || rm -rf "$old"
  done
  running=$(ps -A -ww -o args= 2>/dev/null) || return 0
  for old in "$builds"/[0-9]*; do
    name=${old##*/}
    case $running in *"/.launcher/$name/"*) continue ;; esac
    # Renamed first, so that half a build is never taken for a whole one.
    [ "$name" = "$1" ] || mv "$old" "$builds/scratch-$$/"
  done
}

until current=$(fingerprint) && [ -d "$builds/$current" ]; do
  take_lock
  [ -d "$builds/$current" ] || build "$current"
  clean_up
done
if [ ! -d "$builds/$current/$warm" ] && [ -w "$builds" ]; then
  take_lock
  [ -d "$builds/$current/$warm" ] || warm_up "$builds/$current"
fi
printf '%s\n' "$builds/$current/capstile.jar"

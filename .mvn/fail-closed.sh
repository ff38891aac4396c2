# shellcheck shell=sh disable=SC2154
# Sourced first by both launchers, for `capstile hook` only. A coding agent lets a tool run if its
# hook crashes, hangs, or exits with anything but 2. So this runs the launcher once more, as a child,
# and turns each of those into exit code 2 with a reason.

if [ "${CAPSTILE_HOOK_PARENT-}" != "$PPID" ]; then
  # Longer than the ledger waits for a lock, and shorter than the timeout that `connect` sets.
  patience=${CAPSTILE_HOOK_TIMEOUT:-25}
  blocked() {
    echo "Capstile could not check this call, so it is blocked. Tell the user why: $1" >&2
    exit 2
  }

  # A background job would get /dev/null for its input.
  exec 3<&0
  CAPSTILE_HOOK_PARENT=$$ sh "$launcher" "$@" <&3 3<&- &
  gate=$!
  # The timer holds none of the client's pipes, and ends by itself within a second of the gate.
  (
    while kill -0 "$gate" && sleep 1; do
      patience=$((patience - 1))
      [ "$patience" -gt 0 ] || kill -KILL "$gate"
    done
  ) </dev/null >/dev/null 2>&1 3<&- &
  trap 'kill -KILL "$gate"; blocked "the hook was told to end"' HUP INT TERM

  code=0
  wait "$gate" 2>/dev/null || code=$?
  case $code in
  0 | 2) exit "$code" ;;
  137) blocked "the gate was killed, or did not answer within $patience seconds" ;;
  *) blocked "the gate ended with exit code $code" ;;
  esac
fi

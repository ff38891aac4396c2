#!/bin/bash
# Stands in for the capstile program in a sandbox, and passes `hook` and `mcp` to the gate outside.
# The gate knows who is calling, so the options that say so are ignored.

command='' client='' of_run='' previous=''
for word; do
  case $previous in
  --client) client=$word ;;
  -c | --config) ;;
  *)
    case $word in
    --client=*) client=${word#*=} ;;
    --of-run) of_run=yes ;;
    -*) ;;
    *) command=${command:-$word} ;;
    esac
    ;;
  esac
  previous=$word
done

request() {
  echo "$client"
  cat
  printf '\000'
}

answer() {
  if ! { read -r code && read -r out; }; then
    echo "Capstile could not check this call, so it is blocked. Tell the user why: the gate did not answer" >&2
    exit 2
  fi
  [ -z "$out" ] || printf '%s\n' "$out"
  while read -r line; do [ -z "$line" ] || printf '%s\n' "$line" >&2; done
  exit "$code"
}

case $command in
hook)
  # The hook that `connect` installed would check each call a second time.
  if [ -z "$of_run" ] && [ "$client" = @HOOKED@ ]; then
    cat >/dev/null
    exit 0
  fi
  # Bash opens a socket by itself, which saves starting Java.
  if [ -n "${BASH_VERSION-}" ] && { exec 3<>/dev/tcp/127.0.0.1/@PORT@; } 2>/dev/null; then
    request >&3
    answer <&3
  fi
  request | @HOOK@ | answer
  ;;
mcp) exec @MCP@ ;;
*)
  echo "capstile: in a sandbox there are only 'hook' and 'mcp'; ask the user to run this outside" >&2
  exit 2
  ;;
esac

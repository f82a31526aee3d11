# shellcheck shell=bash
# Sourced by the checks that play a game on a private desktop.

# Only a failing check waits this long, so it can allow for a very busy machine.
patience=${NJIN_PATIENCE:-180}

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect WHAT COMMAND...: repeats the command until it succeeds, and fails the script if it never does.
expect() {
  local what=$1 deadline=$((SECONDS + patience))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "$what"
    sleep 0.2
  done
  echo "ok: $what"
}

has_ended() {
  ! kill -0 "$1" 2>/dev/null
}

# Prints how many different pixels of so many bytes there are on standard input.
count_colours() {
  od -An -v -tx1 -w"$1" | awk '!seen[$0]++ { count++ } END { print count + 0 }'
}

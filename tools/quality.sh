#!/bin/sh
# Runs dieharder on the cases of tools/stream.c: quality.sh STREAM quick|all [CASE...]
# Prints a count of verdicts for each, and keeps the reports beside STREAM.
set -eu

stream=$1
[ "$2" = all ] && tests=-a || tests="-d0 -d3 -d4 -d8 -d10 -d15 -d100 -d101 -d204 -d205 -d206 -d209"
shift 2
status=0
cases=${*:-$($stream)}
for case in $cases; do
  report=$stream-$case.txt
  # -Y 1 gives a weak result more samples, until it passes or fails.
  for test in $tests; do $stream "$case" | dieharder -g 200 -k 2 -Y 1 "$test"; done >"$report"
  failed=$(grep -c FAILED "$report" || true)
  echo "$case: $(grep -c PASSED "$report") passed, $failed failed, $(grep -c WEAK "$report") retried"
  case $case in
  pcg32-*) ;; # known to be weak, which is why the docs steer keyed work away from it
  *) [ "$failed" = 0 ] || status=1 ;;
  esac
done
exit $status

#!/bin/sh
# Installs those of the named Debian packages that are missing. Elsewhere, says what is needed.
set -eu

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian, so install these, or their like, yourself: $*"
  exit 0
fi

missing=
for package; do
  dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing$missing"
[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

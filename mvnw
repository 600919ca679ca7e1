#!/bin/sh
# Runs Maven: the one on the PATH if it is 3.8.7 or newer, otherwise the release pinned in
# .mvn/maven.properties, fetched once and checked against its SHA-512.
#   MVNW_ARCHIVE_URL  a mirror of Apache's release archive
#   MVNW_HOME         where fetched releases are kept (default ~/.m2/mvnw)
set -eu

fail() {
  echo "mvnw: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

pinned() { sed -n "s/^$1=//p" "$(dirname "$0")/.mvn/maven.properties" | tr -d '\r'; }

path_has_recent_maven() {
  has mvn && mvn --batch-mode --version 2>/dev/null | awk '
    match($0, /Apache Maven [0-9.]+/) {
      split(substr($0, RSTART + 13, RLENGTH - 13), v, ".")
      recent = v[1] * 1000000 + v[2] * 1000 + v[3] >= 3008007
    }
    END { exit !recent }'
}

download() {
  if has curl; then
    curl --fail --silent --show-error --location --retry 2 --connect-timeout 30 --output "$2" "$1"
  elif has wget; then
    wget --quiet --tries=3 --timeout=30 -O "$2" "$1"
  else
    fail "install Maven 3.8.7 or newer, or curl or wget to fetch it"
  fi
}

sha512() {
  if has sha512sum; then sha512sum; else shasum -a 512; fi <"$1" | cut -d ' ' -f 1
}

install_maven() {
  url="${MVNW_ARCHIVE_URL:-$(pinned archive)}/$version/binaries/$release-bin.tar.gz"
  mkdir -p "$cache"
  # Unpacked aside and then renamed, so that an interrupted run leaves no half of a Maven.
  staging=$(mktemp -d "$cache/staging.XXXXXX")
  trap 'rm -rf "$staging"' EXIT
  trap 'exit 130' INT TERM
  echo "mvnw: fetching Maven $version" >&2
  download "$url" "$staging/maven.tar.gz" || fail "could not fetch $url"
  [ "$(sha512 "$staging/maven.tar.gz")" = "$(pinned tar.gz.sha512)" ] ||
    fail "$url does not have the SHA-512 pinned in .mvn/maven.properties"
  tar -xzf "$staging/maven.tar.gz" -C "$staging"
  # Another run may have got there first.
  mv "$staging/$release" "$cache/" 2>/dev/null || [ -x "$cache/$release/bin/mvn" ] ||
    fail "could not install Maven in $cache"
  rm -rf "$staging"
}

if path_has_recent_maven; then
  exec mvn "$@"
fi

version=$(pinned version)
release=apache-maven-$version
cache=${MVNW_HOME:-$HOME/.m2/mvnw}
[ -x "$cache/$release/bin/mvn" ] || install_maven
exec "$cache/$release/bin/mvn" "$@"

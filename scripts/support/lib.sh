# Shared by the scripts.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
support=$root/scripts/support
release=$root/.build/optimised/bin

build_packages=(libgtk-3-dev libsecret-1-dev libyaml-dev zlib1g-dev pkg-config curl adwaita-icon-theme librsvg2-common gettext python3)
headless_packages=(xvfb xauth dbus openbox xdotool imagemagick fonts-cantarell)
meson_packages=(meson ninja-build dpkg-dev binutils)

# For a debug build that is seldom made twice: each module is compiled whole, which takes a third less time.
whole_modules=(-Xswiftc -whole-module-optimization -Xswiftc -num-threads -Xswiftc 1)

die() {
  echo "$0: $*" >&2
  exit 1
}

require_swift() {
  command -v swift >/dev/null ||
    die "Swift is not on the PATH. Install Swift 6.2 or later from https://www.swift.org/install/linux/"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_package_lists() {
  as_root apt-get update -qq >&2 || echo "The package lists could not be updated; trying those at hand" >&2
}

# Installs those of the named Debian packages that are missing.
require_packages() {
  if ! command -v apt-get >/dev/null; then
    [[ -n ${KNOBS_PACKAGES_INSTALLED:-} ]] && return
    die "this system has no apt. Install its equivalents of these Debian packages, then set KNOBS_PACKAGES_INSTALLED=1: $*"
  fi
  local package missing=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || command -v sudo >/dev/null || die "there is no sudo. As root, run: apt-get install ${missing[*]}"
  echo "Installing ${missing[*]}" >&2
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Usage: unpack_packages FOLDER PACKAGE...
# Unpacks Debian packages into FOLDER/root, with what they need and this machine lacks. Nothing of them is run.
unpack_packages() {
  local folder=$1 wanted file
  shift
  [[ -f $folder/list && $(<"$folder/list") == "$*" ]] && return
  rm -rf "$folder"
  mkdir -p "$folder/debs"
  # Containers keep no index of the package lists, so each of these commands would make its own.
  local index=(-o "Dir::Cache::pkgcache=$folder/debs/index")
  apt-get "${index[@]}" --simulate install --no-install-recommends "$@" >/dev/null 2>&1 || update_package_lists
  # Some of them only point to a package that has a version in its name, which may be installed and is wanted too.
  wanted=$(
    printf '%s\n' "$@"
    apt-cache "${index[@]}" depends --important "$@" |
      sed -nE 's/^ *Depends: (postgresql-(doc-)?[0-9]+|php[0-9.]+-(cli|fpm))$/\1/p'
    apt-get "${index[@]}" --simulate install --no-install-recommends "$@" | awk '/^Inst/ { print $2 }'
  )
  # shellcheck disable=SC2046
  (cd "$folder/debs" && apt-get "${index[@]}" download -qq -o APT::Sandbox::User=root $(sort -u <<<"$wanted")) ||
    die "the packages cannot be downloaded; try apt-get update"
  for file in "$folder"/debs/*.deb; do dpkg -x "$file" "$folder/root"; done
  rm -r "$folder/debs"
  echo "$*" >"$folder/list"
}

# Unpacks the programs whose files Knobs edits, with their manuals, into $readers/root.
unpack_readers() {
  readers=$root/.build/readers
  unpack_packages "$readers" openssh-client openssh-server python3-dotenv php-cli mariadb-client-core \
    mariadb-server-core mariadb-common postgresql postgresql-doc samba samba-common samba-common-bin mpv \
    pacman-package-manager systemd nginx nginx-common i3-wm sway tmux nano kitty dunst procps git-man foot \
    mako-notifier waybar network-manager btop libkf5config-bin python3-pyqt5 php-fpm dconf-cli libgtk2.0-0 ripgrep \
    redis-server redis-tools libpam-modules libpam0g wireguard-tools node-ini gpg fail2ban supervisor editorconfig \
    i3blocks xsettingsd rofi picom libconfig9 pipewire-bin x11-xserver-utils zathura kmod ranger lf mutt newsboat \
    readline-common libgtk-4-1 i3status
  # The loader tries each folder of LD_LIBRARY_PATH for each library, which is slow under strace.
  mkdir -p "$readers/libraries"
  (
    cd "$readers/libraries"
    shopt -s nullglob
    ln -sf ../root/{usr/,}lib/{,*-linux-gnu/{,samba/,systemd/,pulseaudio/,blas/,lapack/}}*.so* .
  )
  unpack_packages "$root/.build/grub" grub2-common
}

# Puts the translations where the programs in the given folder look for them.
build_catalogues() {
  "$root/scripts/translations" build "$(dirname "$(realpath "$1")")" || die "the translations do not compile"
}

# Takes the arguments of `swift build`.
build_debug() {
  local strict=()
  [[ -z ${CI:-} ]] || strict=(-Xswiftc -warnings-as-errors)
  swift build --package-path "$root" "${strict[@]}" "$@" >&2 || die "the build failed"
  build_catalogues "$root/.build/debug"
}

# The tests of numbers and of translations need a German locale, which need not be installed for the system.
build_locale() {
  mkdir -p "$root/.build/locales"
  [[ -d $root/.build/locales/de_DE.UTF-8 ]] || localedef -i de_DE -f UTF-8 "$root/.build/locales/de_DE.UTF-8"
}

build_sanitized() {
  KNOBS_TEST_TARGET=BindingTests swift build --package-path "$root" --scratch-path "$root/.build/sanitized" \
    --sanitize=address "${whole_modules[@]}" --product KnobsPackageTests >&2 || die "the build failed"
  build_catalogues "$root/.build/sanitized/debug"
}

# Builds the named programs into $release, as they are packaged. scripts/package shares this build.
build_release() {
  local program
  mkdir -p "$release"
  for program; do
    "$support/meson-build" swift "$root/.build/package/swift" "$release/$program" >&2 || die "the build failed"
  done
  build_catalogues "$release"
}

# Usage: use_window KEYS COMMAND...
# Starts a program under `headless`, presses the keys in its window and closes that. A warning of GTK's is fatal.
use_window() {
  local program key
  G_DEBUG=fatal-warnings "${@:2}" &
  program=$!
  {
    echo '["await_focus"]'
    for key in $1 ctrl+w; do echo "[\"press\", \"$key\"]"; done
  } | "$root/Tests/Driver/window.py" "$program" >/dev/null &&
    timeout 30 tail --pid "$program" -s 0.1 -f /dev/null || { kill "$program"; die "the window did not close"; }
  wait "$program"
}

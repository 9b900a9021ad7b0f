# shellcheck shell=bash
# Installs what the project needs, and says what it installs. Sourced by the scripts one folder up.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/gcov-mcdc
# shellcheck disable=SC2034 # The callers read it.
build=${MCDC_BUILD:-$checkout/build}
debian13_root=$cache/debian13

say() { printf '==> %s\n' "$*" >&2; }
die() {
  printf '%s: error: %s\n' "$(basename "$0")" "$*" >&2
  exit 1
}
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
on_debian13() { grep -qx 'VERSION_CODENAME=trixie' /usr/lib/os-release; }
have_micromamba() { command -v micromamba >/dev/null; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$output" >&2
    die "this failed: $*"
  }
}

# listed SECTION: the packages under [SECTION] in scripts/packages/*.txt.
listed() {
  awk -v wanted="[$1]" '
    FNR == 1 { section = "[build]" }
    { sub(/[ \t]*#.*/, "") }
    /^\[/ { section = $0; next }
    NF && section == wanted { print $1 }' "$checkout"/scripts/packages/*.txt | sort -u
}

# apt_install ROOT PACKAGE...: installs those that are missing from the system at ROOT.
apt_install() {
  local root=$1 missing
  shift
  mapfile -t missing < <(printf '%s\n' "$@" | sort -u | grep -vxF -e '' -f <(
    dpkg-query --root="$root" -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p'
  ))
  ((${#missing[@]})) || return 0
  say "Installing Debian packages in $root: ${missing[*]}"
  local apt=(as_root chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600)
  # A broken third-party source fails the update, but need not stop the installation.
  "${apt[@]}" update >/dev/null 2>&1 || say "apt-get update failed; using the lists that it has"
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# The address of the Debian archive that this machine uses.
debian_mirror() {
  local mirror
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | head -n 1)
  [[ $mirror ]] || die "apt knows no Debian archive; run apt-get update"
  echo "$mirror"
}

ensure_apt_lists() {
  [[ $(apt-get indextargets 'Label: Debian') ]] || as_root apt-get update >/dev/null || true
}

ensure_debian13_root() {
  [[ -d $debian13_root/usr ]] && return
  apt_install / debootstrap debian-archive-keyring
  ensure_apt_lists
  local mirror
  mirror=$(debian_mirror)
  say "Making a Debian 13 root in $debian13_root"
  mkdir -p "$cache"
  as_root rm -rf "$debian13_root.partial"
  quietly as_root debootstrap --variant=minbase --include=ca-certificates trixie \
    "$debian13_root.partial" "$mirror"
  # Nothing in the root is worth a wait for the disk.
  echo force-unsafe-io | as_root tee "$debian13_root.partial/etc/dpkg/dpkg.cfg.d/no-sync" >/dev/null
  as_root mv "$debian13_root.partial" "$debian13_root"
}

# debian13_install PACKAGE...: installs Debian 13's packages, and writes for each of their programs
# a wrapper in $cache/debian13-bin that can be called from anywhere.
debian13_install() {
  (($#)) || return 0
  local root=/ wrappers=$cache/debian13-bin program
  if ! on_debian13; then
    ensure_debian13_root
    root=$debian13_root
  fi
  apt_install "$root" "$@"
  mkdir -p "$wrappers"
  install -C "$checkout/scripts/debian13" "$cache/enter-debian13"
  dpkg-query --root="$root" -L "$@" | sed -n 's|^/usr/bin/||p' | while read -r program; do
    [[ -x $wrappers/$program ]] && continue
    printf '#!/bin/bash\nexec %q %q "$@"\n' "$cache/enter-debian13" "/usr/bin/$program" >"$wrappers/$program"
    chmod +x "$wrappers/$program"
  done
}

# conda_install NAME SPECIFICATION...: keeps these conda-forge packages in $cache/NAME.
conda_install() {
  local prefix=$cache/$1 specification missing=() verb=create
  shift
  for specification; do
    compgen -G "$prefix/conda-meta/${specification/=/-}[-.]*.json" >/dev/null || missing+=("$specification")
  done
  ((${#missing[@]})) || return 0
  if ! have_micromamba; then
    say "Without micromamba, leaving out: ${missing[*]}"
    return
  fi
  say "Installing from conda-forge in $prefix: ${missing[*]}"
  [[ -d $prefix/conda-meta ]] && verb=install
  quietly micromamba "$verb" -y -p "$prefix" --override-channels -c conda-forge "$@"
}

conda_install_gcc() { conda_install "gcc-$1" "gcc=$1" "gxx=$1" gmp; }

# install_for PURPOSE...: all that scripts/packages/*.txt list for these purposes.
install_for() {
  local purpose host=() debian13=() conda=()
  for purpose; do
    mapfile -t -O "${#host[@]}" host < <(listed "$purpose")
    mapfile -t -O "${#debian13[@]}" debian13 < <(listed "$purpose debian13")
    mapfile -t -O "${#conda[@]}" conda < <(listed "$purpose conda")
  done
  apt_install / "${host[@]}"
  debian13_install "${debian13[@]}"
  conda_install tools "${conda[@]}"
}

# Whether a compiler is GCC 14 or later, with plugin headers.
fit_for_plugin() {
  local version
  version=$("$1" -dumpversion 2>/dev/null) &&
    ((${version%%.*} >= 14)) &&
    [[ -f $("$1" -print-file-name=plugin)/include/gcc-plugin.h ]]
}

# Finds or installs a GCC for the plugin. Sets `gcc` and `gcov` to paths, `toolchain` to its
# folder's name under build/, and `enter` to what must stand before make or a program that it built.
# shellcheck disable=SC2034 # The callers read them.
ensure_gcc() {
  enter=()
  if fit_for_plugin "${CC:-gcc}"; then
    toolchain=gcc gcc=$(command -v "${CC:-gcc}")
    gcov=$(dirname "$gcc")/$(basename "$gcc" | sed -E 's/g?cc(-[0-9]+)?$/gcov\1/')
  elif have_micromamba; then
    conda_install_gcc 14
    toolchain=gcc-14 gcc=$cache/gcc-14/bin/gcc gcov=$cache/gcc-14/bin/gcov
  elif on_debian13; then
    install_for debian-gcc
    toolchain=gcc gcc=/usr/bin/gcc gcov=/usr/bin/gcov
  else
    install_for debian-gcc
    toolchain=debian gcc=$cache/debian13-bin/gcc gcov=$cache/debian13-bin/gcov
    enter=("$checkout/scripts/debian13")
  fi
}

# fetch_source PACKAGE: unpacks upstream's part of a Debian source package in $cache/sources/PACKAGE.
# apt keeps a separate list for this, so the machine's sources stay as they are.
fetch_source() {
  local target=$cache/sources/$1 state=$cache/sources/.apt mirror suite
  [[ -d $target ]] && return
  ensure_apt_lists
  mirror=$(debian_mirror)
  suite=$(sed -n 's/^VERSION_CODENAME=//p' /usr/lib/os-release)
  say "Fetching Debian's source package $1 into $target"
  rm -rf "$target.partial"
  mkdir -p "$state/lists/partial" "$target.partial/tree"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
  local apt=(apt-get -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state")
  quietly "${apt[@]}" update
  (cd "$target.partial" && quietly "${apt[@]}" source --download-only "$1")
  tar -xf "$target.partial"/*.orig.tar.*[z2] -C "$target.partial/tree" --strip-components=1 --no-same-owner
  mv "$target.partial/tree" "$target"
  rm -rf "$target.partial"
}

# cmake_build FOLDER TARGET [CMAKE OPTION...]: an optimised build, unless the options say otherwise.
# The user may go on to install from $build, so nothing is switched off here.
cmake_build() {
  local folder=$1 target=$2
  shift 2
  say "Building in $folder"
  [[ -f $folder/CMakeCache.txt ]] || set -- -G Ninja -DCMAKE_UNITY_BUILD=ON "$@"
  quietly cmake -S "$checkout" -B "$folder" "$@"
  cmake --build "$folder" --parallel "$(nproc)" --target "$target" >&2
}

# Sets `reporter` to $MCDC_REPORTER, or else to a gcov-mcdc that is up to date.
# shellcheck disable=SC2034 # The callers read it.
ensure_reporter() {
  reporter=${MCDC_REPORTER:-$build/bin/gcov-mcdc}
  [[ ${MCDC_REPORTER:-} ]] || cmake_build "$build" gcov-mcdc
}

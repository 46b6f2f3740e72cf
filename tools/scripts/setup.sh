# shellcheck shell=bash
# What the scripts share: installing the tools that are missing, and building. Source it.
# Debian packages go to the system, and all else to one folder outside the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit

cache=${WATC_CACHE:-$HOME/.cache/watc}
export PATH=$cache/venv/bin:$cache/cargo/bin:$cache/conda/bin:$PATH
export NODE_PATH=$cache/node/node_modules
export WATC_BUILD=${WATC_BUILD:-build}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

say() { printf '==> %s\n' "$*"; }
have() { command -v "$1" >/dev/null; }

if have ccache; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

install_debian() {
  if ! have apt-get; then
    say "This system has no apt-get. Going on as if it had the equivalents of: $*"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package; do
    dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt-get: ${missing[*]}"
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# Takes package names. Their versions are in constraints.txt.
install_python() {
  if [[ ! -x $cache/venv/bin/pip ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || install_debian python3 python3-venv ca-certificates
    python3 -m venv "$cache/venv"
    hash -r
  fi
  local pip=(pip install --quiet --disable-pip-version-check -c tools/scripts/constraints.txt)
  "${pip[@]}" --no-index "$@" 2>/dev/null && return
  say "Installing with pip into $cache/venv: $*"
  "${pip[@]}" "$@"
}

install_build_tools() {
  install_debian g++ make cmake libcli11-dev libfast-float-dev libfmt-dev libhwy-dev \
    libspdlog-dev libutf8proc-dev nlohmann-json3-dev
}

# Takes options for CMake.
configure() { cmake -B "$WATC_BUILD" --log-level=WARNING "$@"; }

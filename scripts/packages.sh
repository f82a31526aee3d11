# shellcheck shell=bash
# Sourced by the other scripts: the system packages they need, by their Debian and Ubuntu names.

demo_packages=(
  # To build: a linker, and the ALSA and udev headers.
  gcc libc6-dev pkg-config libasound2-dev libudev-dev
  # To draw, with or without a graphics card.
  libvulkan1 mesa-vulkan-drivers
  # To open a window: winit loads these at run time.
  libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
)

# shellcheck disable=SC2034  # used by scripts/test
test_packages=(
  "${demo_packages[@]}"
  # To drive a real window.
  xvfb xdotool
  # To test the OpenGL fallback.
  libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri
)

# Without this, which containers leave unset, Mesa prints a harmless error each time it starts.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}

require_cargo() {
  if ! command -v cargo >/dev/null; then
    echo "njin needs Rust, and cargo is not on PATH. Install it from https://rustup.rs" >&2
    return 1
  fi
}

# Installs whichever of the given packages are missing. Where it cannot, it names them and carries on.
install_packages() {
  case $(uname -s) in
    Darwin | MINGW* | MSYS* | CYGWIN*) return ;; # everything comes with the system
  esac
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "njin needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi

  local package missing=()
  for package in "$@"; do
    # One line for each architecture the package is known in.
    if ! dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then
    return
  fi

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  if [[ $(id -u) != 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "System packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing the system packages that njin needs: ${missing[*]}" >&2
  # One broken third-party source fails the update, though the packages may still be available.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Installs what package.json names, and Node.js if there is none. Call it in the root of the checkout.
install_node_packages() {
  command -v npm >/dev/null || install_packages nodejs npm
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    npm ci
  fi
}

# Installs Chromium, unless there is one on PATH or $CHROMIUM names one. Ubuntu has it only as a snap.
install_chromium() {
  [[ -n ${CHROMIUM-} ]] || command -v chromium >/dev/null || install_packages chromium
}

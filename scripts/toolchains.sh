# shellcheck shell=bash
# Sourced by the scripts that build for another platform.
#
#   use_target TRIPLE    afterwards, `cargo build --target TRIPLE` works in this shell
#
# It prefers rustup. Where rustup cannot add the target, it makes a toolchain from conda-forge in
# $NJIN_TOOLCHAIN (default: target/toolchain) and puts that first on PATH. It changes the
# environment, so call it in a subshell if builds for this machine follow.

# conda-forge has no standard libraries for other targets before 1.96.
conda_rust=1.96.0
conda_toolchain=${NJIN_TOOLCHAIN:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/target/toolchain}
if [[ $conda_toolchain != /* ]]; then
  conda_toolchain=$PWD/$conda_toolchain
fi

use_target() {
  local target=$1
  # Left over from an earlier call for Windows.
  if [[ -n ${building_std-} ]]; then
    unset building_std RUSTC_BOOTSTRAP CARGO_UNSTABLE_BUILD_STD
  fi

  if has_std "$target"; then
    return
  fi
  if command -v rustup >/dev/null && rustup target add "$target" 2>/dev/null && has_std "$target"; then
    return
  fi

  echo "rustup cannot add $target: using Rust $conda_rust from conda-forge, in $conda_toolchain" >&2
  if [[ $target == x86_64-pc-windows-gnu ]]; then
    use_conda_packages "rust-src=$conda_rust" && build_std_for_mingw
  else
    use_conda_packages "rust-std-$target=$conda_rust"
  fi
}

# Whether the rustc on PATH has the standard library of a target.
has_std() {
  local folder
  folder=$(rustc --print target-libdir --target "$1" 2>/dev/null) && compgen -G "$folder/libstd-*.rlib" >/dev/null
}

# Adds whichever of the given packages (NAME or NAME=VERSION) the conda-forge toolchain lacks, and
# puts the toolchain first on PATH.
use_conda_packages() {
  local package missing=()
  for package in "rust=$conda_rust" "$@"; do
    if ! compgen -G "$conda_toolchain/conda-meta/${package/=/-}-*.json" >/dev/null; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} > 0)); then
    if ! command -v micromamba >/dev/null; then
      echo "Neither rustup nor micromamba can supply ${missing[*]}. Install rustup from https://rustup.rs" >&2
      return 1
    fi
    local action=create
    if [[ -d $conda_toolchain/conda-meta ]]; then
      action=install
    fi
    micromamba "$action" --yes --quiet --prefix "$conda_toolchain" --override-channels --channel conda-forge \
      "${missing[@]}" >&2 || return
  fi
  if [[ $PATH != "$conda_toolchain/bin:"* ]]; then
    export PATH=$conda_toolchain/bin:$PATH
  fi
}

# conda-forge has no standard library for MinGW, so Cargo builds one. Cargo does not build the two
# start-up objects that the linker wants with it.
build_std_for_mingw() {
  local target=x86_64-pc-windows-gnu rustlib=$conda_toolchain/lib/rustlib object
  building_std=yes
  # panic_abort too, for profiles with `panic = "abort"`.
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
  mkdir -p "$rustlib/$target/lib"
  for object in rsbegin rsend; do
    if [[ ! -f $rustlib/$target/lib/$object.o ]]; then
      rustc --target "$target" --emit=obj -o "$rustlib/$target/lib/$object.o" \
        "$rustlib/src/rust/library/rtstartup/$object.rs" || return
    fi
  done
}

# ship_for_tests PACKAGE EXAMPLE FOLDER [OPTION...]: unpacks a debug web build in FOLDER/EXAMPLE. It
# takes cargo-njin from the debug build of the workspace.
ship_for_tests() (
  local package=$1 example=$2 folder=$3 target
  shift 3
  target=$(realpath "${CARGO_TARGET_DIR:-target}")
  use_target wasm32-unknown-unknown
  # A folder of its own, since the toolchain and the flags may differ from those of native builds.
  CARGO_TARGET_DIR=$target/web CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 "$target/debug/cargo-njin" ship web \
    --package "$package" --example "$example" --keep-tools --profile dev --out "$folder" "$@"
  unzip -q "$folder/$example-web.zip" -d "$folder/$example"
)

# shellcheck shell=bash
# Set-up that the other scripts share. All of its messages go to standard error.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # The scripts that source this file choose among the lists.
{
  run_packages=(build-essential cmake ninja-build pkgconf help2man llvm-22 llvm-22-dev
    binutils-mips-linux-gnu cpp-mips-linux-gnu qemu-user libcapstone-dev libdw-dev libelf-dev
    libjansson-dev libpcre2-dev libxxhash-dev libyaml-dev)
  real_input_packages=(clang-22 gcc-mips-linux-gnu libc6-dev-mips-cross zlib1g-dev)
  engine_packages=(clang-22 libclang-rt-22-dev afl++)
  spirv_packages=(libmlir-22-dev mlir-22-tools spirv-headers spirv-tools glslang-tools)
  test_packages=(capstone-tool clang-format-22 clang-tidy-22 libclang-rt-22-dev libcmocka-dev lld-22 llvm-19
    llvm-22-tools jq shellcheck)
  bench_packages=(hyperfine jq time)
}

# install_missing PACKAGE...
install_missing() {
  # Without Debian's tools, CMake names whatever is missing.
  command -v dpkg-query >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} != 0 ] || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  # An unrelated source that cannot be reached is no reason to stop.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

build_targets=(all)

# build FOLDER CMAKE_OPTION...: prints the build's output only if it fails.
build() {
  local folder=$1
  shift
  mkdir -p "$folder"
  [ -e "$folder/bin/difftest" ] || echo "Building in $folder" >&2
  if ! (
    flock 9 # shards may start together
    if [ $# != 0 ] || [ ! -e "$folder/build.ninja" ]; then
      cmake -S "$root" -B "$folder" -G Ninja "$@" || exit
    fi
    cmake --build "$folder" --target "${build_targets[@]}"
  ) 9>"$folder/build.lock" >"$folder/build.log" 2>&1 </dev/null; then
    cat "$folder/build.log" >&2
    return 125
  fi
}

# shellcheck shell=bash
# What deploy/run, tests/run and their kin share. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
with_tools=()
as_root=()
((EUID == 0)) || as_root=(sudo)

# The packages of the named groups in packages.txt, one a line.
packages_of() {
  local group
  for group in "$@"; do
    sed -n "s/^$group //p" "$root/deploy/packages.txt"
  done | tr ' ' '\n'
}

# Of each `a|b` on standard input, the first package that apt knows.
first_known() {
  local entry package
  while read -r entry; do
    for package in ${entry//|/ }; do
      [[ $entry == *'|'* && -z $(apt-cache madison "$package") ]] || break
    done
    echo "$package"
  done
}

# Exits with the text of toolchain.txt if the compiler or CMake is missing or too old.
check_toolchain() {
  local compiler_version cmake_version
  compiler_version=$("${CXX:-c++}" -dumpversion 2>/dev/null) || true
  cmake_version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p') || true
  if ! printf '%s\n' 16 "$compiler_version" | sort --check=quiet --version-sort ||
    ! printf '%s\n' 4.4 "$cmake_version" | sort --check=quiet --version-sort; then
    echo "Found compiler version ${compiler_version:-none} and CMake ${cmake_version:-none}." >&2
    cat "$root/deploy/toolchain.txt" >&2
    exit 3
  fi
}

update_package_lists() { "${as_root[@]}" apt-get update -qq; }

# Installs the missing packages of the named groups. The libraries of `build` are useless without
# the toolchain, so that is checked first.
install_missing() {
  local entry package installed required=() missing=()
  [[ " $* " != *" build "* ]] || check_toolchain
  mapfile -t required < <(packages_of "$@")
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed. It needs its equivalents of:" >&2
    echo "${required[*]}" | fold -s >&2
    return
  fi
  installed=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')$'\n'
  for entry in "${required[@]}"; do
    for package in ${entry//|/ }; do
      [[ $installed != *$'\n'"installed $package"$'\n'* ]] || continue 2
    done
    missing+=("$entry")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  # Standard input may hold the user's boards.
  {
    update_package_lists
    mapfile -t missing < <(printf '%s\n' "${missing[@]}" | first_known)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null
}

# conda_environment FOLDER FILE. Sets it up from conda-forge, unless it is newer than its file.
conda_environment() {
  [[ $1/conda-meta/history -nt $2 ]] || micromamba create --quiet --yes --prefix "$1" --file "$2" >&2
}

# The directory of GCC's headers and libraries. Clang would otherwise use the system's older ones.
get_gcc_directory() { dirname "$(g++ -print-libgcc-file-name)"; }

# Has build_preset take its tools and libraries from environment.yml.
use_conda() {
  environment=$root/build/conda/environment
  conda_environment "$environment" "$root/deploy/environment.yml"
  with_tools=(env "PATH=$environment/bin:$PATH" "CMAKE_PREFIX_PATH=$environment" CC=gcc CXX=g++
    "LDFLAGS=-Wl,-rpath,$environment/lib -L$environment/lib")
}

# build_preset PRESET [TARGET...]. Builds a preset of CMakePresets.json, and is silent if there is
# nothing to do.
build_preset() {
  local preset=$1 directory=$root/build/$1
  shift
  case $preset in
    default | test) directory=$root/build ;;
    bundle) directory=$root/build/conda ;;
  esac
  mkdir -p "$directory"
  (
    flock 9 # Concurrent runs share the directory.
    # `default` leaves the options of `test` as they are, so alternating the two rebuilds nothing.
    if [[ ! -f $directory/build.ninja || $preset != default ]]; then
      "${with_tools[@]}" cmake -S "$root" --preset "$preset" --log-level=WARNING
    fi
    "${with_tools[@]}" ninja -C "$directory" -j "$(nproc)" "$@" |
      sed -u '/^ninja: \(Entering\|no work\)/d; /Re-checking glob/d'
  ) 9>"$directory/.lock" >&2 </dev/null
}

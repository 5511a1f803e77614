# shellcheck shell=sh disable=SC2034 # the lists are for the scripts that source this one
# The Debian and Ubuntu packages that parlab uses, and how they get installed.

build_packages="gcc libc6-dev make cmake ninja-build pkg-config ocl-icd-opencl-dev pocl-opencl-icd
    libjansson-dev zlib1g-dev"
check_packages="oclgrind clang libomp-dev libclang-rt-dev llvm"
report_packages="gnuplot-nox"
grade_packages="bubblewrap"
test_packages="libcmocka-dev python3-numpy python3-scipy"

say() {
    printf 'parlab: %s\n' "$*" >&2
}

packages_changed_since() {
    [ -n "$(find /var/lib/dpkg/status -newer "$1" 2>/dev/null)" ]
}

# Older releases ship the sanitizers inside another of clang's packages. Only those of the default
# clang count: PoCL may bring another version's.
clang_has_sanitizers() {
    resources=$(clang -print-resource-dir 2>/dev/null) &&
        ls "$resources"/lib/*/libclang_rt.tsan*.a >/dev/null 2>&1
}

# Prints those of the given packages that are not installed. A program counts wherever it is from.
missing_packages() {
    installed=" $(dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)"
    for package; do
        case $installed in *" installed:$package "*) continue ;; esac
        case $package in
            gcc | g++ | make | cmake | pkg-config | oclgrind) command -v "$package" >/dev/null && continue ;;
            ninja-build) command -v ninja >/dev/null && continue ;;
            gnuplot-nox) command -v gnuplot >/dev/null && continue ;;
            libclang-rt-dev) clang_has_sanitizers && continue ;;
        esac
        printf '%s ' "$package"
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those that this release of the system has, and says which it has not.
install_packages() {
    as_root apt-get update -qq >&2 || say "apt-get update failed; trying with the old lists"
    for package; do
        shift
        if apt-cache show "$package" 2>/dev/null | grep -q '^Version:'; then
            set -- "$@" "$package"
        else
            say "this system offers no package $package"
        fi
    done
    [ $# = 0 ] || as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >&2 </dev/null
}

# provide_packages ASSUME_YES DECLINED_FILE PACKAGE...
# Whatever stays missing, the caller goes on: the build or the program says what that costs.
provide_packages() {
    may_install=$1
    declined=$2
    shift 2
    command -v dpkg-query >/dev/null || return 0
    missing=$(missing_packages "$@")
    missing=${missing% }
    [ -n "$missing" ] || return 0
    if [ "$may_install" = false ] && grep -qxF "$missing" "$declined" 2>/dev/null; then
        say "going on without $missing (--yes installs)"
        return 0
    fi
    say "these packages are missing: $missing"
    if [ "$(id -u)" = 0 ] || [ "${CI:-false}" != false ]; then
        may_install=true
    elif ! command -v sudo >/dev/null; then
        may_install=false
    elif [ "$may_install" = false ] && [ -t 0 ]; then
        printf 'Install them with sudo apt-get? [Y/n] ' >&2
        read -r answer || answer=n
        case $answer in
            '' | [Yy]*) may_install=true ;;
            *) { mkdir -p "$(dirname "$declined")" && echo "$missing" >>"$declined"; } || true ;;
        esac
    fi
    if [ "$may_install" = false ]; then
        say "not installing; add --yes, or run: sudo apt-get install $missing"
        return 0
    fi
    # shellcheck disable=SC2086 # one word per package
    install_packages $missing || say "the packages could not be installed"
}

# shellcheck shell=sh disable=SC2034 # the lists are for the scripts that source this one
# The Debian and Ubuntu packages that parlab uses, and how they get installed.

build_packages="gcc libc6-dev make cmake ninja-build pkg-config ocl-icd-opencl-dev pocl-opencl-icd
    libjansson-dev zlib1g-dev libarchive-dev libcsv-dev libxml2-dev"
# "clang" stands for the newest that the system offers, with its runtimes: see clang_packages.
check_packages="clang oclgrind liboclgrind-dev g++"
debug_packages="gdb"
report_packages="gnuplot-nox"
grade_packages="bubblewrap similarity-tester"
test_packages="libcmocka-dev python3-numpy python3-scipy python3-pyopencl tmux"
slurm_packages="slurmctld slurmd slurm-client munge"
arm_packages="gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"
peer_packages="libopenblas-dev libclblast-dev libeigen3-dev libgraphblas-dev"
lint_packages="git clang-format clang-tidy shellcheck flake8 doxygen doxygen-awesome-css chromium
    eslint node-typescript"

say() {
    printf 'parlab: %s\n' "$*" >&2
}

# changed_since FILE PATH...
changed_since() {
    stamp=$1
    shift
    [ -n "$(find "$@" -prune -newer "$stamp" 2>/dev/null)" ]
}

# is_among WORD LIST
is_among() {
    for word in $2; do [ "$word" != "$1" ] || return 0; done
    return 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Whether the user, if there is one, answers the question with yes or with nothing.
agrees() {
    [ -t 0 ] || return 1
    printf '%s [Y/n] ' "$1" >&2
    read -r answer || answer=n
    case $answer in '' | [Yy]*) return 0 ;; *) return 1 ;; esac
}

# remember FILE WORD...
remember() {
    file=$state/$1
    shift
    { mkdir -p "$state" && echo "$*" >>"$file"; } 2>/dev/null || true
}

# Packages that the user refused, or that failed to install, are tried again only with --yes.
is_given_up() {
    [ "$assume_yes" = false ] && is_among "$1" "$(cat "$state/declined-packages" 2>/dev/null)"
}

# Sets `offered` to those of our packages that apt knows of, or to nothing while it has no lists.
# apt is slow to ask, so its answer is kept until its lists change.
survey_packages() {
    offered=$(cat "$state/offered-packages" 2>/dev/null) || true
    if [ "$1" = again ] || [ ! -f "$state/offered-packages" ] ||
        changed_since "$state/offered-packages" /var/lib/apt/lists "$scripts/packages.sh"; then
        if [ -n "$(apt-cache madison dpkg 2>/dev/null)" ]; then
            # shellcheck disable=SC2086 # one word per package
            ours=$(printf '%s\n' $build_packages $check_packages $debug_packages $report_packages \
                $grade_packages $test_packages $slurm_packages $arm_packages $peer_packages \
                $lint_packages)
            offered=$(apt-cache pkgnames | grep -x -e "$ours" -e 'clang-[0-9]*' -e 'llvm-[0-9]*' \
                -e 'libomp-[0-9]*-dev' -e 'libclang-rt-[0-9]*-dev') || true
            drop_uninstallable_clangs
        fi
        rm -f "$state/offered-packages" 2>/dev/null || true
        remember offered-packages "$offered"
    fi
}

may_be_offered() {
    [ -z "$offered" ] || is_among "$1" "$offered"
}

installed_packages() {
    { dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true; } | tr ' ' '\n' |
        sed -n 's/^installed://p'
}

# The newest clang, with omp.h, the symbolizer and the sanitizers (which older releases ship inside
# clang). Only one libomp can be installed, so whoever has kept an older one keeps its clang too.
clang_packages() {
    kept=$(installed_packages 'libomp-[0-9]*-dev')
    for version in $(printf '%s\n' "$offered" "$kept" | sed -n 's/^libomp-\([0-9]*\)-dev$/\1/p' |
        sort -rnu); do
        if ! may_be_offered "clang-$version" || ! may_be_offered "llvm-$version"; then continue; fi
        if [ -n "$kept" ] && [ "$kept" != "libomp-$version-dev" ] &&
            is_given_up "libomp-$version-dev"; then continue; fi
        echo "clang-$version llvm-$version libomp-$version-dev"
        if is_among "libclang-rt-$version-dev" "$offered"; then echo "libclang-rt-$version-dev"; fi
        return 0
    done
    echo clang llvm libomp-dev libclang-rt-dev
}

# apt lists packages that it then refuses, such as a backport that needs other backports.
# shellcheck disable=SC2046 # one word per package
drop_uninstallable_clangs() {
    while set -- $(clang_packages) && [ "$1" != clang ] && is_among "$1" "$offered" &&
        [ "$3" != "$(installed_packages 'libomp-[0-9]*-dev')" ] &&
        ! apt-get install --simulate --no-install-recommends "$@" >/dev/null 2>&1; do
        offered=$(printf '%s\n' "$offered" | grep -vx "$1")
    done
}

# The libraries that an unpacked Oclgrind needs and cannot find.
lacking_libraries() {
    LC_ALL=C LD_LIBRARY_PATH=$1/lib ldd "$1/lib/liboclgrind-rt.so" |
        awk '$3 == "not" { print $1 }'
}

# An upgrade of the system may take a library away from it.
has_unpacked_oclgrind() {
    [ -x "$state/lib/parlab/oclgrind/bin/oclgrind" ] &&
        { ! changed_since "$state/built" /var/lib/dpkg/status ||
            [ -z "$(lacking_libraries "$state/lib/parlab/oclgrind")" ]; }
}

# A program counts wherever it is from.
is_here_unpackaged() {
    case $1 in
        gcc | g++ | make | cmake | pkg-config) command -v "$1" >/dev/null ;;
        ninja-build) command -v ninja >/dev/null ;;
        gnuplot-nox) command -v gnuplot >/dev/null ;;
        oclgrind | liboclgrind-dev)
            program=$(command -v oclgrind) || true
            [ -f "${program%/bin/*}/include/oclgrind/Plugin.h" ] || has_unpacked_oclgrind
            ;;
        *) false ;;
    esac
}

# Sorts those of the given packages that are not here into `missing` and `unoffered`.
# shellcheck disable=SC2046 # one word per package
find_missing() {
    for package; do
        shift
        case $package in clang) set -- "$@" $(clang_packages) ;; *) set -- "$@" "$package" ;; esac
    done
    installed=$(installed_packages "$@")
    missing='' unoffered=''
    for package; do
        if is_among "$package" "$installed $missing" || is_here_unpackaged "$package"; then
            continue
        elif may_be_offered "$package"; then
            missing="${missing:+$missing }$package"
        else
            unoffered="${unoffered:+$unoffered }$package"
        fi
    done
}

# Whether to go on to apt. Says why not.
may_install_missing() {
    is_new=false
    for package in $missing; do is_given_up "$package" || is_new=true; done
    if [ "$is_new" = false ]; then
        say "going on without $missing (--yes installs)"
        return 1
    fi
    say "these packages are missing: $missing"
    if [ "$(id -u)" = 0 ]; then return 0; fi
    if command -v sudo >/dev/null; then
        if [ "$assume_yes" = true ] || [ "${CI:-false}" != false ]; then return 0; fi
        if agrees "Install them with sudo apt-get?"; then return 0; fi
        if [ -t 0 ]; then remember declined-packages "$missing $unoffered"; fi
    fi
    say "not installing; add --yes, or run: sudo apt-get install $missing"
    return 1
}

# Being root is leave to add packages, but not to remove any.
may_remove_conflicts() {
    # shellcheck disable=SC2086 # one word per package
    conflicts=$(LC_ALL=C apt-get install --simulate --no-install-recommends $missing 2>/dev/null |
        awk '$1 == "Remv" { printf " %s", $2 }')
    [ -n "$conflicts" ] || return 0
    say "to install them, apt has to remove:$conflicts"
    [ "$assume_yes" = true ] || agrees "Remove them?"
}

# shellcheck disable=SC2086 # one word per package
install_missing() {
    as_root apt-get update -qq >&2 </dev/null || say "apt-get update failed; using the old lists"
    survey_packages again
    find_missing "$@"
    [ -n "$missing" ] || return 0
    removal=''
    if ! may_remove_conflicts; then
        say "keeping them (--yes replaces them)"
        remember declined-packages "$(printf '%s\n' $offered | grep '^libomp-' | tr '\n' ' ')"
        removal=--no-remove
        find_missing "$@"
        [ -n "$missing" ] || return 0
    fi
    say "installing $missing"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        $removal -o Dpkg::Use-Pty=0 $missing >&2 </dev/null && return 0
    say "the packages could not be installed (--yes tries again)"
    remember declined-packages "$missing"
}

provide_oclgrind() {
    if is_given_up oclgrind; then
        say "going on without oclgrind (--yes fetches it)"
        return 0
    fi
    say "this system offers no oclgrind; unpacking Debian 12's into $state/lib/parlab"
    sh "$scripts/fetch-oclgrind.sh" "$state" </dev/null >&2 && return 0
    say "Oclgrind could not be fetched (--yes tries again)"
    remember declined-packages oclgrind
}

# provide_packages ASSUME_YES SOURCE BUILD PACKAGE...
# Whatever stays missing, the caller goes on: the build or the program says what that costs.
provide_packages() {
    assume_yes=$1 scripts=$2/common/scripts state=$3 offered=''
    shift 3
    command -v dpkg-query >/dev/null || return 0
    if ! is_among clang "$*"; then
        find_missing "$@"
        [ -n "$missing" ] || return 0
    fi
    survey_packages once
    find_missing "$@"
    if [ -n "$missing" ] && may_install_missing; then install_missing "$@"; fi
    for package in $unoffered; do
        case $package in *oclgrind*) ;; *) say "this system offers no package $package" ;; esac
    done
    case $unoffered in *oclgrind*) provide_oclgrind ;; esac
}

# What the scripts in this folder share. They install what they need, for which they need Debian and root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD

# With CI_SCRATCH, a second run finds what the first one installed and compiled.
if [ -n "${CI_SCRATCH:-}" ]; then
    scratch=$CI_SCRATCH
    mkdir -p "$scratch"
else
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
fi
export MOBJSIM_CACHE=$scratch/cache
export PIP_COMPILE=0           # Most of what is installed is never imported.
unset PYTHONDONTWRITEBYTECODE  # Otherwise every process would compile what it does import.

debian_packages() {
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" -ne $# ]; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
    fi
}

packages_for_the_tests() {
    debian_packages chromium dsda-doom freedoom gcc zdbsp
}

# Unlike pip, uv can choose the lowest versions, and can resolve requirements for another system.
uv() {
    if [ ! -x "$scratch/uv/bin/uv" ]; then
        python3 -m venv "$scratch/uv"
        "$scratch/uv/bin/pip" install -q uv
    fi
    UV_PYTHON_DOWNLOADS=never "$scratch/uv/bin/uv" -q "$@"
}

# The arguments are a folder, a platform as conda names it, and packages.
conda_packages() {
    [ -d "$1/conda-meta" ] || micromamba create -q -y -c conda-forge -p "$1" --platform "$2" "${@:3}"
}

# Prints the line of the README that installs mobjsim and ends as the pattern says.
readme_command() {
    grep -m 1 "^python3 -m venv .*$1\$" "$checkout/README.md"
}

#!/usr/bin/env bash
# Makes the Makefile's virtual environment, with whichever Python the computer has.
# Usage: set-up.sh VENV
set -euo pipefail
venv=$1

# Fails, without asking for a password, where packages cannot be installed.
apt_install() {
    command -v apt-get >/dev/null || return 1
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if [ "$(id -u)" != 0 ]; then
        sudo -n true 2>/dev/null || return 1
        apt=(sudo -n "${apt[@]}")
    fi
    echo "Installing $*"
    "${apt[@]}" update || true  # one dead source need not stop the rest
    "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

find_python() {
    local candidates=(python3 python3.14 python3.13 python3.12 python3.11 python) candidate
    [ -z "${PYTHON:-}" ] || candidates=("$PYTHON")
    for candidate in "${candidates[@]}"; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "foldsheet needs Python 3.11 or newer, and found none as: ${candidates[*]}." >&2
    echo "Install one, or name it: make demo PYTHON=/path/to/python3" >&2
    return 1
}

python=$(find_python)
if ! "$python" -c 'import ensurepip' 2>/dev/null; then  # Debian packages it apart
    package=$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info.minor)')
    if ! apt_install "$package"; then
        echo "$python cannot make a virtual environment. Run: sudo apt install $package" >&2
        exit 1
    fi
fi
"$python" -m venv "$venv"

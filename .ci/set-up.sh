#!/usr/bin/env bash
# The parts of the Makefile's set-up that depend on the computer.
# Usage: set-up.sh environment|libraries VENV
set -euo pipefail
venv=$2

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

environment() {
    local python package
    python=$(find_python)
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then  # Debian packages it apart
        package=$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info.minor)')
        if ! apt_install "$package"; then
            echo "$python cannot make a virtual environment. Run: sudo apt install $package" >&2
            return 1
        fi
    fi
    "$python" -m venv "$venv"
}

# Prints the command that installs what WeasyPrint lacks, or nothing.
missing_libraries() {
    DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:/usr/local/lib:/usr/lib "$venv/bin/python" - <<'PYTHON'
from foldsheet.printing.engines.installing import install_commands
from foldsheet.printing.engines.pango import has_harfbuzz_subset, weasyprint_fault

if weasyprint_fault():
    print(install_commands().pango)
elif not has_harfbuzz_subset():
    print(install_commands().harfbuzz_subset)
PYTHON
}

# Never fails for want of them, since a browser can print instead.
libraries() {
    local mend
    mend=$(missing_libraries)
    case $mend in
        "") return ;;
        "sudo apt install "*) apt_install ${mend#sudo apt install } || true ;;
        "brew install "*) brew install pango harfbuzz || true ;;
    esac
    mend=$(missing_libraries)
    if [ -n "$mend" ]; then
        printf 'A system library for PDFs is missing. Install it with:\n  %s\n' "$mend" >&2
    fi
}

"$1"

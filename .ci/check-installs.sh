#!/usr/bin/env bash
# Installs foldsheet as a stranger would, and runs a job far from the checkout.
# Usage: check-installs.sh PYTHON FOLDSHEET_ARGUMENT...
set -euo pipefail
python=$1
job=("${@:2}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check() {
    local home=$scratch/$1 requirement=$2 file
    echo "Installing $requirement"
    "$python" -m venv "$home/venv"
    "$home/venv/bin/python" -m pip install --quiet "$requirement"
    (cd "$home" && venv/bin/foldsheet "${job[@]}")
    for file in "$home"/outputs/foldsheet.{xlsx,pdf,csv} \
        "$home"/venv/lib/python*/site-packages/foldsheet/py.typed; do
        if [ ! -f "$file" ]; then
            echo "$file is missing after installing $requirement" >&2
            exit 1
        fi
    done
}

# Given neither --sdist nor --wheel, build makes the wheel from the sdist.
"$python" -m build --outdir "$scratch/dist" .
check wheel "$scratch"/dist/*.whl
check git "git+$("$python" -c 'from pathlib import Path; print(Path.cwd().as_uri())')"

#!/usr/bin/env bash
# Installs ragcheck, from this checkout of the action, into an environment of its own.
# The job's PATH and Python stay as they are. `install.sh all` adds the packages of heavy.list.
set -euo pipefail
cd "$(dirname "$0")"
unset UV_CONSTRAINT UV_OVERRIDE UV_EXCLUDE UV_EXCLUDE_NEWER # these are meant for the job's own packages

# A job can use the action twice, and at two versions.
home="$RUNNER_TEMP/ragcheck/install-$(pwd | cksum | cut -d' ' -f1)"
python="$home/venv/bin/python"
options=(--quiet --python "$python" --no-deps --require-hashes --requirements requirements.txt)
[ "${1:-}" = all ] || options+=(--excludes heavy.list)

# The job's own uv serves, if it has one that is new enough.
uv=uv
if [[ "$(uv pip install --help 2>/dev/null)" != *--excludes* ]]; then
  uv="$home/uv/bin/uv"
  [ -x "$uv" ] || python3 -m pip install --quiet --disable-pip-version-check --only-binary :all: \
    --require-hashes --requirement requirements-uv.txt --target "$home/uv"
  # uv does not read pip's variables, and a mirror that they name may be the only index in reach.
  [ -z "${PIP_INDEX_URL:-}" ] || export UV_DEFAULT_INDEX="${UV_DEFAULT_INDEX:-$PIP_INDEX_URL}"
  [ -z "${PIP_FIND_LINKS:-}" ] || export UV_FIND_LINKS="${UV_FIND_LINKS:-${PIP_FIND_LINKS// /,}}"
  [ -z "${PIP_NO_INDEX:-}" ] || options+=(--no-index)
fi

[ -x "$python" ] || "$uv" venv --quiet --no-project --python '>=3.11,<3.14' "$home/venv"
"$uv" pip install "${options[@]}"

# A path file, since building a wheel would download build tools that no hash covers.
dirname "$PWD" >"$("$python" -I -c 'import site; print(site.getsitepackages()[0])')/ragcheck.pth"
echo "python=$python" >>"$GITHUB_OUTPUT"

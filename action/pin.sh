#!/usr/bin/env bash
# Writes the three lists that install.sh reads. Run it after a change to the dependencies in
# pyproject.toml. Versions already pinned stay, unless you add --upgrade or --upgrade-package NAME.
set -euo pipefail
cd "$(dirname "$0")"

compile() { uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate "$@"; }
names() { grep -oE '^[a-z0-9._-]+' | sort -u; }

compile --generate-hashes ../pyproject.toml --output-file requirements.txt "$@"
echo uv | compile --generate-hashes - --output-file requirements-uv.txt "$@"

# What only an LLM judge or a Parquet dataset needs: two thirds of the bytes.
light=$(printf '%s\n' ragas langchain-community langchain-openai datasets |
  compile ../pyproject.toml --constraints requirements.txt --excludes - | names)
comm -23 <(names <requirements.txt) <(echo "$light") >heavy.list

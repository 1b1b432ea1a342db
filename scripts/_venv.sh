# Shared by start and test: `prepare FOLDER EXTRAS` makes a virtual environment, once.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

find_python() {
  for python in "${PYTHON:-python3}" python3.11 python3.12 python3.13 python3.14 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      return 0
    fi
  done
  echo "unomesa needs Python 3.11 or newer. / unomesa necesita Python 3.11 o posterior." >&2
  exit 1
}

prepare() {
  venv=$root/$1
  # Installed again when the dependencies change or the folder moves; otherwise no network is used.
  wanted="$root $2 $(cksum <"$root/pyproject.toml")"
  if [ "$(cat "$venv/installed" 2>/dev/null)" = "$wanted" ] && [ -x "$venv/bin/python" ]; then
    return 0
  fi
  find_python
  echo "Setting up, only this once... / Preparando todo, solo esta vez..." >&2
  if ! "$python" -m venv "$venv" >&2; then
    echo "Could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv" >&2
    exit 1
  fi
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$2" </dev/null >&2
  "$venv/bin/python" -m compileall -q "$root/src" >&2 || true # only makes starting quicker
  echo "$wanted" >"$venv/installed"
}
